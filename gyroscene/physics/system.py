"""A system is the one description of what a lane simulates: a tree of bodies, with their joints and forces."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from . import features
from .contact import Ground
from .drives import Cubic, Drive, Hold
from .forces import Force, Strike
from .joints import Joint
from .rotation import IDENTITY, Quat, conjugate, multiply, to_body, to_world
from .state import JointState, State
from .supports import Floating, Support
from .torques import Torque
from .tracing import folded, opaque
from .vectors import IDENTITY_MATRIX, ZERO, Mat3, Vec3

Found = TypeVar("Found")
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Body:
    """A rigid body is described in the trunk's principal axes, from the trunk's centre, with every joint at zero."""

    moments: Vec3 = folded(0.0)  # The principal moments, in kg·m².
    mass: float = folded(0.0, default=1.0)
    center: Vec3 = folded(0.0, default=ZERO)  # The centre of mass.
    axes: Mat3 = folded(0.0, 1.0, -1.0, default=IDENTITY_MATRIX)  # The columns are the principal axes.
    name: str = opaque("body")


@dataclass(frozen=True)
class Part:
    """A part is a body on a joint, such as a limb, a damper or a wheel."""

    body: Body
    joint: Joint
    parent: int = 0  # The parent's index in `System.bodies`.


@dataclass(frozen=True)
class System:
    """A system is a main body, called the trunk, with its support, its parts and all that acts on them."""

    trunk: Body
    support: Support = Floating()
    parts: tuple[Part, ...] = ()  # Each comes after its parent.
    forces: tuple[Force, ...] = ()
    torques: tuple[Torque, ...] = opaque((), has_a_slider=True)
    strikes: tuple[Strike, ...] = opaque(())  # The strikes, in order of time.
    ground: Ground | None = None
    gravity: float = 0.0
    own_axes: Quat = opaque(IDENTITY)  # The rotation from the trunk's principal axes to those that the user gave it.
    watched: int = opaque(0)  # The index of the body whose motion the audience is shown.

    @property
    def bodies(self) -> tuple[Body, ...]:
        return (self.trunk, *(part.body for part in self.parts))

    @cached_property
    def free_limbs(self) -> tuple[int, ...]:
        """The indices in `parts` of the limbs that no drive moves. Some of them may be geared to others."""
        joints = (part.joint for part in self.parts)
        return tuple(index for index, joint in enumerate(joints) if not (joint.drive or joint.is_a_rotor))

    @cached_property
    def features(self) -> tuple[str, ...]:
        of_the_joints = (feature for part in self.parts for feature in part.joint.features)
        others = (
            features.GROUND if self.ground else None,
            *self.support.features,
            features.STRIKE if self.strikes else None,
            *(force.feature for force in self.forces),
        )
        return tuple(dict.fromkeys(filter(None, (*of_the_joints, *others))))

    @cached_property
    def jumps(self) -> list[float]:
        """The times at which the equations change in an instant. The solver ends a sub-step at each."""
        drives = (part.joint.drive for part in self.parts if part.joint.drive)
        sources: list[Drive | Force | Torque] = [*drives, *self.forces, *self.torques]
        return sorted({t for source in sources for t in source.jumps})

    @cached_property
    def cache(self) -> dict[Hashable, Any]:
        """What has been worked out for this system, such as its compiled equations. See `per_system`."""
        return {}

    def __getstate__(self) -> dict[str, object]:
        """Leave the cache behind when the system goes to another process."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def find(self, kind: type[Found]) -> Found | None:
        """Return the first force, torque or joint of this class, or None if there is none."""
        candidates = (*self.forces, *self.torques, *(part.joint for part in self.parts))
        return next((candidate for candidate in candidates if isinstance(candidate, kind)), None)

    def during(self, t: float) -> "System":
        """Return the smooth system that holds from t until the next jump. Its drives are all polynomials."""
        if not (self.parts or self.jumps):
            return self
        index = bisect_right(self.jumps, t)
        cached_index, smooth = self.cache.get("during", (None, self))
        if cached_index != index:
            # The polynomials start from the jump, and not from t, so that a replay rounds in the very same way.
            last_jump = max(self.jumps[index - 1], 0.0) if index else 0.0
            smooth = smooth_from(self, last_jump)
            self.cache["during"] = (index, smooth)
        return smooth

    def own(self, state: State) -> State:
        """Return a state with the trunk's attitude and spin in the user's own axes."""
        if self.own_axes == IDENTITY:
            return state
        return state._replace(q=multiply(state.q, conjugate(self.own_axes)), omega=to_world(self.own_axes, state.omega))

    def principal(self, own: State) -> State:
        """Return a state with the trunk's attitude and spin in principal axes, as the physics takes them."""
        if self.own_axes == IDENTITY:
            return own
        return own._replace(q=multiply(own.q, self.own_axes), omega=to_body(self.own_axes, own.omega))


def joint_state(system: System, state: State, name: str) -> JointState:
    """Return the state of the joint that holds the body of this name."""
    return next(joint for part, joint in zip(system.parts, state.joints, strict=True) if part.body.name == name)


def smooth_from(system: System, t: float, may_hold: bool = True) -> System:
    """Return the system with each drive as its polynomial from t on, or as a `Hold` if no limb is moving at all."""
    pieces = [part.joint.drive.piece(t) if part.joint.drive else None for part in system.parts]
    of_limbs = [piece for part, piece in zip(system.parts, pieces, strict=True) if piece and not part.joint.is_a_rotor]
    holds = may_hold and all(piece.is_constant for piece in of_limbs)

    def smooth(part: Part, piece: Cubic | None) -> Part:
        drive = Hold(piece.value) if piece and holds and not part.joint.is_a_rotor else piece
        return replace(part, joint=replace(part.joint, drive=drive))

    return replace(
        system,
        parts=tuple(map(smooth, system.parts, pieces)),
        forces=tuple(force.during(t) for force in system.forces),
        torques=tuple(filter(None, (torque.during(t) for torque in system.torques))),
    )


def per_system(
    function: Callable[Concatenate[System, Arguments], Found],
) -> Callable[Concatenate[System, Arguments], Found]:
    """Remember a function's results with the system that they are for, so that they last only as long as it does."""

    @wraps(function)
    def remembered(system: System, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Found:
        assert not keywords, "Pass the arguments by position, since only those are part of the key."
        key = (function, *arguments) if arguments else function
        try:
            return system.cache[key]
        except KeyError:
            result = system.cache[key] = function(system, *arguments, **keywords)
            return result

    return remembered
