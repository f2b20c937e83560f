"""One lane at one instant, as the overlays, plots and equations see it."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.body import State, System
from ..physics.rotation import Vec
from ..physics.solvers.models import Model
from ..shapes.figure import Figure
from ..shapes.mass import Floats

# The columns of a path, after its time.
AXIS_TIP, MOMENTUM, WORLD_OMEGA, BODY_OMEGA = (slice(start, start + 3) for start in (1, 4, 7, 10))


class Scales(NamedTuple):
    """What a full-length arrow stands for. All lanes share these."""

    omega: float
    momentum: float


class LaneSample(NamedTuple):
    title: str
    model: Model
    system: System
    state: State
    start: State  # when the run began, or was last changed
    age: float  # seconds since then
    euler: State | None  # the same body under Euler's equations
    angles: Vec
    figure: Figure
    spin_axis: Vec  # in the body: the axis whose tip leaves the trail
    scales: Scales
    span: float  # a natural stretch of time for this motion, about a dozen turns
    path: Callable[[float], Floats]  # the last so many seconds, up to this instant
