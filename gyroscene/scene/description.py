"""Drops a scene's description when an edit changes what is simulated, since the description may no longer be true."""

from dataclasses import replace

from .scene import Scene
from .setup import LaneSetup, Setup


def with_valid_description(edited: Scene, before: Scene) -> Scene:
    """Return the edited scene with no description, unless it simulates what the description was written for.

    The scene remembers its original, so the description returns if the edits are undone.
    """
    original = before.original or before
    if _simulate_alike(edited.setup, original.setup):
        return replace(edited, description=original.description, original=None)
    return replace(edited, description="", original=original)


def _simulate_alike(one: Setup, other: Setup) -> bool:
    return one.rate == other.rate and list(map(_motion_inputs, one.lanes)) == list(map(_motion_inputs, other.lanes))


def _motion_inputs(lane: LaneSetup) -> tuple[object, ...]:
    """Return all that decides a lane's motion. That leaves out its name, its title and where its tables are written."""
    spec = lane.spec
    source = (spec.reference, spec.substeps, spec.rate, spec.frame, spec.log_units, spec.since, spec.until)
    torques = (lane.tables.torque or (), lane.tables.pulse or ())
    kinds = {kind.name: lane.tables[kind.name] for kind in lane.kinds}
    return (source, lane.body, lane.start, torques, kinds)
