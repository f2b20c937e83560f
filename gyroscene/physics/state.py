"""Where a body is, and how it moves."""

from typing import NamedTuple

from .rotation import Quat, Vec, to_world

SPIN_LIMIT = 10_000.0


class State(NamedTuple):
    q: Quat
    omega: Vec  # in the body frame
    extra: tuple[float, ...] = ()  # of whatever moves inside the body. Its dynamics say what they mean
    position: Vec | None = None  # of the centre of mass, in the world, if it is free to move
    velocity: Vec | None = None

    @property
    def world_omega(self) -> Vec:
        return to_world(self.q, self.omega)
