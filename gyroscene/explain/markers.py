"""This overlay draws each marker as a named dot, with its path and its arrows."""

from typing import Any

import numpy as np

from ..physics.rotation import ZERO, Vec, add, length, to_body
from ..shapes.mass import Floats
from ..shapes.parts import rotation_matrix
from ..shapes.shape import as_vec
from .measures import Columns, Marker
from .sample import LaneSample
from .sketch import Arrow, Curve, Label, Sketch

MARKER_ROLES = ("nutation", "precession", "spin", "coupling")
_ARROW_LENGTH = 0.6  # The full length of an arrow, in body radii.
_MOST_LETTERS = 20
_LONG_PATH = 200  # A path of more points than this fades at its old end.
_SHORTEST_STEP = 1e-6  # Readings that are fewer seconds apart than this give no acceleration.


def draw(lane: LaneSample, sketch: Sketch) -> None:
    if not lane.measures.markers:
        return
    columns = lane.history(lane.time - lane.span / 2)
    for index, marker in enumerate(lane.measures.markers):
        _draw_marker(lane, sketch, marker, columns, MARKER_ROLES[index % len(MARKER_ROLES)])


def _draw_marker(lane: LaneSample, sketch: Sketch, marker: Marker, columns: Columns, role: str) -> None:
    """Draw a marker's dot and name, with whichever of its path, velocity and acceleration it asks for.

    `columns` holds the recent history of the lane, whose last row is the present.
    """
    # A marker's six columns are its position and then its velocity.
    positions, velocities = np.hsplit(np.column_stack([columns[name] for name in marker.columns]), 2)
    if lane.rides_the_stand:
        positions, velocities = _relative_to_the_stand(lane, columns, positions, velocities)
    points = (positions - (lane.state.position or ZERO)) / lane.figure.radius
    here = as_vec(points[-1])
    sketch.dot(role, here, radius=0.05)
    sketch.labels.append(Label(role, marker.name[:_MOST_LETTERS], here, side=-1))
    if "path" in marker.show:
        is_long = len(points) > _LONG_PATH
        opacity = np.minimum(np.linspace(0, 3, len(points)), 1) if is_long else 1.0  # The oldest third fades.
        sketch.add(Curve(role, points, thickness=0.9, opacity=opacity))
    if "velocity" in marker.show:
        _draw_arrow(sketch, role, here, as_vec(velocities[-1]), lane.scales.speed)
    steps = np.diff(columns["t"])
    if "acceleration" in marker.show and (usable := steps > _SHORTEST_STEP).any():
        accelerations = np.diff(velocities, axis=0)[usable] / steps[usable, None]
        # The scale ignores the largest values, because a strike's acceleration is far beyond the rest.
        typical = float(np.quantile(np.linalg.norm(accelerations, axis=1), 0.95))
        _draw_arrow(sketch, "torque", here, as_vec(accelerations[-1]), typical)


def _draw_arrow(sketch: Sketch, role: str, base: Vec, vector: Vec, full_scale: float) -> None:
    """Draw a vector, unless it is too short to show a direction. `full_scale` gives a full-length arrow."""
    full_scale = max(full_scale, length(vector))
    if length(vector) > max(0.05 * full_scale, 1e-9):
        sketch.add(Arrow(role, add(base, vector, _ARROW_LENGTH / full_scale), thickness=0.9, base=base))


def _relative_to_the_stand(
    lane: LaneSample, columns: Columns, positions: Floats, velocities: Floats
) -> tuple[Floats, Floats]:
    """Return a path and its velocities relative to the turning stand, rotated to where the stand is now."""
    past_q: Any = tuple(columns[name] for name in ("qw", "qx", "qy", "qz"))
    relative = velocities - np.cross(lane.state.world_omega, positions)
    to_now = rotation_matrix(lane.state.q).T
    in_stand_axes: Any = (to_body(past_q, tuple(rows.T)) for rows in (positions, relative))
    positions_now, velocities_now = (np.column_stack(rows) @ to_now for rows in in_stand_axes)
    return positions_now, velocities_now
