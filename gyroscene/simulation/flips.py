"""Counts and times flips."""

from typing import NamedTuple

from ..physics.hints import flip_axis, typical_moments
from ..physics.measurements import body_momentum
from ..physics.rotation import length
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System
from ..physics.theory.free_body import FLIP_COSINE, is_whirling

_REMEMBERED = 512


def alignment(system: System, state: State) -> float:
    """Return the cosine between the middle axis and L, or zero for a system whose flips are not counted."""
    axis = flip_axis(system)
    if axis is None:
        return 0.0
    spin = body_momentum(system, state)
    return spin[axis] / (length(spin) or 1.0)


def _zero_crossing(piece: Segment) -> float:
    """Return the time in this piece at which the middle axis stood square to L, by the Illinois method."""
    a, b = start, end = piece.times
    at_a, at_b = (alignment(piece.system, state) for state in piece.states)
    for _ in range(40):
        if abs(at_b) < 1e-14 or at_a == at_b or a == b:
            break
        c = min(max(b - at_b * (b - a) / (at_b - at_a), start), end)
        at_c = alignment(piece.system, piece.at(c))
        a, at_a = (b, at_b) if at_c * at_b < 0 else (a, at_a / 2)
        b = c
        at_b = at_c
    return b


class Flips(NamedTuple):
    total: int = 0
    times: tuple[float, ...] = ()  # the latest few hundred
    cosine: float = 0.0
    side: int = 0  # which end of the middle axis last pointed along L
    crossing: Segment | None = None  # where the cosine last changed sign

    def through(self, segment: Segment) -> "Flips":
        if flip_axis(segment.system) is None:
            return self
        flips = self
        for index in range(len(segment.states) - 1):
            cosine = alignment(segment.system, segment.states[index + 1])
            flips = flips.after_alignment(cosine, segment.piece(index) if (cosine > 0) != (flips.cosine > 0) else None)
        return flips

    def after_alignment(self, cosine: float, piece: Segment | None = None) -> "Flips":
        """Return the count after the cosine reaches this value, over a piece of a step or else in a jump."""
        total, times, before, side, crossing = self
        if (cosine > 0) != (before > 0):
            crossing = piece
        now = side  # Between the two thresholds the side stays, so that a wobble is not counted.
        if abs(cosine) > FLIP_COSINE:
            now = 1 if cosine > 0 else -1
        changed_sides = side != 0 and now == -side
        if changed_sides and crossing and not is_whirling(typical_moments(crossing.system), crossing.states[0].omega):
            total += 1
            times = (*times[1 - _REMEMBERED :], _zero_crossing(crossing))
        return Flips(total, times, cosine, now, crossing)
