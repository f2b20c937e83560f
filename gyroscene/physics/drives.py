"""A drive is the schedule that a driven joint follows. Between two jumps, each drive is a polynomial in time."""

from bisect import bisect_right
from dataclasses import dataclass
from math import copysign, fmod, remainder, tau
from typing import NamedTuple, Protocol

from .tracing import Scalar

_LONGEST_BRAKING = 2.0  # The longest that a spinning limb may take to stop, in seconds.


class Drive(Protocol):
    """A drive gives a joint's position as a function of time."""

    @property
    def jumps(self) -> tuple[float, ...]:
        """The times at which the drive's acceleration changes in an instant."""

    def piece(self, t: float) -> "Cubic":
        """Return the polynomial that the drive follows from t until its next jump."""


@dataclass(frozen=True)
class Cubic:
    """A cubic is given by its value and its three derivatives at one time."""

    time: Scalar
    value: Scalar
    rate: Scalar = 0.0
    acceleration: Scalar = 0.0
    jerk: Scalar = 0.0

    jumps = ()

    @classmethod
    def coming_to_rest(cls, start: float, end: float, value: float, rate: float) -> "Cubic":
        """Return Hermite's cubic that leaves `value` at this rate, and comes to rest at zero."""
        seconds = end - start
        acceleration = -(6 * value / seconds + 4 * rate) / seconds
        return cls(start, value, rate, acceleration, (12 * value / seconds + 6 * rate) / seconds**2)

    def piece(self, t: Scalar) -> "Cubic":
        dt = t - self.time
        value = self.value + dt * (self.rate + dt * (self.acceleration * 0.5 + dt * (self.jerk / 6)))
        rate = self.rate + dt * (self.acceleration + dt * (self.jerk * 0.5))
        return Cubic(t, value, rate, self.acceleration + dt * self.jerk, self.jerk)

    @property
    def is_constant(self) -> bool:
        return not (self.rate or self.acceleration or self.jerk)

    def __add__(self, other: "Cubic") -> "Cubic":
        other = other.piece(self.time)
        acceleration = self.acceleration + other.acceleration
        return Cubic(self.time, self.value + other.value, self.rate + other.rate, acceleration, self.jerk + other.jerk)


@dataclass(frozen=True)
class Hold:
    """A hold is a drive that keeps still. The tracer then works the pose out once, and not at every evaluation."""

    value: Scalar
    jumps = ()

    def piece(self, t: Scalar) -> Cubic:
        return Cubic(t, self.value)


class SpinUp(NamedTuple):
    """A spin-up is a drive whose rate, the wheel's momentum, rises evenly from zero between two times."""

    momentum: float
    times: tuple[float, float] | None = None  # With no times, the wheel has its momentum from the start.

    @property
    def jumps(self) -> tuple[float, ...]:
        return self.times or ()

    def piece(self, t: float) -> Cubic:
        start, end = self.times or (0.0, 0.0)
        if t >= end:
            return Cubic(t, self.momentum * (t - (start + end) / 2), self.momentum)
        if t >= start:
            return Cubic(start, 0.0, 0.0, self.momentum / (end - start)).piece(t)
        return Cubic(t, 0.0)


class CatchUp(NamedTuple):
    """A catch-up smoothly closes a gap in angle and in rate, so that a limb never jumps when its keys change."""

    start: float
    end: float
    gap: float
    rate: float


class Keyframes(NamedTuple):
    """Keyframes are a drive that eases a limb from each key to the next, and holds it still before and after."""

    times: tuple[float, ...] = (0.0,)
    angles: tuple[float, ...] = (0.0,)  # The angle at each time, in radians.
    spin: float = 0.0  # A steady rate that is added to the keys, in rad/s.
    phase: float = 0.0  # This is added to the angle, so that a changed spin carries on from where the limb is.
    catch_up: CatchUp | None = None

    @property
    def jumps(self) -> tuple[float, ...]:
        keys = self.times if len(self.times) > 1 else ()
        return (*keys, self.catch_up.start, self.catch_up.end) if self.catch_up else keys

    def piece(self, t: float) -> Cubic:
        """Return the polynomial that gives the angle from t until the next keyframe."""
        after = bisect_right(self.times, t)
        target = self.angles[min(after, len(self.angles) - 1)]
        # The angle is the target, with any steady spin, plus offsets that each ease away to nothing.
        piece = Cubic(t, target + self.spin * t + self.phase, self.spin)
        if 0 < after < len(self.times):
            offset = self.angles[after - 1] - target
            piece += Cubic.coming_to_rest(self.times[after - 1], self.times[after], offset, 0.0)
        if self.catch_up and self.catch_up.start <= t < self.catch_up.end:
            piece += Cubic.coming_to_rest(*self.catch_up)
        return piece

    def continued_from(self, earlier: "Keyframes", t: float, seconds: float) -> "Keyframes":
        """Return these keyframes as they take over at time t, from the angle and the rate that the limb has then.

        The limb catches up in about `seconds`, and never unwinds a whole turn to do so.
        """
        has_the_same_keys = earlier._replace(phase=0.0, catch_up=None) == self._replace(phase=0.0, catch_up=None)
        if has_the_same_keys:
            return earlier
        old = earlier.piece(t)
        new = self.piece(t)
        gap = old.value - new.value
        excess_rate = old.rate - new.rate
        # Across a gap of this size, the rate changes evenly from the old one to the new.
        even_gap = -excess_rate * seconds / 2
        if self.spin:  # A limb that is to spin has no angle to reach, so its phase takes up the rest of the gap.
            catch_up = CatchUp(t, t + seconds, even_gap, excess_rate)
            return self._replace(phase=self.phase + gap - even_gap, catch_up=catch_up)
        if not (earlier.spin and excess_rate):
            return self._replace(catch_up=CatchUp(t, t + seconds, fmod(gap, tau), excess_rate))
        # A spinning limb brakes evenly, and takes a little longer if that lets it arrive at the right angle.
        overrun = (copysign(1, excess_rate) * (even_gap - gap)) % tau
        braking = seconds + 2 * overrun / abs(excess_rate)
        if braking <= _LONGEST_BRAKING:
            return self._replace(catch_up=CatchUp(t, t + braking, -excess_rate * braking / 2, excess_rate))
        # That would take too long, so it goes to the nearest equivalent angle, even if it must turn back.
        nearest_gap = even_gap + remainder(gap - even_gap, tau)
        return self._replace(catch_up=CatchUp(t, t + seconds, nearest_gap, excess_rate))
