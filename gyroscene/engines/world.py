"""The types that each engine's `World` takes and returns. Vectors are in the world's axes."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..physics.contact import Rebound
from ..physics.contact_shapes import Contact
from ..physics.ground import ground_of
from ..physics.rotation import ZERO, Quat, Vec
from ..physics.state import JointState
from ..physics.system import System
from .shapes import Shapes


class BodyState(NamedTuple):
    """The pose and the velocities of one of an engine's bodies, whose origin is its centre of mass."""

    q: Quat
    omega: Vec
    position: Vec
    velocity: Vec


class Frame(NamedTuple):
    """A joint's frame is given in one body's own axes, from its centre of mass. Its x is the joint's axis."""

    position: Vec
    q: Quat


class Constraint(NamedTuple):
    kind: str  # "hinge", "slide" or "ball"
    parent: int | None  # its place among the engine's bodies, or None for the world
    in_parent: Frame
    in_child: Frame
    start: JointState = JointState()


class RigidBody(NamedTuple):
    mass: float
    moments: Vec
    start: BodyState
    constraint: Constraint | None  # the joint that holds this body


class Wrench(NamedTuple):
    """A wrench is a force at a body's centre of mass, with a torque about it."""

    force: Vec = ZERO
    torque: Vec = ZERO


class World(Protocol):
    """A world has the engine's own defaults, except that nothing sleeps. Only its first body has `shapes`."""

    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None: ...

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]: ...


def friction_of(system: System) -> float:
    """Return the coefficient of friction. An engine has no pure rolling, so that is passed on as μ = 1."""
    law = ground_of(system).law
    return law.friction if law else 1.0


def restitution_of(system: System) -> float:
    """Return the restitution, which is zero under a law that has none."""
    law = ground_of(system).law
    return law.push.restitution if law and isinstance(law.push, Rebound) else 0.0


def contacts_of(system: System) -> tuple[Contact, ...]:
    return system.ground.contacts[0] if system.ground else ()
