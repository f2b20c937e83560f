"""What an engine's file is given, and what it gives back. Vectors are in the world's axes."""

from typing import NamedTuple, Protocol

from ..physics.central import central_bodies
from ..physics.contact import Rebound
from ..physics.contact_shapes import Contact
from ..physics.ground import ground_of
from ..physics.rotation import Quat, Vec
from ..physics.supports import Pivot
from ..physics.system import System
from .shapes import Shapes


class BodyState(NamedTuple):
    """Of the engine's body, whose origin is its centre of mass."""

    q: Quat
    omega: Vec
    position: Vec
    velocity: Vec


class World(Protocol):
    """It has the engine's own defaults, except that nothing sleeps."""

    def __init__(self, system: System, shapes: Shapes, start: BodyState, dt: float) -> None: ...

    def step(self, torque: Vec) -> BodyState: ...


def friction_of(system: System) -> float:
    """Return the coefficient of friction. An engine has no pure rolling, so that is passed on as μ = 1."""
    law = ground_of(system).law
    return law.friction if law else 1.0


def restitution_of(system: System) -> float:
    """Return the restitution, which is zero under a law that has none."""
    law = ground_of(system).law
    return law.push.restitution if law and isinstance(law.push, Rebound) else 0.0


def pivot_of(system: System) -> Vec | None:
    """Return the point that a ball joint holds, from the trunk's centre of mass and in the engine's axes for it."""
    trunk = central_bodies(system)[0]
    return (trunk.axes.T @ -trunk.center).plain if isinstance(system.support, Pivot) else None


def contacts_of(system: System) -> tuple[Contact, ...]:
    return system.ground.contacts[0] if system.ground else ()
