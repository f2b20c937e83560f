"""A body with limbs. With K = Iω + h in the trunk's axes, K̇ + ω × K = τ, and on an axle only a·K obeys a·τ.

A cheap engine treats limbs as an animation: I ω̇ = τ. A state's one extra number is its time, which gives its pose.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import hypot
from typing import Self

from ...physics.dynamics import Dynamics
from ...physics.fall import Fall
from ...physics.problem import ORIENTATION, Problem, Unknowns
from ...physics.rotation import ZERO, Quat, Vec, add, cross, dot, length, multiply, normalised, scale
from ...physics.state import State
from ...physics.torques import Torque
from ...shapes.figure import Figure
from .pose import Limb, Pose, pose_at

_CATCHING_SECONDS = 0.5
_MOST_POSES = 256  # that are remembered. Lanes, and the solver's crossings, ask for the same instants.


@dataclass(frozen=True)
class Articulated(Dynamics):
    mass: float  # the trunk's
    moments: Vec
    limbs: tuple[Limb, ...]
    applied: tuple[Torque, ...]
    axes: Quat
    axle: Vec | None = None
    fall: Fall | None = None
    figures: tuple[Figure, ...] = field(default=(), compare=False)  # of the limbs
    still_at: float | None = None  # a time whose pose holds all through these smooth dynamics

    @property
    def extra_part(self) -> str:
        return "moving limbs"

    @property
    def support(self) -> str | None:
        return "its bearings" if self.axle else None

    @property
    def fixed_axis(self) -> Vec | None:
        return self.axle

    @property
    def makeup(self) -> object:
        return [(limb.mass, limb.center, limb.moments, limb.frame) for limb in self.limbs]

    @property
    def parts(self) -> tuple[object, ...]:
        return (*(limb.schedule for limb in self.limbs), *self.applied)

    def smooth_from(self, t: float) -> Self:
        still = all(limb.schedule.is_still_from(t) for limb in self.limbs)
        smooth = replace(self, applied=self.applied_during(t), still_at=t if still else None)
        vars(smooth)["_poses"] = self._poses
        return smooth

    @cached_property
    def _poses(self) -> dict[float, Pose]:
        return {}

    def pose(self, t: float) -> Pose:
        t = t if self.still_at is None else self.still_at
        pose = self._poses.get(t)
        if pose is None:
            if len(self._poses) > _MOST_POSES:
                self._poses.clear()
            pose = self._poses[t] = pose_at(t, self.mass, self.moments, self.limbs, held=bool(self.axle))
        return pose

    @cached_property
    def samples(self) -> list[Pose]:
        """A few of its poses, spread over all its keys."""
        times = [0.0, *self.jumps[:: len(self.jumps) // 20 + 1]]
        halfway = [(one + other) / 2 for one, other in pairwise(times)]
        return [self.pose(t) for t in (*times, *halfway)]

    def _response(self, pose: Pose, impulse: Vec) -> Vec:
        """The change in ω from an angular impulse."""
        if self.axle:
            return scale(self.axle, dot(self.axle, impulse) / dot(self.axle, pose.times(self.axle)))
        return pose.solved(impulse)

    def _spin(self, t: float, unknowns: Unknowns, coupled: bool) -> Vec:
        x, y, z = unknowns[4:]
        if not coupled:
            return (x, y, z)
        pose = self.pose(t)
        return self._response(pose, add((x, y, z), pose.momentum, -1))

    def rates(self, t: float, unknowns: Unknowns, coupled: bool) -> Unknowns:
        """Of q and K, or of q and ω for a cheap engine."""
        w, x, y, z, k1, k2, k3 = unknowns
        omega = self._spin(t, unknowns, coupled)
        change = self.torque(t, (w, x, y, z), omega) if self.terms else ZERO
        if not coupled:
            change = self._response(self.pose(t), change) if self.terms else ZERO
        elif not self.axle:
            change = add(change, cross((k1, k2, k3), omega))
        return (*multiply((w, x, y, z), (0.0, *scale(omega, 0.5))), *change)

    def problem(self, coupled: bool) -> Problem:
        least = min(self.typical_moments) if coupled else 1.0
        typical = sorted(self.typical_moments)[1] if coupled else 1.0
        scales = ORIENTATION.with_rates(least, least, least)
        return Problem(partial(self.rates, coupled=coupled), scales, lambda y: 0.5 * hypot(*y[4:]) / typical)

    def unknowns(self, t: float, state: State, coupled: bool) -> Unknowns:
        return state.q + (self.body_momentum(state) if coupled else state.omega)

    def state_of(self, t: float, unknowns: Unknowns, coupled: bool) -> State:
        w, x, y, z = unknowns[:4]
        return State(normalised((w, x, y, z)), self._spin(t, unknowns, coupled), (t,))

    def started(self, own: State) -> State:
        return self.principal(own)._replace(extra=(0.0,))

    def taking_over(self, earlier: Dynamics, t: float) -> Dynamics:
        assert isinstance(earlier, Articulated)
        return self if self is earlier else _catching_up(self, earlier.limbs, t)

    def resumed(self, earlier: Dynamics, t: float, state: State) -> State:
        """Its limbs go on from where they were, at the rates that they had, so ω and L do too."""
        return state

    def struck(self, state: State, impulse: Vec) -> State:
        return state._replace(omega=add(state.omega, self._response(self.pose(state.extra[0]), impulse)))

    @cached_property
    def typical_moments(self) -> Vec:
        tensor = self.pose(0.0).tensor
        return (tensor[0][0], tensor[1][1], tensor[2][2])

    @cached_property
    def stored_momentum(self) -> float:
        return max(length(pose.momentum) for pose in self.samples)

    def body_momentum(self, state: State) -> Vec:
        pose = self.pose(state.extra[0])
        return add(pose.times(state.omega), pose.momentum)

    def spin_energy(self, state: State) -> float:
        """All of it, so that it shows the muscles' work."""
        pose = self.pose(state.extra[0])
        return dot(state.omega, add(pose.momentum, pose.times(state.omega), 0.5)) + pose.energy

    def fastest_spin(self, state: State) -> float:
        return super().fastest_spin(state) + max(abs(limb.schedule.at(state.extra[0])[1]) for limb in self.limbs)

    def spin_axis(self, start: State) -> Vec:
        return self.axle or super().spin_axis(start)


@lru_cache(maxsize=4)  # Lanes that shared their dynamics still do, and so share their solutions.
def _catching_up(body: Articulated, before: tuple[Limb, ...], t: float) -> Articulated:
    pairs = zip(body.limbs, before, strict=True)
    limbs = (
        limb._replace(schedule=limb.schedule.from_where(old.schedule, t, _CATCHING_SECONDS)) for limb, old in pairs
    )
    return replace(body, limbs=tuple(limbs))
