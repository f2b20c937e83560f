"""Writes the view as one picture, or as a video."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from ..control.export_formats import VIDEO_SECONDS, ExportOptions
from ..control.player import Player
from ..control.workspace import Workspace
from ..formats.errors import InputError
from ..formats.png import save_png
from ..formats.video import save_video
from . import film

_COLOR_SAMPLES = 8  # A GIF's palette is chosen from this many pictures.
_SAMPLED_FRAMES = 500  # Those pictures are spread evenly over at most this many of the video's first frames.


def _start_time(player: Player, options: ExportOptions) -> float:
    return player.run.time if options.start is None else max(options.start, player.run.earliest)


def write_picture(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    with film.offscreen_app(workspace, options.size) as app:
        save_png(film.still(app, _start_time(workspace.player, options)), path)


def write_video(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    """Write the view as a GIF or an MP4, as the path's suffix says."""
    is_gif = path.suffix.lower() == ".gif"
    fps = Fraction(options.fps or (25 if is_gif else 60)).limit_denominator(1001)  # NTSC is 30000/1001.
    if is_gif and fps > 50:
        raise InputError("--fps: a GIF plays at most 50 frames a second. Lower it, or write an .mp4.")
    seconds = VIDEO_SECONDS if options.seconds is None else options.seconds
    count = max(round(seconds * fps), 1)
    player = workspace.player
    start = _start_time(player, options)
    sampled_seconds = min(count - 1, _SAMPLED_FRAMES) * player.scene.speed / fps
    sample_times = [start + sampled_seconds * number / (_COLOR_SAMPLES - 1) for number in range(_COLOR_SAMPLES)]
    with film.offscreen_app(workspace, options.size) as app:
        # Both are generators, so the samples are drawn only if the encoder asks for them.
        frames = film.frames(app, _frame_times(player, start, count, fps), seconds_apart=float(1 / fps))
        samples = film.frames(app, sample_times, seconds_apart=1.0)
        save_video(options.progress(frames, count, "Rendering"), path, fps, samples)


def _frame_times(player: Player, start: float, count: int, fps: Fraction) -> Iterator[float]:
    """Yield the simulated time of each frame.

    With `slow_flips`, drawing a frame changes `player.speed`, so take each time only after drawing the frame before.
    At a steady speed the time is start + n × step, so that rounding does not build up.
    """
    time = start
    for number in range(1, count + 1):
        yield time
        step = player.speed / fps
        time = time + step if player.slow_flips else start + number * step
