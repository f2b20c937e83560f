"""Renders pictures with no display: one still, the frames of a video, or a still for each slide."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf

from ..control.workspace import Workspace
from ..scene.scene import Scene
from ..simulation.run import Run
from ..view.display import Pixels, offscreen
from .frame import App


@contextmanager
def offscreen_app(workspace: Workspace, size: tuple[int, int]) -> Iterator[App]:
    app = App(offscreen(size), workspace)
    try:
        yield app
    finally:
        app.close()


def still(app: App, time: float) -> Pixels:
    app.workspace.player.run.go_to(time)
    app.settle()
    return app.display.draw_and_capture()


def frames(app: App, times: Iterable[float], seconds_apart: float) -> Iterator[Pixels]:
    """Yield a picture at each of these simulated times. The run is left as it was found."""
    player = app.workspace.player
    original = player.run
    player.run = player.run.fork()
    for number, time in enumerate(times):
        if number == 0:
            yield still(app, player.time_in_the_loop(time))
        else:
            player.run.go_to(player.time_in_the_loop(time))
            app.compose(seconds_apart, advance=False)
            yield app.display.draw_and_capture()
    player.run = original


def default_still_time(run: Run, scene: Scene) -> float:
    """Return a time that is far enough into the run for trails and plots to show, and before any log has ended."""
    time = 0.9 * scene.period if scene.period else run.time + 0.7 * run.span
    recordings = [lane.spec.model.recording for lane in scene.lanes]
    return min([time, *(0.98 * recording.duration for recording in recordings if recording)])


def slide_still(app: App, index: int) -> Pixels:
    """Return the slide at its `still_at`, or else at its last pause. A pause at 0 s would leave its plots empty."""
    presenter = app.workspace.presenter
    assert presenter
    app.workspace.go_to_slide(index)
    slide = presenter.slide
    run = app.workspace.player.run
    has_a_plot = slide.large_plot or "plots" in slide.scene.show
    pauses = [time for time in slide.pause_at if time or not has_a_plot]
    moments = pauses if slide.still_at is None else [slide.still_at]
    time = max(moments, default=default_still_time(run, slide.scene))
    return still(app, max(time, run.time) if slide.stage else run.time)


def slide_frames(app: App, index: int, count: int, fps: float) -> Iterator[Pixels]:
    """Yield the frames of a slide as it plays, fully revealed. It holds still only at its last pause."""
    workspace = app.workspace
    workspace.go_to_slide(index)
    player = workspace.player
    slide = workspace.slide
    assert slide
    # From the simulated time `end`, the last picture is repeated. A slide with only words never moves.
    end = inf if slide.stage else 0.0
    if slide.pause_at and slide.pause_at[-1] > player.run.time:
        end = slide.pause_at[-1]
    player.clock.playing = True
    pixels = still(app, player.run.time)
    for _ in range(count):
        yield pixels
        if player.run.time < end - 1e-4:
            time = player.run.time + player.speed / fps
            player.run.go_to(min(time, end) if slide.pause_at else player.time_in_the_loop(time))
            app.compose(1 / fps, advance=False)
            pixels = app.display.draw_and_capture()
