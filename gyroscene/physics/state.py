"""Where a system is, and how it moves."""

from typing import NamedTuple

from .rotation import Quat, Vec, to_world

SPIN_LIMIT = 10_000.0


class JointState(NamedTuple):
    """A hinge has an angle and a rate, a slide a distance and a speed, and a ball a quaternion and a relative spin."""

    position: tuple[float, ...] = ()
    speed: tuple[float, ...] = ()


class State(NamedTuple):
    q: Quat  # turns the trunk's principal axes into the world's
    omega: Vec  # of the trunk, in its principal axes
    joints: tuple[JointState, ...] = ()  # one for each of `System.parts`, driven or free
    position: Vec | None = None  # of the common centre of mass, in the world, if the system travels
    velocity: Vec | None = None

    @property
    def world_omega(self) -> Vec:
        return to_world(self.q, self.omega)
