"""A script sets a body's orientation. Its states are in the body's own axes, and ω is that of the motion shown."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import remainder, tau
from typing import NamedTuple

from ...physics import features
from ...physics.angles import from_yaw_pitch_roll, yaw_pitch_roll
from ...physics.easing import eased
from ...physics.rotation import (
    ZERO,
    Quat,
    Vec,
    add,
    conjugate,
    length,
    multiply,
    normalised,
    rotation_vector,
    scale,
    to_body,
    turn,
)
from ...physics.state import State
from ...physics.supports import Support
from ...physics.system import System
from ...physics.tracing import opaque
from ...physics.vectors import Vec3


class Turn(NamedTuple):
    rotation: Vec  # The axis times the angle, in radians.
    in_the_body: bool
    seconds: float


class PartialTurn(NamedTuple):
    """A partial turn is a rotation about one axis that is partly done."""

    start: Quat
    rotation: Vec  # The whole turn's rotation vector, in body axes.
    fraction: float
    rate: float  # How fast `fraction` grows, in 1/s.

    @property
    def state(self) -> State:
        q = normalised(multiply(self.start, turn(scale(self.rotation, self.fraction))))
        return State(q, scale(self.rotation, self.rate))


@dataclass(frozen=True)
class Script(Support):
    """A script is a support that holds the trunk, and rotates it through a list of turns."""

    feature = features.SCRIPT
    holds_a_point = True
    first: Quat = opaque()  # The starting orientation of the body's own axes.
    turns: tuple[Turn, ...] = opaque()

    @cached_property
    def _times(self) -> list[float]:
        """The time at which each turn begins, followed by the time at which the last ends."""
        return list(accumulate((scripted.seconds for scripted in self.turns), initial=0.0))

    @cached_property
    def _legs(self) -> list[tuple[Quat, Vec]]:
        """The orientation at which each turn begins, and its rotation vector in body axes."""
        legs = []
        q = self.first
        for scripted in self.turns:
            rotation = scripted.rotation if scripted.in_the_body else to_body(q, scripted.rotation)
            legs.append((q, rotation))
            q = normalised(multiply(q, turn(rotation)))
        return legs

    @cached_property
    def last(self) -> Quat:
        return PartialTurn(*self._legs[-1], 1.0, 0.0).state.q

    def _progress(self, t: float, start: float, end: float) -> tuple[float, float]:
        fraction, slope = eased(min(max((t - start) / (end - start), 0.0), 1.0))
        return fraction, slope / (end - start)

    def in_order(self, t: float) -> PartialTurn:
        """Return the turn that is under way. At the moment between two turns, that is the turn that has just ended."""
        index = min(max(bisect_right(self._times, t - 1e-6) - 1, 0), len(self.turns) - 1)
        return PartialTurn(*self._legs[index], *self._progress(t, *self._times[index : index + 2]))

    def shortest(self, t: float) -> PartialTurn:
        """Return the single turn that reaches the same end as the whole script, which exists by Euler's theorem."""
        rotation = rotation_vector(multiply(conjugate(self.first), self.last))
        return PartialTurn(self.first, rotation, *self._progress(t, 0.0, self._times[-1]))

    def blended(self, t: float) -> State:
        """Return the state when yaw, pitch and roll are each interpolated the short way to their final values."""
        start = yaw_pitch_roll(self.first)
        yaw, pitch, roll = (
            remainder(end - first, tau) for first, end in zip(start, yaw_pitch_roll(self.last), strict=True)
        )
        fraction, rate = self._progress(t, 0.0, self._times[-1])
        state = from_yaw_pitch_roll(add(start, (yaw, pitch, roll), fraction), scale((yaw, pitch, roll), rate))
        # q and −q are the same orientation, so keep the sign that the script starts with.
        start_q = from_yaw_pitch_roll(start, ZERO).q
        same_sign = sum(a * b for a, b in zip(start_q, self.first, strict=True)) > 0
        w, x, y, z = state.q
        return state if same_sign else state._replace(q=(-w, -x, -y, -z))

    @property
    def free_axes(self) -> tuple[Vec3, ...]:
        return ()

    @cached_property
    def imposed_spin(self) -> Vec:
        return max((scale(scripted.rotation, 1.5 / scripted.seconds) for scripted in self.turns), key=length)


def script_of(system: System) -> Script | None:
    return system.support if isinstance(system.support, Script) else None
