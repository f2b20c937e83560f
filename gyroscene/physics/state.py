"""A state says where a system is, and how it moves."""

from typing import NamedTuple

from .rotation import Quat, Vec, to_world

SPIN_LIMIT = 10_000.0  # The fastest spin that is allowed, in rad/s.


class JointState(NamedTuple):
    """A hinge has an angle and a rate, a slide a distance and a speed, and a ball a quaternion and a relative spin."""

    position: tuple[float, ...] = ()
    speed: tuple[float, ...] = ()


class Footing(NamedTuple):
    """A footing is the state of the ground's own springs, which let a contact stick."""

    # Each spring's stretch, after the indices of its body and its probe.
    stretches: tuple[tuple[tuple[int, int], tuple[float, ...]], ...] = ()
    energy: float = 0.0  # The energy that all the springs hold, in J.


class State(NamedTuple):
    q: Quat  # The rotation from the trunk's principal axes to the world's.
    omega: Vec  # The trunk's angular velocity, in its principal axes.
    joints: tuple[JointState, ...] = ()  # A state for each of `System.parts`, driven or free.
    position: Vec | None = None  # The common centre of mass in the world, if the system travels.
    velocity: Vec | None = None
    footing: Footing | None = None
    gaps: tuple[Vec, ...] | None = None  # How far a real engine has let each joint pull apart, in the trunk's axes.

    @property
    def world_omega(self) -> Vec:
        return to_world(self.q, self.omega)
