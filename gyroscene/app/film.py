"""Pictures with no display: one still, the frames of a video, or a still for each slide."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..control.workspace import Workspace
from ..view.display import Pixels, offscreen
from .frame import App


@contextmanager
def studio(workspace: Workspace, size: tuple[int, int], wait_for_pixels: bool = False) -> Iterator[App]:
    app = App(offscreen(size, wait_for_pixels), workspace)
    try:
        yield app
    finally:
        app.close()


def still(app: App, time: float) -> Pixels:
    app.workspace.player.run.go_to(time)
    app.settle()
    return app.display.draw_and_capture()


def frames(app: App, times: Iterable[float], seconds_apart: float) -> Iterator[Pixels]:
    """At exactly these simulated times. The run is left as it was found."""
    player = app.workspace.player
    original, player.run = player.run, player.run.fork()
    for number, time in enumerate(times):
        if number == 0:
            yield still(app, time)
        else:
            player.run.go_to(time)
            app.compose(seconds_apart, advance=False)
            yield app.display.draw_and_capture()
    player.run = original


def slide_still(app: App, index: int) -> Pixels:
    """At the slide's last pause, or else far enough in for trails and plots to show."""
    presenter = app.workspace.presenter
    assert presenter
    presenter.open(index)
    run = app.workspace.player.run
    return still(
        app, max((run.time, *presenter.slide.pause_at)) if presenter.slide.pause_at else run.time + 0.7 * run.span
    )
