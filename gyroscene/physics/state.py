"""Where a body is, and how it moves."""

from typing import NamedTuple

from .rotation import Quat, Vec, to_world

SPIN_LIMIT = 10_000.0


class State(NamedTuple):
    q: Quat
    omega: Vec  # in the body frame
    extra: tuple[float, ...] = ()  # the rates of whatever moves inside the body

    @property
    def world_omega(self) -> Vec:
        return to_world(self.q, self.omega)
