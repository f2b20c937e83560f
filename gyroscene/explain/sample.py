"""One lane at one instant, as the overlays, plots and equations see it."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.angles import angles_of
from ..physics.crowd import Crowd
from ..physics.hints import is_aligned
from ..physics.rotation import AXIS_NAMES, IDENTITY, Quat, Vec, to_world
from ..physics.solvers.models import Model
from ..physics.state import State
from ..physics.system import System
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from .staging import LimbShape, Members, Staging

# The columns of a path, after its time.
AXIS_TIP, MOMENTUM, WORLD_OMEGA, BODY_OMEGA = (slice(start, start + 3) for start in (1, 4, 7, 10))
ORIENTATION = slice(13, 17)
POSITION = slice(17, 20)  # if it has one

PRINCIPAL_ROLES = ("least", "middle", "greatest")


def any_system(_: System) -> bool:
    return True


class ArrowScales(NamedTuple):
    """What a full-length arrow stands for. All lanes share that of ω, and lanes with equal moments that of L."""

    omega: float
    momentum: float


class LaneSample(NamedTuple):
    title: str
    model: Model
    system: System
    time: float
    state: State  # in principal axes, like all its states
    start: State  # when the run began, or was last changed
    first: State  # at t = 0
    age: float  # seconds since `start`
    euler: State | None  # the same body under Euler's equations
    precession: float  # ψ at the last step, unwrapped
    figure: Figure
    limbs: tuple[LimbShape, ...]
    spin_axis: Vec  # in the body: the axis whose tip leaves the trail
    scales: ArrowScales
    span: float  # a natural stretch of time for this motion, about a dozen turns
    path: Callable[[float], Floats]  # the last so many seconds, up to this instant
    staging: Staging
    crowd: tuple[Members, Crowd] | None = None

    @property
    def moments(self) -> Vec:
        """The trunk's principal moments."""
        return self.system.trunk.moments.plain

    @property
    def own(self) -> State:
        """In the body's own axes, which are those of its figure."""
        return self.system.own(self.state)

    @property
    def angles(self) -> Vec:
        return angles_of(self.own.q, self.precession)

    @property
    def coupled(self) -> bool:
        return self.model.source.coupled and not self.model.limits.drops_coupling(self.system)

    def frame(self, name: str) -> Quat:
        """One that a camera can follow."""
        return self.own.q if name == "body" else self.staging.frames.get(name, IDENTITY)

    def in_own_axes(self, vector: Vec) -> Vec:
        return to_world(self.system.own_axes, vector)

    def axis_role(self, axis: int) -> str:
        """The colour of a principal axis. Those of x, y and z are kept for the body's own."""
        return AXIS_NAMES[axis] if is_aligned(self.system) else PRINCIPAL_ROLES[axis]
