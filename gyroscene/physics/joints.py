"""A joint attaches a body to its parent. Points and axes are the trunk's, with every joint at zero."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from . import features
from .drives import Drive
from .motion import Partial
from .state import JointState
from .tracing import Scalar, folded, opaque
from .vectors import NO_ROTATION, ZERO, Rotation, Vec3, X, Y, Z, quaternion_rate, unit_quaternion

Position = tuple[Scalar, ...]

_EVERY_TURN = (Partial(X), Partial(Y), Partial(Z))


class Gear(NamedTuple):
    """A geared joint's angle or distance is a fixed ratio of an earlier joint's."""

    leader: int  # The earlier joint's index in `System.parts`.
    ratio: float


@dataclass(frozen=True, kw_only=True)
class Joint:
    """A joint is free, unless it follows a drive or a gear. This base class says what each kind of joint must give."""

    feature: ClassVar[str]
    is_a_rotor: ClassVar[bool] = False  # Whether the body looks the same however it turns, and so needs no attitude.

    anchor: Vec3 = folded(0.0, default=ZERO)  # The point that the body turns about.
    drive: Drive | None = None
    gear: Gear | None = None
    # The stiffness of a spring toward zero, in N·m/rad or N/m.
    spring: float = folded(0.0, default=0.0, has_a_slider=True)
    friction: float = folded(0.0, default=0.0, has_a_slider=True)  # The viscous friction, in N·m·s or N·s/m.
    start: JointState = opaque(JointState((0.0,), (0.0,)))

    position_size: ClassVar[int] = 1

    @property
    def is_free(self) -> bool:
        return self.drive is None and self.gear is None

    @property
    def freedoms(self) -> tuple[Partial, ...]:
        """How each of the joint's speeds moves the body against its parent, in the body's own turned axes."""
        raise NotImplementedError

    def rotation(self, position: Position) -> Rotation:
        return NO_ROTATION

    def shift(self, position: Position) -> Vec3:
        """Return how far the joint moves its body along, at this position."""
        return ZERO

    def position_rate(self, state: JointState) -> Position:
        return state.speed

    def normalised(self, position: Position) -> Position:
        """Return a position without the rounding error that the solver has let into it."""
        return position

    def spring_forces(self, position: Position) -> tuple[Scalar, ...]:
        return tuple(-self.spring * offset for offset in position)

    def spring_energy(self, position: Position) -> Scalar:
        return sum(0.5 * self.spring * offset * offset for offset in position)

    @property
    def features(self) -> list[str]:
        if self.is_a_rotor:
            return [self.feature]
        if self.drive:
            return [features.DRIVEN_LIMB]
        extras = {features.GEAR: self.gear, features.SPRING: self.spring, features.JOINT_FRICTION: self.friction}
        return [self.feature, *(feature for feature, present in extras.items() if present)]


@dataclass(frozen=True, kw_only=True)
class Hinge(Joint):
    feature = features.HINGE
    axis: Vec3 = folded(0.0, 1.0, -1.0)

    @property
    def freedoms(self) -> tuple[Partial, ...]:
        return (Partial(angular=self.axis),)

    def rotation(self, position: Position) -> Rotation:
        return Rotation.about(self.axis, *position)


@dataclass(frozen=True, kw_only=True)
class Slide(Joint):
    feature = features.SLIDE
    axis: Vec3 = folded(0.0, 1.0, -1.0)

    @property
    def freedoms(self) -> tuple[Partial, ...]:
        return (Partial(linear=self.axis),)

    def shift(self, position: Position) -> Vec3:
        return self.axis * position[0]


@dataclass(frozen=True, kw_only=True)
class Ball(Joint):
    """A ball joint's position is a quaternion, and it has no spring."""

    feature = features.BALL
    position_size = 4
    freedoms = _EVERY_TURN
    start: JointState = opaque(JointState(NO_ROTATION.q, ZERO.plain))

    def rotation(self, position: Position) -> Rotation:
        return Rotation.of(position)

    def position_rate(self, state: JointState) -> Position:
        return quaternion_rate(state.position, Vec3(*state.speed))  # type: ignore[arg-type]

    def normalised(self, position: Position) -> Position:
        return unit_quaternion(position)

    def spring_forces(self, position: Position) -> tuple[Scalar, ...]:
        return ZERO

    def spring_energy(self, position: Position) -> Scalar:
        return 0.0


@dataclass(frozen=True, kw_only=True)
class Damper(Joint):
    """Kane's damper is a sphere in a viscous fluid. It keeps L, and drains energy at c|Ω − ω|². Its speed is Ω − ω."""

    feature = features.DAMPER
    is_a_rotor = True
    position_size = 0
    freedoms = _EVERY_TURN
    start: JointState = opaque(JointState((), ZERO.plain))

    def position_rate(self, state: JointState) -> Position:
        return ()

    def spring_forces(self, position: Position) -> tuple[Scalar, ...]:
        return ZERO


@dataclass(frozen=True, kw_only=True)
class Wheel(Joint):
    """A motor sets a wheel's momentum h against its parent. The joint's speed is h itself, in N·m·s."""

    feature = features.WHEEL
    is_a_rotor = True
    axis: Vec3 = folded(0.0, 1.0, -1.0)

    @property
    def freedoms(self) -> tuple[Partial, ...]:
        return (Partial(angular=self.axis),)
