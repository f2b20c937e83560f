"""A sample is one lane at one instant, as the overlays, plots and equations see it."""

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
POSITION = slice(17, 20)  # These columns exist only if the body is free to move.

PRINCIPAL_ROLES = ("least", "middle", "greatest")


def any_system(_: System) -> bool:
    return True


class Tables(Protocol):
    def __getitem__(self, name: str) -> Any:
        """Return the lane's table of this name, or None."""


class ArrowScales(NamedTuple):
    """The scales give the value that a full-length arrow stands for.

    All lanes share the scales of ω and of speed. Lanes with equal moments also share the scale of L.
    """

    omega: float
    momentum: float
    speed: float = 0.0  # The scale of a marker's velocity, in m/s.


class LaneSample(NamedTuple):
    """A lane sample holds all that an overlay or an equation may read of one lane at one instant."""

    title: str
    model: Model
    system: System
    time: float
    state: State  # The present state. All the states here are in principal axes.
    start: State  # The state when the run began, or was last changed.
    first: State  # The state at t = 0.
    age: float  # The time since `start`, in seconds.
    euler: State | None  # The state of the same body under Euler's equations.
    precession: float  # The unwrapped ψ at the last step.
    figure: Figure
    limbs: tuple[LimbShape, ...]
    tables: Tables
    spin_axis: Vec  # The axis whose tip leaves the trail, in the body's principal axes.
    scales: ArrowScales
    span: float  # The motion's natural span of time, which is about a dozen turns, in seconds.
    path: Callable[[float], Floats]  # This returns the path over the last so many seconds.
    measures: Measures
    history: Callable[[float], Columns]  # This returns every column and curve from a given time until now.
    observed: Callable[[], Observed]
    staging: Staging
    crowd: tuple[Members, Crowd] | None = None
    camera_frame: str = "world"  # The name of the frame that the camera follows.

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
        """The centre of the watched limb on the stage, or the origin if the trunk is watched."""
        if not self.system.watched:
            return ZERO
        center = poses(self.system, self.state)[self.system.watched].position
        return to_world(self.state.q, scale(center, 1 / self.figure.radius))

    @property
    def rides_the_stand(self) -> bool:
        """Whether the lane is seen from the frame of its stand."""
        return is_on_a_stand(self.system) and (self.camera_frame == "stand" or self.tables["stand"].ride)

    @property
    def angles(self) -> Vec:
        return angles_of(self.own.q, self.precession)

    @property
    def coupled(self) -> bool:
        """Whether the lane's model keeps the gyroscopic term for this system."""
        return self.model.source.coupled and not self.model.limits.drops_coupling(self.system)

    def frame(self, name: str) -> Quat:
        """Return the orientation of the named frame, which a camera can follow."""
        return self.watched.q if name == "body" else self.staging.frames.get(name, IDENTITY)

    def in_own_axes(self, vector: Vec) -> Vec:
        return to_world(self.system.own_axes, vector)

    def axis_role(self, axis: int) -> str:
        """Return the colour role of a principal axis. The colours of x, y and z are kept for the body's own axes."""
        return AXIS_NAMES[axis] if is_aligned(self.system) else PRINCIPAL_ROLES[axis]
