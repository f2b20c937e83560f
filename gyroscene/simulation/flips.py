"""Counts and times flips."""

from typing import NamedTuple

from ..physics.hints import flip_axis, typical_moments
from ..physics.measurements import body_momentum
from ..physics.rotation import length
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System
from ..physics.theory.free_body import FLIP_COSINE, is_whirling

_MOST_FLIP_TIMES = 512


def alignment(system: System, state: State) -> float:
    """Return the cosine between the middle axis and L, or zero for a system whose flips are not counted."""
    axis = flip_axis(system)
    if axis is None:
        return 0.0
    spin = body_momentum(system, state)
    return spin[axis] / (length(spin) or 1.0)


def _zero_crossing(piece: Segment) -> float:
    """Return the time in this piece at which the middle axis was perpendicular to L, by the Illinois method."""
    start, end = piece.times
    a, b = start, end
    at_a, at_b = (alignment(piece.system, state) for state in piece.states)
    # `a` and `b` are times on either side of the crossing, and `b` is the latest estimate of it.
    for _ in range(40):
        if abs(at_b) < 1e-14 or at_a == at_b or a == b:
            break
        c = min(max(b - at_b * (b - a) / (at_b - at_a), start), end)
        at_c = alignment(piece.system, piece.at(c))
        if at_c * at_b < 0:
            a = b
            at_a = at_b
        else:
            # Halving the value at the end that stayed draws the next estimate toward that end.
            at_a /= 2
        b = c
        at_b = at_c
    return b


class Flips(NamedTuple):
    """This is the count of a lane's flips, with what is needed to notice the next flip."""

    total: int = 0
    times: tuple[float, ...] = ()  # The times of the latest few hundred flips.
    cosine: float = 0.0  # The latest value of `alignment`.
    side: int = 0  # The end of the middle axis that last pointed along L: 1, −1, or 0 for neither yet.
    crossing: Segment | None = None  # The piece of a step in which the cosine last changed sign.

    def through(self, segment: Segment) -> "Flips":
        """Return the count after the motion in this segment."""
        if flip_axis(segment.system) is None:
            return self
        flips = self
        for index in range(len(segment.states) - 1):
            cosine = alignment(segment.system, segment.states[index + 1])
            changed_sign = (cosine > 0) != (flips.cosine > 0)
            flips = flips.after_alignment(cosine, segment.piece(index) if changed_sign else None)
        return flips

    def after_alignment(self, cosine: float, piece: Segment | None = None) -> "Flips":
        """Return the count after the cosine reaches this value, over a piece of a step or else in a jump."""
        total, times, last_cosine, side, crossing = self
        if (cosine > 0) != (last_cosine > 0):
            crossing = piece
        new_side = side  # Between the two thresholds the side stays, so that a wobble is not counted.
        if abs(cosine) > FLIP_COSINE:
            new_side = 1 if cosine > 0 else -1
        changed_sides = side != 0 and new_side == -side
        # If the cosine changed sign in a jump, `crossing` is None, and no flip is counted.
        if changed_sides and crossing and not is_whirling(typical_moments(crossing.system), crossing.states[0].omega):
            total += 1
            times = (*times[1 - _MOST_FLIP_TIMES :], _zero_crossing(crossing))
        return Flips(total, times, cosine, new_side, crossing)
