"""A body that turns about a fixed point, under gravity along −Z."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...physics.angles import angles_of
from ...physics.rig import Rig
from ...physics.rigid import Rigid
from ...physics.rotation import ZERO, Quat, Vec, length, scale, to_body, to_world, turn_onto, unit
from ...physics.state import State
from ...physics.torques import Torque
from ...shapes.mass import diagonalised
from ...shapes.shape import as_axes, as_vec


@dataclass(frozen=True)
class Weight(Torque):
    """Gravity on a pivoted body."""

    label = "Weight"
    formula = r"𝐫 × m𝐠"
    moment: Vec  # mg r, with r from the pivot to the centre of mass

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        """Rᵀ(0, 0, 1) × mg r, on bare floats because a top's inner loop calls it."""
        w, x, y, z = q
        r1, r2, r3 = self.moment
        up1 = 2.0 * (x * z - w * y)
        up2 = 2.0 * (y * z + w * x)
        up3 = 1.0 - 2.0 * (x * x + y * y)
        return (up2 * r3 - up3 * r2, up3 * r1 - up1 * r3, up1 * r2 - up2 * r1)

    def bound(self, spin: float) -> float:
        return length(self.moment)

    def potential(self, q: Quat) -> float:
        """Zero when the centre of mass is level with the pivot."""
        return to_world(q, self.moment)[2]


@dataclass(frozen=True)
class Pivoted(Rigid):
    """Its moments are taken about the pivot."""

    center_of_mass: Vec = ZERO  # from the pivot, in the body's own axes
    mg: float = 0.0
    mass: float = 1.0

    @cached_property
    def weight(self) -> Weight:
        return Weight(scale(self.center_of_mass, self.mg))

    def potential_energy(self, state: State) -> float:
        return self.weight.potential(self.own(state).q)

    def rig(self) -> Rig | str:
        """An engine wants the moments about the centre of mass."""
        if isinstance(free := super().rig(), str):
            return free
        arm = np.array(to_body(self.axes, self.center_of_mass))
        central = np.diag(self.inertia) - self.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
        moments, axes = diagonalised(central, 1e-12)
        if not moments.min() > 0:
            return "its moments are too small for that mass at that distance from the pivot"
        return Rig(
            as_vec(moments),
            self.mass,
            self.mg / self.mass,
            turn_onto(*as_axes(axes)),
            pivot=as_vec(-axes @ arm),
            inexact=("joint's drift not drawn",),
        )

    def angles(self, state: State, near: float = 0.0) -> Vec:
        return angles_of(self.own(state).q, near)

    def spin_axis(self, start: State) -> Vec:
        """A top's axis runs through its centre of mass."""
        return unit(to_body(self.axes, self.center_of_mass)) if any(self.center_of_mass) else super().spin_axis(start)
