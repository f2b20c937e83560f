"""One lane at one instant, as the overlays, plots and equations see it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from ..physics.angles import angles_of
from ..physics.crowd import Crowd
from ..physics.hints import is_aligned, is_on_a_stand
from ..physics.measurements import poses
from ..physics.rotation import AXIS_NAMES, IDENTITY, ZERO, Quat, Vec, scale, to_world
from ..physics.solvers.models import Model
from ..physics.state import State
from ..physics.system import System
from ..physics.watching import watched
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from .measures import Columns, Measures
from .staging import LimbShape, Members, Staging
from .theory import Observed

# These are the columns of a path, after its time. The free joints' positions come last.
# A watched limb's AXIS_TIP is the point of it that leaves the trail, in metres.
AXIS_TIP, MOMENTUM, WORLD_OMEGA, BODY_OMEGA = (slice(start, start + 3) for start in (1, 4, 7, 10))
ORIENTATION = slice(13, 17)
POSITION = slice(17, 20)  # if the body is free to move

PRINCIPAL_ROLES = ("least", "middle", "greatest")


def any_system(_: System) -> bool:
    return True


class Tables(Protocol):
    def __getitem__(self, name: str) -> Any:
        """Return the lane's table of this name, or None."""


class ArrowScales(NamedTuple):
    """The scales give the value that a full-length arrow stands for.

    All lanes share those of ω and of a speed, and lanes with equal moments that of L.
    """

    omega: float
    momentum: float
    speed: float = 0.0  # of a marker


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
    tables: Tables
    spin_axis: Vec  # in the body: the axis whose tip leaves the trail
    scales: ArrowScales
    span: float  # a natural stretch of time for this motion, about a dozen turns
    path: Callable[[float], Floats]  # the last so many seconds, up to this instant
    measures: Measures
    history: Callable[[float], Columns]  # every column and curve, from this time until this instant
    observed: Callable[[], Observed]
    staging: Staging
    crowd: tuple[Members, Crowd] | None = None
    camera_frame: str = "world"  # the name of the frame that the camera follows

    @property
    def moments(self) -> Vec:
        """The trunk's principal moments."""
        return self.system.trunk.moments.plain

    @property
    def own(self) -> State:
        """The state in the body's own axes, which are those of its figure."""
        return self.system.own(self.state)

    @property
    def watched(self) -> State:
        """The attitude and the spin of the watched body, in its own axes."""
        return watched(self.system, self.state)

    @property
    def watched_center(self) -> Vec:
        """Where the watched limb is on the stage. The body's own arrows start from the origin."""
        if not self.system.watched:
            return ZERO
        center = poses(self.system, self.state)[self.system.watched].position
        return to_world(self.state.q, scale(center, 1 / self.figure.radius))

    @property
    def rides_the_stand(self) -> bool:
        return is_on_a_stand(self.system) and (self.camera_frame == "stand" or self.tables["stand"].ride)

    @property
    def angles(self) -> Vec:
        return angles_of(self.own.q, self.precession)

    @property
    def coupled(self) -> bool:
        return self.model.source.coupled and not self.model.limits.drops_coupling(self.system)

    def frame(self, name: str) -> Quat:
        """Return the orientation of the named frame, which a camera can follow."""
        return self.watched.q if name == "body" else self.staging.frames.get(name, IDENTITY)

    def in_own_axes(self, vector: Vec) -> Vec:
        return to_world(self.system.own_axes, vector)

    def axis_role(self, axis: int) -> str:
        """Return the colour role of a principal axis. The colours of x, y and z are kept for the body's own axes."""
        return AXIS_NAMES[axis] if is_aligned(self.system) else PRINCIPAL_ROLES[axis]
