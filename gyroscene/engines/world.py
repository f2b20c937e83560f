"""Defines the types that each engine's `World` takes and returns. Vectors are in the world's axes."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..physics.contact import Rebound
from ..physics.contact_shapes import Contact
from ..physics.ground import ground_of
from ..physics.rotation import IDENTITY, ZERO, Quat, Vec
from ..physics.state import JointState
from ..physics.system import System
from .shapes import Shapes


class BodyState(NamedTuple):
    """The pose and the velocities of one of an engine's bodies, whose origin is its centre of mass."""

    q: Quat
    omega: Vec
    position: Vec
    velocity: Vec


WORLD_STATE = BodyState(IDENTITY, ZERO, ZERO, ZERO)
"""The state of the fixed world, for a joint that has no parent body."""


class Frame(NamedTuple):
    """A joint's frame in one body's own axes, measured from the centre of mass. The frame's x is the joint's axis."""

    position: Vec
    q: Quat


class Constraint(NamedTuple):
    """A joint as an engine takes it, with a frame in each of the two bodies."""

    kind: str  # The kind of joint: "hinge", "slide" or "ball".
    parent: int | None  # The parent's index among the engine's bodies, or None for the world.
    in_parent: Frame
    in_child: Frame
    start: JointState = JointState()


class RigidBody(NamedTuple):
    mass: float
    moments: Vec
    start: BodyState
    constraint: Constraint | None  # The joint that holds this body.


class Wrench(NamedTuple):
    """A force at a body's centre of mass, and a torque about that point."""

    force: Vec = ZERO
    torque: Vec = ZERO


class World(Protocol):
    """An engine's simulation, with the engine's own defaults except that nothing sleeps.

    Only the first body has `shapes`.
    """

    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None: ...

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]:
        """Apply a wrench to each body, take one step, and return the state of each body."""


def friction_of(system: System) -> float:
    """Return the coefficient of friction. An engine has no pure rolling, so that is passed on as μ = 1."""
    law = ground_of(system).law
    return law.friction if law else 1.0


def restitution_of(system: System) -> float:
    """Return the coefficient of restitution, which is zero if the contact law has no bounce."""
    law = ground_of(system).law
    return law.push.restitution if law and isinstance(law.push, Rebound) else 0.0


def contacts_of(system: System) -> tuple[Contact, ...]:
    """Return the trunk's contacts with the ground, or an empty tuple if there is no ground."""
    return system.ground.contacts[0] if system.ground else ()
