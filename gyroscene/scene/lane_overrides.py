"""Applies a slide's `set` to lanes that override the scene, with their own copy of a table or their own `omega`.

If every lane overrides what is set, the change goes to each lane, since it would otherwise do nothing. If only some
do, they are the comparison that the scene was built for, so they keep their values and the slide gets a warning.
"""

from ..formats import keys
from ..formats.errors import listed
from ..formats.table import Document
from .setup import Setup
from .tables import LaneTable, Tables

_TABLES = keys.keys_of(Tables)


def tables_only_in_lanes(setup: Setup) -> set[str]:
    """Return the names of the tables that every lane has for itself, and that the scene does not have."""
    return {name for name in _tables_in_every_lane(setup) if setup[name] is None}


def _tables_in_every_lane(setup: Setup) -> set[str]:
    return {name for name in _TABLES if all(name in lane.spec.given for lane in setup.lanes)}


def _replaces_the_lanes(changes: Document) -> bool:
    return "lane" in changes or "models" in changes


def _sets_the_spin(changes: Document) -> bool:
    start = changes.get("start")
    return isinstance(start, dict) and bool(keys.tidied(start).keys() & {"omega", "rates"})


def _every_lane_overrides_the_spin(setup: Setup, changes: Document) -> bool:
    """Return whether these changes set a spin that no lane takes from the scene."""
    return _sets_the_spin(changes) and all(lane.spec.omega or lane.spec.start for lane in setup.lanes)


def routed_to_lanes(setup: Setup, changes: Document) -> Document:
    """Return the changes, with each one that every lane overrides also made in each lane."""
    changes = keys.tidied(changes)
    routed = _tables_in_every_lane(setup) & changes.keys()
    every_spin = _every_lane_overrides_the_spin(setup, changes)
    if _replaces_the_lanes(changes) or not (routed or every_spin):
        return changes
    lanes = []
    for lane in setup.lanes:
        lane_changes = {name: changes[name] for name in routed}
        if every_spin:
            # None removes the lane's own `omega`, which would hide the new spin.
            lane_changes["omega"] = None
        if every_spin and lane.spec.start:
            lane_changes["start"] = changes["start"]
        lanes.append(keys.merged(keys.keys_of(LaneTable), keys.written(lane.spec), lane_changes))
    # A table that the scene does not have is changed only in the lanes.
    absent = tables_only_in_lanes(setup)
    return {name: value for name, value in changes.items() if name not in absent} | {"lane": lanes}


def override_warnings(setup: Setup, changes: Document) -> dict[str, str]:
    """Return a warning for each of these changes that some lanes override, by the key that was changed."""
    changes = keys.tidied(changes)
    if _replaces_the_lanes(changes):
        return {}
    shared = [name for name in _TABLES if name in changes and name not in _tables_in_every_lane(setup)]
    # For each changed table, `owners` names the lanes that have their own copy, which the change does not reach.
    owners = {name: [lane.spec.name for lane in setup.lanes if name in lane.spec.given] for name in shared}
    if _every_lane_overrides_the_spin(setup, changes):
        owners.pop("start", None)  # `routed_to_lanes` gives this start to every lane, so none is left out.
    elif _sets_the_spin(changes):
        owners["start.omega"] = [lane.spec.name for lane in setup.lanes if lane.spec.omega]
    return {
        key: f"these lanes have their own {key}, and keep it: {listed(names)}. To change them too, give set.lane."
        for key, names in owners.items()
        if names
    }
