"""The crowd on the stage, and what its layout and its colours mean."""

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Glass, Label, Sketch, ball
from ...explain.staging import InstancedPart, Instances, Staging, posed_parts
from ...physics.rotation import dot
from ...shapes.shape import as_vec
from .colours import COLOURINGS

_FLOOR = -1.25  # in the radii of what stands on it


def stage(lane: LaneSample) -> Staging:
    if not lane.crowd:
        return lane.staging
    members, crowd = lane.crowd
    tints, legend = COLOURINGS[members.colouring].tints(lane, crowd)
    parts = []
    for part in posed_parts(lane.system, lane.figure, lane.limbs, crowd.state):
        count = len(members.positions)
        q, offsets = (
            np.column_stack([np.broadcast_to(row, count) for row in rows]) for rows in (part.q, part.position)
        )
        parts.append(
            InstancedPart(part.figure, q, members.positions + members.size * offsets, members.size * part.size)
        )
    instances = Instances(tuple(parts), members, tints, legend or members.legend, crowd.flipped)
    floor = _FLOOR if members.core else _FLOOR * members.size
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
