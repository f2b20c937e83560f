"""Runs the commands that draw: run, present, render and bench. Panda3D is imported only when it is needed."""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..control.drafts import drafts_of
from ..control.export_formats import FORMATS, PICTURE_SIZE, ExportFormat, ExportOptions
from ..control.player import Player
from ..control.prepared_talk import PreparedTalk, prepare
from ..control.screen import Screen
from ..control.settings import Settings, load_settings, settings_folder
from ..control.workspace import Workspace
from ..desktop.monitors import Bounds, choose_monitor, first_window
from ..formats.errors import InputError
from ..formats.files import locate
from ..formats.writing import protect_inputs
from ..physics.solvers.source import MOST_WORK
from ..scene.library import fit_for_picture
from ..scene.talk import read_talk, talk_named
from ..simulation.run import FRAME_WORK
from . import talk_pictures
from .terminal import flags_of, print_table, print_warnings, say, scene_of, with_progress, with_progress_or_message

if TYPE_CHECKING:
    from ..app.live import WindowOpening

_BENCH_SIZE = (1280, 720)


def _scene_workspace(options: Namespace, screen: Screen, settings: Settings, most_work: float = MOST_WORK) -> Workspace:
    where = "--models" if getattr(options, "models", None) else ""
    return Workspace(Player(fit_for_picture(scene_of(options), where), most_work), screen, settings)


def _talk_workspace(
    prepared: PreparedTalk, screen: Screen, settings: Settings, index: int = 0, most_work: float = MOST_WORK
) -> Workspace:
    print_warnings(*(slide.scene for slide in prepared.talk.slides))
    problems = [problem for slide in prepared.talk.slides for problem in slide.words.problems]
    for warning in (*problems, *prepared.talk.warnings):
        say(f"warning: {warning}")
    workspace = Workspace(Player(prepared.talk.slides[0].scene, most_work), screen, settings)
    workspace.present(prepared, index)
    return workspace


def _saved_settings(options: Namespace) -> Settings:
    settings = load_settings(settings_folder() / "settings.toml")
    return settings._replace(theme=options.theme or settings.theme)


def _opening(options: Namespace, for_a_talk: bool) -> "WindowOpening":
    """Decide where the window opens. Raise `InputError` if there is no display."""
    from ..app.live import WindowOpening
    from ..view.window import usable_monitors

    monitors = usable_monitors()
    if options.borderless:
        if options.display:
            raise InputError("--display: --borderless already says where the window goes. Leave one of them out.")
        position, size = options.borderless
        return WindowOpening(monitors, Bounds(*position, *size), borderless=True)
    monitor = choose_monitor(monitors, options.display, for_a_talk)
    fullscreen = for_a_talk or getattr(options, "fullscreen", False)
    chosen = monitor if options.display and fullscreen else None
    bounds = first_window(monitor, getattr(options, "size", None))
    return WindowOpening(monitors, bounds, borderless=False, chosen=chosen)


def _show(workspace: Workspace, opening: "WindowOpening") -> None:
    from ..app.live import show

    show(workspace, opening, with_progress_or_message)


def run(options: Namespace) -> None:
    """Open the window on a scene, or on a talk in the editor."""
    screen = Screen(fullscreen=options.fullscreen and not options.borderless, quality=options.quality)
    if talk := talk_named(options.subject):
        talk_pictures.refuse_scene_flags(options)
        prepared = prepare(read_talk(talk, lenient=True), FRAME_WORK, progress=with_progress_or_message)
        workspace = _talk_workspace(prepared, screen, _saved_settings(options), 0, FRAME_WORK)
        with workspace.notices.catching():
            workspace.edit()
    else:
        workspace = _scene_workspace(options, screen, _saved_settings(options), FRAME_WORK)
        workspace.files.flags = flags_of(options)
        workspace.files.announce(workspace.player.scene)
    _show(workspace, _opening(options, for_a_talk=False))


def present(options: Namespace) -> None:
    """Open the window to give a talk, which is fullscreen unless a flag says otherwise."""
    talk = read_talk(locate(options.subject, "talk", "talks"))
    if not 1 <= options.slide <= len(talk.slides):
        raise InputError(f"--slide: this talk has slides 1 to {len(talk.slides)}, not {options.slide}.")
    if drafts_of(talk.path):
        say(
            f"warning: {talk.path.name} has edits that were never saved. This is the saved talk; the Talk tab has them."
        )
    opening = _opening(options, for_a_talk=not options.windowed)
    prepared = prepare(talk, FRAME_WORK, progress=with_progress_or_message)
    screen = Screen(
        fullscreen=not (options.windowed or opening.borderless),
        borderless=opening.borderless,
        quality=options.quality,
        presenter_wanted=not options.no_presenter,
    )
    _show(_talk_workspace(prepared, screen, _saved_settings(options), options.slide - 1, FRAME_WORK), opening)


def render(options: Namespace) -> None:
    """Write a scene or a talk to a file, in the format that the output's name asks for."""
    if options.notes and options.no_notes:
        raise InputError("--notes: --no-notes says the opposite. Leave one of them out.")
    output = Path(options.output)
    settings = Settings(options.theme or "dark")
    screen = Screen(sidebar=bool(options.ui), tab=options.ui or "simulation", quality=options.quality or "best")
    if talk := talk_named(options.subject):
        format = talk_pictures.format_of(options)
        workspace = _talk_workspace(prepare(read_talk(talk), progress=with_progress), screen, settings)
        protect_inputs(output, workspace.files.inputs)
    else:
        if options.notes or options.no_notes:
            raise InputError(f"{'--notes' if options.notes else '--no-notes'}: only a talk has notes. Leave it out.")
        workspace = _scene_workspace(options, screen, settings)
        protect_inputs(output, workspace.files.inputs)
        format = _format_of_a_view(output)
    export_options = ExportOptions(
        size=options.size or PICTURE_SIZE,
        start=options.at,
        seconds=options.duration,
        fps=options.fps,
        notes=options.notes or bool(format and format.has_notes and not options.no_notes),
        progress=with_progress,
    )
    if format is None:  # The output names a folder, which gets a picture of each slide.
        talk_pictures.write_folder(workspace, output, export_options)
        return
    from ..app import exporting

    exporting.write(format, workspace, output, export_options)


def _format_of_a_view(output: Path) -> ExportFormat:
    suffixes = [format.suffix for format in FORMATS.values() if format.subject in ("view", "either")]
    if output.suffix.lower() not in suffixes:
        offered = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise InputError(f"{output}: cannot tell what to write. End the name in {offered}.")
    return FORMATS[output.suffix.lower()]


def bench(options: Namespace) -> None:
    workspace = _scene_workspace(options, Screen(quality=options.quality), Settings(), FRAME_WORK)
    from ..app import bench, film

    with film.offscreen_app(workspace, options.size or _BENCH_SIZE) as app:
        results = bench.measure(app)
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print_table(
            [[key, f"{value:.2f}" if isinstance(value, float) else str(value)] for key, value in results.items()]
        )
