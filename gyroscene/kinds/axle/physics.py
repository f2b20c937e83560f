"""A body on an axle through its centre of mass, which is fixed in the body and in the world."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...physics.inertia import coupling_torque
from ...physics.rigid import Rigid
from ...physics.rotation import UP, Vec, add, dot, product, scale
from ...physics.state import State


@dataclass(frozen=True)
class OnAxle(Rigid):
    axle: Vec = UP  # of length 1, in principal axes

    @property
    def extra_part(self) -> str:
        return "an axle"

    @property
    def support(self) -> str:
        return "its bearings"

    @property
    def fixed_axis(self) -> Vec:
        return self.axle

    def rig(self) -> str:
        return "it has no rule for an axle"

    def response(self, impulse: Vec) -> Vec:
        """ω = s a, with (a·Ia) ṡ = a·τ"""
        return scale(self.axle, dot(self.axle, impulse) / dot(self.axle, product(self.inertia, self.axle)))

    def rates(self, t: float, unknowns: Sequence[float], coupled: bool = True) -> Sequence[float]:
        *turning, x, y, z = super().rates(t, unknowns, coupled=False)
        return (*turning, *self.response(product(self.inertia, (x, y, z))))

    def constraint(self, t: float, state: State, coupled: bool = True) -> Vec:
        """What the bearings supply: I ω̇ + ω × Iω − τ"""
        rest = add(product(self.inertia, self.acceleration(t, state)), self.torque(t, state.q, state.omega), -1)
        return add(rest, coupling_torque(self.inertia, state.omega), -1) if coupled else rest

    def spin_axis(self, start: State) -> Vec:
        """The principal axis that is nearest the axle, and so cones round it."""
        return super().spin_axis(State(start.q, self.axle))
