"""The centre of mass under gravity along −Z. Until something touches the body, its spin has no part in this."""

from typing import NamedTuple

from .rotation import Vec, dot
from .state import State


class Fall(NamedTuple):
    mass: float
    gravity: float

    def kinetic_energy(self, velocity: Vec) -> float:
        return 0.5 * self.mass * dot(velocity, velocity)

    def potential_energy(self, position: Vec) -> float:
        return self.mass * self.gravity * position[2]

    def carried(self, start: State, turned: State, dt: float, passes: int = 0) -> State:
        """The turned state, where the start has fallen to by then.

        With no `passes` that is on the parabola. An engine updates v and then p, so many times, and falls farther.
        """
        assert start.position and start.velocity
        x, y, z = start.position
        u, v, w = start.velocity
        drop = 0.5 * self.gravity * dt * dt * (1 + 1 / passes if passes else 1)
        position = (x + u * dt, y + v * dt, z + w * dt - drop)
        return State(turned.q, turned.omega, turned.extra, position, (u, v, w - self.gravity * dt))
