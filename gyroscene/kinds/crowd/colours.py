"""A crowd's members can be coloured by first flip, by energy, or by angle from the lane's own body."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...explain.sample import LaneSample
from ...physics.crowd import Crowd
from ...physics.measurements import energy
from ...physics.watching import watched
from ...shapes.mass import Floats
from ...shapes.material import to_linear

_RAMP_STEPS = 1025
_NOT_FLIPPED = to_linear(np.array([0.45, 0.48, 0.54]))
_OPACITY = 0.93  # The body's own paint shows through a little, so that it is still seen to turn.
_ENERGY_SPAN = 0.1


class Colouring(NamedTuple):
    label: str
    tip: str
    tints: Callable[[LaneSample, Crowd], tuple[Floats, str]]  # This returns each member's tint, and the legend.


def _ramp(colours: Floats) -> Floats:
    """Return a table of tints that runs evenly through these colours."""
    stops = np.linspace(0, 1, len(colours))
    fractions = np.linspace(0, 1, _RAMP_STEPS)
    channels = [np.interp(fractions, stops, channel) for channel in to_linear(colours).T]
    return np.column_stack([*channels, np.full(_RAMP_STEPS, _OPACITY)])


_SEQUENTIAL = _ramp(np.array([(0.23, 0.36, 0.92), (0.78, 0.27, 0.72), (0.99, 0.5, 0.3), (1.0, 0.92, 0.35)]))
_DIVERGING = _ramp(np.array([(0.15, 0.45, 1.0), (0.9, 0.9, 0.9), (1.0, 0.3, 0.12)]))


def _tints_at(ramp: Floats, fractions: Floats) -> Floats:
    """Return the tint at each of these fractions of a ramp. NaN gives the ramp's first tint."""
    within = np.fmin(np.fmax(fractions, 0.0), 1.0)
    rows = (within * (_RAMP_STEPS - 1) + 0.5).astype(int)
    return np.asarray(ramp.take(rows, axis=0))


def _own_paint(_: LaneSample, crowd: Crowd) -> tuple[Floats, str]:
    return np.zeros((len(crowd.sides), 4)), ""


def _by_first_flip(_: LaneSample, crowd: Crowd) -> tuple[Floats, str]:
    flipped = np.isfinite(crowd.first_flips)
    times = crowd.first_flips[flipped]
    first, last = (times.min(), times.max()) if len(times) else (0.0, 0.0)
    tints = _tints_at(_SEQUENTIAL, (crowd.first_flips - first) / max(last - first, 1e-9))
    tints[~flipped, :3] = _NOT_FLIPPED
    legend = f"First flip: blue {first:.2g} s, yellow {last:.2g} s, grey none." if len(times) else "Grey: no flip."
    return tints, legend


def _by_energy(lane: LaneSample, crowd: Crowd) -> tuple[Floats, str]:
    change = (energy(lane.system, crowd.state) - crowd.energies) / np.maximum(np.abs(crowd.energies), 1e-150)
    legend = f"Energy: blue −{_ENERGY_SPAN:.0%}, white kept, red +{_ENERGY_SPAN:.0%}."
    return _tints_at(_DIVERGING, 0.5 + 0.5 * change / _ENERGY_SPAN), legend


def _by_angle_apart(lane: LaneSample, crowd: Crowd) -> tuple[Floats, str]:
    members = np.broadcast_arrays(*watched(lane.system, crowd.state).q)
    cosines = np.minimum(np.abs(np.array(lane.watched.q) @ np.array(members)), 1)
    legend = "Angle from the un-nudged body: blue 0°, yellow 180°."
    return _tints_at(_SEQUENTIAL, np.arccos(cosines) / (np.pi / 2)), legend


COLOURINGS = {
    "own": Colouring("Its own paint", "Each member keeps the body's own colours.", _own_paint),
    "first-flip": Colouring("First flip", "Colour each member by the time of its first flip.", _by_first_flip),
    "energy": Colouring(
        "Energy", "Colour each member by its change in energy. With no torque, that is its error.", _by_energy
    ),
    "apart": Colouring(
        "Apart", "Colour each member by how far it has turned from the lane's own body.", _by_angle_apart
    ),
}
