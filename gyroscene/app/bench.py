"""Times frames on this computer."""

from statistics import median, quantiles
from time import perf_counter

from .frame import App
from .live import freeze_existing_objects

_WARM_UP = 30
_SECONDS = 1 / 60


def measure(app: App, frames: int = 300) -> dict[str, object]:
    """Time frames that each advance a sixtieth of a second. `python_ms` is all but the drawing, physics included."""
    whole = []
    python = []
    physics = []
    app.settle()
    app.throttle_redraws()
    for number in range(_WARM_UP + frames):
        if number == _WARM_UP:
            freeze_existing_objects()
        start = perf_counter()
        app.workspace.tick(_SECONDS)
        stepped = perf_counter()
        app.compose(_SECONDS, advance=False)
        composed = perf_counter()
        app.display.draw()
        app.display.finish()
        if number >= _WARM_UP:
            whole.append(1000 * (perf_counter() - start))
            python.append(1000 * (composed - start))
            physics.append(1000 * (stepped - start))
    return {
        "renderer": app.display.renderer,
        "frame_ms": median(whole),
        "frame_p99_ms": quantiles(whole, n=100)[98],
        "python_ms": median(python),
        "physics_ms": median(physics),
        "quality": app.quality.name,
    }
