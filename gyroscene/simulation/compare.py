"""Scores lanes against Euler's equations, each on its own body."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import dist

from ..physics.hints import flip_axis, stored_momentum
from ..physics.measurements import energies, energy, momentum
from ..physics.rotation import add, length
from ..physics.watching import angle_apart
from .lane import Lane
from .snapshot import Snapshot


class FlipLog:
    """A flip log collects every flip of a lane, since the lane itself remembers only the latest."""

    def __init__(self) -> None:
        self.times: list[float] = []

    def watch(self, lane: Lane) -> None:
        if missed := lane.record.flips.total - len(self.times):
            self.times += lane.record.flips.times[-missed:]


@dataclass
class _Tally:
    """A tally keeps the extremes of a lane's run, from which the lane's scores are worked out."""

    peak_energy: float = 0.0
    peak_momentum: float = 0.0
    worst_momentum_error: float = 0.0
    widest_gap: float | None = None
    flips: FlipLog = field(default_factory=FlipLog)

    def watch(self, lane: Lane) -> None:
        self.flips.watch(lane)
        if lane.state.gaps:
            self.widest_gap = max(self.widest_gap or 0.0, *map(length, lane.state.gaps))
        if lane.euler and not lane.stop:
            true_momentum = momentum(lane.system, lane.euler)
            self.peak_energy = max(self.peak_energy, energies(lane.system, lane.euler).kinetic)
            self.peak_momentum = max(self.peak_momentum, length(true_momentum))
            error = length(add(momentum(lane.system, lane.state), true_momentum, -1))
            self.worst_momentum_error = max(self.worst_momentum_error, error)

    def score(self, lane: Lane) -> dict[str, object]:
        """Return a lane's scores at the end of its run. A score that could not be measured is None.

        The two drifts are differences from Euler's body, as fractions of that body's peak: the worst difference for L,
        and the last for energy. The attitude error is in radians, and the distances are in metres.
        """
        score: dict[str, object] = dict.fromkeys(("energy_drift", "momentum_drift", "attitude_error"))
        has_moved = not lane.stop or lane.stop.time > 0
        has_momentum = self.peak_momentum > 1e-9 * stored_momentum(lane.system)  # Less is only rounding error.
        if lane.euler and has_moved and has_momentum:
            score["momentum_drift"] = self.worst_momentum_error / self.peak_momentum
        if lane.euler and not lane.stop:
            score["attitude_error"] = angle_apart(lane.system, lane.state, lane.euler)
            if self.peak_energy:
                energy_error = energy(lane.system, lane.state) - energy(lane.system, lane.euler)
                score["energy_drift"] = energy_error / self.peak_energy
        if lane.state.position:
            truth = lane.euler.position if lane.euler and not lane.stop else None
            score["position_error"] = dist(lane.state.position, truth) if truth else None
        if self.widest_gap is not None:
            score["joint_gap"] = self.widest_gap
        score["flips"] = self.flips.times if flip_axis(lane.system) is not None else None
        if lane.stop:
            score |= {"stopped_at": lane.stop.time, "reason": lane.stop.reason}
        return score


def scores(snapshots: Iterable[Snapshot]) -> dict[str, dict[str, object]]:
    """Return each lane's scores by its name. What is measured at the end is None for a lane that stopped early."""
    tallies: dict[str, _Tally] = {}
    for snapshot in snapshots:
        tallies = tallies or {lane.spec.name: _Tally() for lane in snapshot.lanes}
        for lane in snapshot.lanes:
            tallies[lane.spec.name].watch(lane)
    return {lane.spec.name: tallies[lane.spec.name].score(lane) for lane in snapshot.lanes}
