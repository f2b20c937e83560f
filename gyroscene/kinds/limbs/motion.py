"""How a limb's angle goes with time."""

from bisect import bisect_right
from math import copysign, fmod, remainder, tau
from typing import NamedTuple

from ...physics.easing import eased

_LONGEST_BRAKING = 2.0  # seconds


class Catching(NamedTuple):
    """A gap in angle and in rate, which closes smoothly. It keeps a limb from jumping when its keys change live."""

    start: float
    end: float
    gap: float
    rate: float

    def at(self, t: float) -> tuple[float, float]:
        """Hermite's cubic."""
        seconds = self.end - self.start
        u = min(max((t - self.start) / seconds, 0.0), 1.0)
        share, slope = eased(u)
        gap = self.gap * (1 - share) + self.rate * seconds * u * (1 - u) ** 2
        return gap, self.rate * (1 - u) * (1 - 3 * u) - self.gap * slope / seconds


class Schedule(NamedTuple):
    """It holds still before its first key and after its last, and eases from each to the next. Angles are radians."""

    times: tuple[float, ...] = (0.0,)
    angles: tuple[float, ...] = (0.0,)
    spin: float = 0.0  # a steady rate, besides
    phase: float = 0.0  # added to the angle, so that a changed spin carries on from where the limb is
    catching: Catching | None = None

    @property
    def jumps(self) -> tuple[float, ...]:
        keys = self.times if len(self.times) > 1 else ()
        return (*keys, self.catching.end) if self.catching else keys

    def at(self, t: float) -> tuple[float, float]:
        """The angle, and its rate."""
        after = bisect_right(self.times, t)
        angle = self.angles[max(after - 1, 0)] + self.spin * t + self.phase
        rate = self.spin
        if 0 < after < len(self.times):
            seconds = self.times[after] - self.times[after - 1]
            change = self.angles[after] - self.angles[after - 1]
            share, slope = eased((t - self.times[after - 1]) / seconds)
            angle += change * share
            rate += change * slope / seconds
        if self.catching and t < self.catching.end:
            gap, closing = self.catching.at(t)
            return angle + gap, rate + closing
        return angle, rate

    def is_still_from(self, t: float) -> bool:
        """Until its next jump."""
        after = bisect_right(self.times, t)
        between_keys = 0 < after < len(self.times) and self.angles[after] != self.angles[after - 1]
        return not (self.spin or between_keys or (self.catching and t < self.catching.end))

    def from_where(self, earlier: "Schedule", t: float, seconds: float) -> "Schedule":
        """Return this schedule as it takes over at time t, from the angle and the rate that the limb has then.

        The limb catches up in about `seconds`, and never unwinds a whole turn to do so.
        """
        if earlier._replace(phase=0.0, catching=None) == self._replace(phase=0.0, catching=None):
            return earlier
        angle, rate = self.at(t)
        old_angle, old_rate = earlier.at(t)
        gap = old_angle - angle
        excess_rate = old_rate - rate
        # Across a gap of this size, the rate changes evenly from the old one to the new.
        even_gap = -excess_rate * seconds / 2
        if self.spin:
            catching = Catching(t, t + seconds, even_gap, excess_rate)
            return self._replace(phase=self.phase + gap - even_gap, catching=catching)
        if not (earlier.spin and excess_rate):
            return self._replace(catching=Catching(t, t + seconds, fmod(gap, tau), excess_rate))
        # A spinning limb brakes evenly, and takes a little longer if that lets it arrive at the right angle.
        overrun = (copysign(1, excess_rate) * (even_gap - gap)) % tau
        braking = seconds + 2 * overrun / abs(excess_rate)
        if braking <= _LONGEST_BRAKING:
            return self._replace(catching=Catching(t, t + braking, -excess_rate * braking / 2, excess_rate))
        return self._replace(catching=Catching(t, t + seconds, even_gap + remainder(gap - even_gap, tau), excess_rate))
