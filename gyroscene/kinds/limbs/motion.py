"""How a limb's angle goes with time."""

from bisect import bisect_right
from typing import NamedTuple

from ...physics.easing import eased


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
    catching: Catching | None = None

    @property
    def jumps(self) -> tuple[float, ...]:
        keys = self.times if len(self.times) > 1 else ()
        return (*keys, self.catching.end) if self.catching else keys

    def at(self, t: float) -> tuple[float, float]:
        """The angle, and its rate."""
        after = bisect_right(self.times, t)
        angle = self.angles[max(after - 1, 0)] + self.spin * t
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
        """This one, caught up with over so long from where another has left the limb."""
        if earlier._replace(catching=None) == self._replace(catching=None):
            return earlier
        (angle, rate), (old_angle, old_rate) = self.at(t), earlier.at(t)
        return self._replace(catching=Catching(t, t + seconds, old_angle - angle, old_rate - rate))
