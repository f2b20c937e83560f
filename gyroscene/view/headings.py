"""Writes the text that describes each lane, for the window and for a web page."""

from collections.abc import Sequence
from math import isfinite

import numpy as np

from ..explain.blocks import format_number
from ..explain.sample import LaneSample
from ..kinds import KINDS
from ..physics.hints import flip_axis, free_hinges
from ..physics.rotation import Vec
from ..scene.setup import LaneSetup
from ..simulation.lane import Lane

_RENDITIONS = "Our renditions of each rotation step: no default damping, speed cap or joint solver."
_NO_TRUTH = "On the ground our own Euler is a model too, so a difference from it need not be an error."
_KIND_NAMES = {kind.name for kind in KINDS}  # A lane that has a title need not list these tables as its own.


def footnote(lanes: list[LaneSetup]) -> str:
    """Return the caveat to show under these lanes, which is empty if they need none."""
    if any(lane.spec.model.live and lane.system.ground for lane in lanes):
        return _NO_TRUTH
    return _RENDITIONS if any(lane.spec.model.engine for lane in lanes) else ""


def _format_vector(vector: Vec) -> str:
    return f"({', '.join(f'{part:.6g}' for part in vector)})".replace("-", "−")


def tagline(lane: Lane, rate: float) -> str:
    """Name a lane's model, the limits of its engine that it has met, and whatever sets it apart from other lanes."""
    spec = lane.spec
    body = lane.setup.body
    start = lane.setup.start_table
    if spec.model.live:
        parts = spec.model.live.tagline(lane.system)
    elif spec.model.engine or not spec.title:
        parts = [spec.model.tagline]
    else:  # The lane's own title has taken the place of the model's in the heading.
        parts = [spec.model.title]
    dt = lane.setup.step_length(rate)
    parts += spec.model.limits.notes(lane.system, lane.record.baseline.state.omega, lane.state.omega, dt)
    if spec.body and not spec.title:
        parts.append(body.shape.title if body.shape else f"I = {_format_vector(body.inertia)}")
    if omega := spec.omega or (spec.start and start.omega):
        units = "" if start.unit == 1 else f" {start.units}"
        parts.append(f"ω = {_format_vector(omega)}{units}")
    elif spec.start:
        parts.append("own start")
    parts += [
        f"own {name}"
        for name in spec.given
        if name not in ("body", "start") and not (spec.title and name in _KIND_NAMES)
    ]
    if spec.rate:
        parts.append(f"{spec.rate:g} Hz")
    elif spec.substeps > 1:
        parts.append(f"{spec.substeps} × {rate:g} Hz")
    if body.overridden:
        parts.append("moments overridden")
    return " · ".join(parts)


def flip_count(lane: Lane, sample: LaneSample) -> tuple[int, str]:
    """Return the number of flips in a lane, and the text that reports it."""
    # A crowd of mechanisms has no flip axis. Each member flips when one of its limbs swings over the top.
    can_turn_over = sample.staging.crowd and free_hinges(sample.system)
    if not can_turn_over and (flip_axis(sample.system) is None or not sample.staging.shows_flips):
        return 0, ""
    if crowd := sample.staging.crowd:
        return crowd.flipped, f"{crowd.flipped:,} of {len(crowd.tints):,} flipped"
    total = lane.record.flips.total
    return total, "1 flip" if total == 1 else f"{total} flips"


def readings(sample: LaneSample, names: Sequence[str]) -> list[tuple[str, str, str]]:
    """Return the name, the present value and the unit of each of these curves that the lane has."""
    curves = [curve for name in names for curve in sample.measures.curves if curve.name == name]
    columns = sample.history(sample.time) if curves else {}
    values = (float(np.ravel(columns[curve.name])[-1]) for curve in curves)
    return [
        (curve.name, format_number(value) if isfinite(value) else "–", curve.unit)
        for curve, value in zip(curves, values, strict=True)
    ]
