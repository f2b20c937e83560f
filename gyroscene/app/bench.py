"""Times frames on this computer."""

from statistics import median, quantiles
from time import perf_counter

from .frame import App
from .live import freeze_existing_objects

_WARM_UP_FRAMES = 30
_FRAME_SECONDS = 1 / 60


def measure(app: App, frames: int = 300) -> dict[str, object]:
    """Time frames that each advance a sixtieth of a second, and return their median times in milliseconds.

    `python_ms` covers everything before the display draws, so it includes `physics_ms`.
    """
    frame_ms = []
    python_ms = []
    physics_ms = []
    app.settle()
    app.throttle_redraws()
    for number in range(_WARM_UP_FRAMES + frames):
        if number == _WARM_UP_FRAMES:
            freeze_existing_objects()
        start = perf_counter()
        app.workspace.tick(_FRAME_SECONDS)  # The physics is stepped outside `compose`, to be timed by itself.
        stepped = perf_counter()
        app.compose(_FRAME_SECONDS, advance=False)
        composed = perf_counter()
        app.display.draw()
        app.display.finish()
        if number >= _WARM_UP_FRAMES:
            frame_ms.append(1000 * (perf_counter() - start))
            python_ms.append(1000 * (composed - start))
            physics_ms.append(1000 * (stepped - start))
    return {
        "renderer": app.display.renderer,
        "frame_ms": median(frame_ms),
        "frame_p99_ms": quantiles(frame_ms, n=100)[98],  # The cut points start at the 1st percentile.
        "python_ms": median(python_ms),
        "physics_ms": median(physics_ms),
        "quality": app.quality.name,
    }
