"""The crowd on the stage, and what its layout and its colours mean."""

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Glass, Label, Sketch, ball
from ...explain.staging import InstancedPart, Instances, Staging, posed_parts
from ...physics.hints import is_on_a_stand
from ...physics.rotation import IDENTITY, dot
from ...shapes.hardware import tile
from ...shapes.shape import as_vec
from .colours import COLOURINGS

_FLOOR = -1.25  # in the radii of what stands on it


def stage(lane: LaneSample) -> Staging:
    if not lane.crowd:
        return lane.staging
    members, crowd = lane.crowd
    tints, legend = COLOURINGS[members.colouring].tints(lane, crowd)
    count = len(members.positions)
    on_tiles = members.angles is not None  # A pendulum is too thin to carry a colour, so the tile behind it does.
    posed = posed_parts(lane.system, lane.figure, lane.limbs, crowd.state)
    parts = []
    for part in posed[1:] if is_on_a_stand(lane.system) else posed:
        q, offsets = (
            np.column_stack([np.broadcast_to(row, count) for row in rows]) for rows in (part.q, part.position)
        )
        positions = members.positions + members.size * offsets
        parts.append(InstancedPart(part.figure, q, positions, members.size * part.size, not on_tiles))
    if on_tiles:
        behind = np.add(members.positions, (0.0, 0.5 * members.size, 0.0))
        parts.append(InstancedPart(tile(), np.tile(IDENTITY, (count, 1)), behind, members.size))
    instances = Instances(tuple(parts), members, tints, legend or members.legend, crowd.flipped)
    floor = _FLOOR - 0.1 if on_tiles else _FLOOR if members.core else _FLOOR * members.size
    return lane.staging._replace(parts=(), props=(), floor=floor, travel=None, crowd=instances)


def _legend(lane: LaneSample, sketch: Sketch) -> None:
    if not (instances := lane.staging.crowd):
        return
    members = instances.members
    sketch.notes.append(instances.legend)
    sketch.labels += [Label(role, text, point, 0) for role, text, point in members.signs]
    if members.core:
        sketch.add(Glass("stage", ball(), (members.core,) * 3, 1.0))
        start = lane.system.own(lane.first).omega
        if dot(start, start):
            sketch.dot("text", as_vec((1 + members.size) * members.positions[(members.spins @ start).argmax()]), 0.02)


OVERLAYS = {"legend": Overlay("Crowd's legend", "What the layout and the colours of a crowd mean.", _legend, 1.36)}
