"""What soft contact and rolling share: a rigid body that falls, and a plane through the origin."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from math import cos, hypot, sin, sqrt
from typing import NamedTuple

import numpy as np

from ...physics.dynamics import Dynamics
from ...physics.problem import Unknowns
from ...physics.rig import Ellipsoid, Plane, Rig
from ...physics.rigid import Rigid
from ...physics.rotation import IDENTITY, ZERO, Quat, Vec, add, dot, multiply, to_body, to_world, turn, turn_onto
from ...physics.state import State
from ...shapes.shape import as_vec
from .contacts import Contact, lowest_points


class Touch(NamedTuple):
    """One contact with the ground, in the world's axes."""

    point: Vec  # from the centre of mass
    normal_force: float
    friction: Vec
    slip: Vec


@dataclass(frozen=True, kw_only=True)
class Grounded(Rigid):
    contacts: tuple[Contact, ...]
    slope: float  # in radians. Downhill is +X
    resistance: float

    @property
    def extra_part(self) -> str:
        return "the ground"

    @property
    def support(self) -> str:
        return "the ground"

    @property
    def interpolates(self) -> bool:
        return True

    @property
    def mass(self) -> float:
        assert self.fall
        return self.fall.mass

    @property
    def gravity(self) -> float:
        assert self.fall
        return self.fall.gravity

    @cached_property
    def normal(self) -> Vec:
        return (sin(self.slope), 0.0, cos(self.slope))

    @cached_property
    def gyration(self) -> float:
        return radius_of_gyration(self.inertia, self.mass)

    def lowest(self, q: Quat) -> Vec:
        """The point of the body that is nearest the ground, in principal axes."""
        up = to_body(q, self.normal)
        if len(self.contacts) > 12:
            return as_vec(lowest_points(self.contacts, np.array([up]))[0])
        return min((contact.lowest(up) for contact in self.contacts), key=lambda point: dot(point, up))

    def depth(self, state: State) -> float:
        """Of its lowest point, under the ground."""
        return -dot(add(state.position or ZERO, to_world(state.q, self.lowest(state.q))), self.normal)

    def touching(self, state: State) -> State:
        """Moved along the normal until it just touches."""
        return state._replace(position=add(state.position or ZERO, self.normal, self.depth(state)))

    def resumed(self, earlier: Dynamics, t: float, state: State) -> State:
        """When the slope changes, the body is tipped with the ground, and so is neither buried nor dropped."""
        assert isinstance(earlier, Grounded) and state.position and state.velocity
        if self.slope != earlier.slope:
            tip = turn((0.0, self.slope - earlier.slope, 0.0))
            position = to_world(tip, state.position)
            state = state._replace(q=multiply(tip, state.q), position=position, velocity=to_world(tip, state.velocity))
        return super().resumed(earlier, t, state)

    def rig_with(self, friction: float, *inexact: str) -> Rig | str:
        """The engine has its own law of contact, so ours is left behind."""
        if isinstance(free := Rigid.rig(self), str):
            return free
        contacts = tuple(
            Ellipsoid(contact.center, contact.radii, turn_onto(*contact.axes) if contact.axes else IDENTITY)
            for contact in self.contacts
        )
        inexact += ("no resistance",) if self.resistance else ()
        return free._replace(contacts=contacts, ground=Plane(self.normal, friction), inexact=inexact)

    def turning(self, unknowns: Unknowns, count: int) -> State:
        """The state in all but the last so many unknowns."""
        size = hypot(*unknowns[:4])
        w, x, y, z, w1, w2, w3 = unknowns[:7]
        return State((w / size, x / size, y / size, z / size), (w1, w2, w3), tuple(unknowns[7:-count]))

    @abstractmethod
    def touches(self, t: float, state: State, coupled: bool) -> list[Touch]: ...


def radius_of_gyration(inertia: Vec, mass: float) -> float:
    """The root mean square of those about its three axes."""
    return sqrt(sum(inertia) / (3 * mass))
