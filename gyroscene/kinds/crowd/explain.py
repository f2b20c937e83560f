"""The crowd on the stage, and what its layout and its colours mean."""

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Glass, Label, Sketch, ball
from ...explain.staging import Staging, Throng
from ...physics.rotation import dot
from ...shapes.shape import as_vec
from .colours import COLOURINGS


def stage(lane: LaneSample) -> Staging:
    if not lane.crowd:
        return lane.staging
    members, crowd = lane.crowd
    tints, legend = COLOURINGS[members.colouring].tints(lane, crowd)
    q = np.column_stack(lane.dynamics.own(crowd.state).q)
    throng = Throng(lane.figure, members, q, tints, legend or members.legend, crowd.flipped)
    floor = lane.staging.floor if members.core else -1.25 * members.size
    return lane.staging._replace(parts=(), props=(), floor=floor, crowd=throng)


def _legend(lane: LaneSample, sketch: Sketch) -> None:
    if not (throng := lane.staging.crowd):
        return
    members = throng.members
    sketch.notes.append(throng.legend)
    sketch.labels += [Label(role, text, point, 0) for role, text, point in members.signs]
    if members.core:
        sketch.add(Glass("stage", ball(), (members.core,) * 3, 1.0))
        start = lane.dynamics.own(lane.first).omega
        if dot(start, start):
            sketch.dot("text", as_vec((1 + members.size) * members.positions[(members.spins @ start).argmax()]), 0.02)


OVERLAYS = {"legend": Overlay("Crowd's legend", "What the layout and the colours of a crowd mean.", _legend, 1.36)}
