"""What a lane really does, for each value that theory predicts of a machine."""

from contextlib import suppress

from ..physics.rotation import add, length
from ..physics.solvers.source import Stopped
from .lane import Lane


def measured(lane: Lane, time: float, key: str) -> float | None:
    """None for what cannot be measured, or not yet."""
    if key == "momentum":
        return length(lane.dynamics.momentum(lane.state))
    if key == "energy_floor":
        return lane.dynamics.energy(lane.state)
    if key.endswith("_period"):
        return lane.record.swinging.period if lane.record.swinging else None
    return _rate_of_momentum(lane, time) if key == "bearing_torque" else None


def _rate_of_momentum(lane: Lane, time: float) -> float | None:
    """How fast the world's L moves, over a ten-thousandth of a radian."""
    dynamics, dt = lane.dynamics, 1e-4 / max(length(lane.state.omega), 1.0)
    with suppress(Stopped):
        after = lane.spec.model.source.advance(dynamics, time, lane.state, lane.memory, dt).end
        return length(add(dynamics.momentum(after), dynamics.momentum(lane.state), -1)) / dt
    return None
