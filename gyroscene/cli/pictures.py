"""The commands that draw: run, present, render and bench. Panda3D is imported only once the input is good."""

import json
from argparse import Namespace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from ..control.player import Player
from ..control.screen import Screen
from ..control.script import Script, prepare
from ..control.settings import Settings, load_settings, settings_folder
from ..control.workspace import Workspace
from ..desktop.monitors import Bounds, choose_monitor
from ..formats.errors import InputError, choose
from ..formats.files import assets, bundled, is_path, locate, user_path
from ..formats.png import save_png
from ..formats.video import save_video
from ..formats.writing import spare_inputs
from ..physics.solvers.source import MOST_WORK
from ..scene.library import fit_for_picture, is_toml
from ..scene.talk import is_talk, read_talk
from ..simulation.run import FRAME_WORK
from .terminal import flags_of, print_table, scene_of, warn_of, with_progress, with_progress_or_word

if TYPE_CHECKING:
    from ..app.live import Opening

_PICTURE_SIZE, _BENCH_SIZE = (1920, 1080), (1280, 720)


def _scene_workspace(options: Namespace, screen: Screen, settings: Settings, most_work: float = MOST_WORK) -> Workspace:
    where = "--models" if getattr(options, "models", None) else ""
    return Workspace(Player(fit_for_picture(scene_of(options), where), most_work), screen, settings)


def _talk_workspace(
    script: Script, screen: Screen, settings: Settings, index: int = 0, most_work: float = MOST_WORK
) -> Workspace:
    warn_of(*(slide.scene for slide in script.talk.slides))
    workspace = Workspace(Player(script.talk.slides[0].scene, most_work), screen, settings)
    workspace.present(script, index)
    return workspace


def _remembered(options: Namespace) -> Settings:
    settings = load_settings(settings_folder() / "settings.toml")
    return settings._replace(theme=options.theme or settings.theme)


def _opening(options: Namespace, for_a_talk: bool) -> "Opening":
    """It fails at once if there is no display."""
    from ..app.live import Opening
    from ..view.window import usable_monitors

    monitors = usable_monitors()
    if options.borderless:
        if options.display:
            raise InputError("--display: --borderless already says where the window goes. Leave one of them out.")
        return Opening(monitors, Bounds(*options.borderless[0], *options.borderless[1]), borderless=True)
    screen = choose_monitor(monitors, options.display, for_a_talk).bounds
    width = min(1600, screen.width * 9 // 10, screen.height * 3 // 2)
    size = getattr(options, "size", None) or (width, width * 9 // 16)
    return Opening(monitors, screen.centred(*size)._replace(width=size[0], height=size[1]), borderless=False)


def _show(workspace: Workspace, opening: "Opening") -> None:
    from ..app.live import show

    show(workspace, opening, with_progress_or_word)


def run(options: Namespace) -> None:
    screen = Screen(fullscreen=options.fullscreen and not options.borderless, quality=options.quality)
    workspace = _scene_workspace(options, screen, _remembered(options), FRAME_WORK)
    workspace.flags = flags_of(options)
    workspace.announce(workspace.player.scene)
    _show(workspace, _opening(options, for_a_talk=False))


def present(options: Namespace) -> None:
    talk = read_talk(locate(options.subject, "talk", "talks"))
    if not 1 <= options.slide <= len(talk.slides):
        raise InputError(f"--slide: this talk has slides 1 to {len(talk.slides)}, not {options.slide}.")
    opening = _opening(options, for_a_talk=not options.windowed)
    script = prepare(talk, FRAME_WORK, progress=with_progress_or_word)
    screen = Screen(
        fullscreen=not (options.windowed or opening.borderless), borderless=opening.borderless, quality=options.quality
    )
    _show(_talk_workspace(script, screen, _remembered(options), options.slide - 1, FRAME_WORK), opening)


def _talk_named(reference: str) -> Path | None:
    if is_path(reference):
        path = user_path(reference)
        return path if path.suffix.lower() in (".toml", ".txt", "") and is_toml(path) and is_talk(path) else None
    name = choose("scene or talk", reference, bundled("scenes") + bundled("talks"))
    return assets("talks") / f"{name}.toml" if name in bundled("talks") else None


def render(options: Namespace) -> None:
    output, settings = Path(options.output), Settings(options.theme or "dark")
    screen = Screen(sidebar=bool(options.ui), tab=options.ui or "simulation", quality=options.quality or "best")
    if talk := _talk_named(options.subject):
        script = prepare(read_talk(talk), progress=with_progress)
        _render_talk(options, _talk_workspace(script, screen, settings), output)
        return
    workspace = _scene_workspace(options, screen, settings)
    spare_inputs(output, workspace.files)
    if output.suffix.lower() not in (".png", ".mp4", ".gif"):
        raise InputError(f"{output}: cannot tell what to write. End the name in .png, .mp4 or .gif.")
    from ..app import film

    with film.studio(workspace, options.size or _PICTURE_SIZE) as app:
        if output.suffix.lower() == ".png":
            save_png(film.still(app, options.at), output)
            return
        fps = Fraction(options.fps or (25 if output.suffix.lower() == ".gif" else 60)).limit_denominator(1001)
        if output.suffix.lower() == ".gif" and fps > 50:
            raise InputError("--fps: a GIF plays at most 50 frames a second. Lower it, or write an .mp4.")
        count, apart = max(round(options.duration * fps), 1), workspace.player.scene.speed / fps
        frames = film.frames(app, (options.at + number * apart for number in range(count)), float(1 / fps))
        samples = film.frames(app, (options.at + min(count - 1, 500) * apart * share / 7 for share in range(8)), 1.0)
        save_video(with_progress(frames, count, "Rendering"), output, fps, samples)


def _render_talk(options: Namespace, workspace: Workspace, folder: Path) -> None:
    if stray := next((flag for flag in (*flags_of(options), "ui", "fps") if getattr(options, flag) is not None), None):
        raise InputError(f"--{stray}: a talk's slides decide this for themselves. Leave it out.")
    if folder.suffix.lower() in (".png", ".mp4", ".gif"):
        raise InputError(f"{folder}: a talk is written as one PNG for each slide. Name a folder.")
    from ..app import film

    assert workspace.presenter
    count = len(workspace.presenter.talk.slides)
    paths = [folder / f"slide-{index + 1:0{max(len(str(count)), 2)}}.png" for index in range(count)]
    for path in paths:
        spare_inputs(path, workspace.files)
    with film.studio(workspace, options.size or _PICTURE_SIZE) as app:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot make this folder ({error.strerror}). Choose another.") from None
        for index in with_progress(range(count), count, "Rendering"):
            save_png(film.slide_still(app, index), paths[index])


def bench(options: Namespace) -> None:
    workspace = _scene_workspace(options, Screen(quality=options.quality), Settings(), FRAME_WORK)
    from ..app import bench, film

    with film.studio(workspace, options.size or _BENCH_SIZE, wait_for_pixels=True) as app:
        results = bench.measure(app)
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print_table(
            [[key, f"{value:.2f}" if isinstance(value, float) else str(value)] for key, value in results.items()]
        )
