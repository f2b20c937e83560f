"""A body whose orientation is scripted. Its turns are in its own axes, and ω is that of the motion shown."""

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
    rotation: Vec  # its axis, times its angle
    in_the_body: bool
    seconds: float


class Underway(NamedTuple):
    """A turn about one axis, from where it began."""

    start: Quat
    rotation: Vec  # in the body
    share: float
    rate: float  # of the share

    @property
    def state(self) -> State:
        return State(
            normalised(multiply(self.start, turn(scale(self.rotation, self.share)))), scale(self.rotation, self.rate)
        )


@dataclass(frozen=True)
class Script(Support):
    """A script holds the trunk, and turns it as it is told to."""

    feature = features.SCRIPT
    holds_a_point = True
    first: Quat = opaque()  # of the body's own axes
    turns: tuple[Turn, ...] = opaque()

    @cached_property
    def _times(self) -> list[float]:
        """When each turn begins, and when the last ends."""
        return list(accumulate((one.seconds for one in self.turns), initial=0.0))

    @cached_property
    def _legs(self) -> list[tuple[Quat, Vec]]:
        """Where each turn begins, and its rotation in the body."""
        legs = []
        q = self.first
        for one in self.turns:
            rotation = one.rotation if one.in_the_body else to_body(q, one.rotation)
            legs.append((q, rotation))
            q = normalised(multiply(q, turn(rotation)))
        return legs

    @cached_property
    def last(self) -> Quat:
        return Underway(*self._legs[-1], 1.0, 0.0).state.q

    def _progress(self, t: float, start: float, end: float) -> tuple[float, float]:
        share, slope = eased(min(max((t - start) / (end - start), 0.0), 1.0))
        return share, slope / (end - start)

    def in_order(self, t: float) -> Underway:
        """The turn that is under way. At the moment between two, it is the one that has just ended."""
        index = min(max(bisect_right(self._times, t - 1e-6) - 1, 0), len(self.turns) - 1)
        return Underway(*self._legs[index], *self._progress(t, *self._times[index : index + 2]))

    def shortest(self, t: float) -> Underway:
        """Euler's theorem: one turn reaches the same end."""
        rotation = rotation_vector(multiply(conjugate(self.first), self.last))
        return Underway(self.first, rotation, *self._progress(t, 0.0, self._times[-1]))

    def blended(self, t: float) -> State:
        """Yaw, pitch and roll each go the short way round to their ends."""
        start = yaw_pitch_roll(self.first)
        yaw, pitch, roll = (
            remainder(end - first, tau) for first, end in zip(start, yaw_pitch_roll(self.last), strict=True)
        )
        share, rate = self._progress(t, 0.0, self._times[-1])
        state = from_yaw_pitch_roll(add(start, (yaw, pitch, roll), share), scale((yaw, pitch, roll), rate))
        same_sign = (
            sum(one * other for one, other in zip(from_yaw_pitch_roll(start, ZERO).q, self.first, strict=True)) > 0
        )
        w, x, y, z = state.q
        return state if same_sign else state._replace(q=(-w, -x, -y, -z))

    @property
    def free_axes(self) -> tuple[Vec3, ...]:
        return ()

    @cached_property
    def imposed_spin(self) -> Vec:
        return max((scale(one.rotation, 1.5 / one.seconds) for one in self.turns), key=length)


def script_of(system: System) -> Script | None:
    return system.support if isinstance(system.support, Script) else None
