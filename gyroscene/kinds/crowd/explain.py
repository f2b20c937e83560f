"""This module puts the crowd on the stage, and says what its layout and its colours mean."""

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Glass, Label, Sketch, ball
from ...explain.staging import InstancedPart, Instances, Members, Staging, posed_parts
from ...physics.hints import is_on_a_stand
from ...physics.rotation import IDENTITY, dot
from ...shapes.hardware import tile
from ...shapes.mass import Floats
from ...shapes.shape import as_vec
from .colours import COLOURINGS

_FLOOR = -1.25  # The floor's height, in radii of whatever stands on it.


def stage(lane: LaneSample) -> Staging:
    """Replace the lane's single body with its crowd."""
    if not lane.crowd:
        return lane.staging
    members, crowd = lane.crowd
    tints, legend = COLOURINGS[members.colouring].tints(lane, crowd)
    count = len(members.positions)
    # Only the "angles" layout, which is a wall of mechanisms, has `angles`.
    on_tiles = members.angles is not None  # A pendulum is too thin to carry a colour, so the tile behind it does.
    posed = posed_parts(lane.system, lane.figure, lane.limbs, crowd.state)
    parts = []
    for part in posed[1:] if is_on_a_stand(lane.system) else posed:
        q = _row_for_each_member(part.q, count)
        offsets = _row_for_each_member(part.position, count)
        positions = members.positions + members.size * offsets
        parts.append(InstancedPart(part.figure, q, positions, members.size * part.size, not on_tiles))
    if on_tiles:
        behind = np.add(members.positions, (0.0, 0.5 * members.size, 0.0))
        parts.append(InstancedPart(tile(), np.tile(IDENTITY, (count, 1)), behind, members.size))
    instances = Instances(tuple(parts), members, tints, legend or members.legend, crowd.flipped)
    return lane.staging._replace(parts=(), props=(), floor=_floor_under(members), travel=None, crowd=instances)


def _row_for_each_member(components: tuple[float, ...], count: int) -> Floats:
    """Stack components as columns. Each component is an array, or a number that all the members share."""
    return np.column_stack([np.broadcast_to(component, count) for component in components])


def _floor_under(members: Members) -> float:
    if members.angles is not None:  # The members hang on a wall of tiles.
        return _FLOOR - 0.1
    if members.core:  # The members cover a sphere that is as large as a single body.
        return _FLOOR
    return _FLOOR * members.size


def _draw_legend(lane: LaneSample, sketch: Sketch) -> None:
    """Draw a crowd's legend and signs. On a sphere, also draw the core, and a dot that marks the lane's own spin."""
    if not (instances := lane.staging.crowd):
        return
    members = instances.members
    sketch.notes.append(instances.legend)
    sketch.labels += [Label(role, text, point, side=0) for role, text, point in members.signs]
    if members.core:
        sketch.add(Glass("stage", ball(), size=(members.core,) * 3, opacity=1.0))
        start = lane.system.own(lane.first).omega
        if dot(start, start):  # A body at rest has no spin to mark.
            nearest = (members.spins @ start).argmax()  # This member's spin is the most like the lane's own.
            sketch.dot("text", as_vec((1 + members.size) * members.positions[nearest]), radius=0.02)


OVERLAYS = {"legend": Overlay("Crowd's legend", "What the layout and the colours of a crowd mean.", _draw_legend, 1.36)}
