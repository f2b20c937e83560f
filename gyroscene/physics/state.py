"""Where a system is, and how it moves."""

from typing import NamedTuple

from .rotation import Quat, Vec, to_world

SPIN_LIMIT = 10_000.0


class JointState(NamedTuple):
    """A hinge has an angle and a rate, a slide a distance and a speed, and a ball a quaternion and a relative spin."""

    position: tuple[float, ...] = ()
    speed: tuple[float, ...] = ()


class Footing(NamedTuple):
    """A footing is the state of the ground's own springs, which let a contact stick."""

    stretches: tuple[tuple[tuple[int, int], tuple[float, ...]], ...] = ()  # each after its body's and its probe's place
    energy: float = 0.0  # the energy that all the springs hold


class State(NamedTuple):
    q: Quat  # turns the trunk's principal axes into the world's
    omega: Vec  # of the trunk, in its principal axes
    joints: tuple[JointState, ...] = ()  # one for each of `System.parts`, driven or free
    position: Vec | None = None  # of the common centre of mass, in the world, if the system travels
    velocity: Vec | None = None
    footing: Footing | None = None
    gaps: tuple[Vec, ...] | None = None  # how far a real engine has let each joint pull apart, in the trunk's axes

    @property
    def world_omega(self) -> Vec:
        return to_world(self.q, self.omega)
