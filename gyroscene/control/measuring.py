"""Adds, changes and removes a scene's markers and curves."""

import re
from itertools import count

from ..formats import keys
from ..formats.table import Document
from ..physics.points import BodyPoint
from ..scene.measures import marker_keys
from .player import Player


def _rows(player: Player) -> dict[str, list[Document]]:
    scene = player.scene
    return {"marker": list(map(keys.written, scene.markers)), "curve": list(map(keys.written, scene.curves))}


def _free_name(stem: str, rows: list[Document]) -> str:
    taken = {row["name"].lower() for row in rows}
    return next(name for number in count(1) if (name := f"{stem}{number}") not in taken)


def place_a_marker(player: Player, lane_index: int, point: BodyPoint) -> None:
    markers = _rows(player)["marker"]
    row = {"name": _free_name("point", markers), **marker_keys(point, player.scene.lanes[lane_index])}
    player.change({"marker": [*markers, row]})


def add_a_curve(player: Player) -> None:
    """Add a curve of the latest marker's speed, or of the rate of spin if there is no marker, and show the plot."""
    scene = player.scene
    curves = _rows(player)["curve"]
    row = {"name": _free_name("curve", curves), "formula": "hypot(wx, wy, wz)", "unit": "rad/s"}
    if scene.markers:
        name = scene.markers[-1].name.strip().lower()
        row |= {"formula": f"hypot({name}.vx, {name}.vy, {name}.vz)", "unit": "m/s"}
    player.change({"curve": [*curves, row], "plot": "curves", "show": [*scene.show, "plots"]})


def change_row(player: Player, table: str, index: int, changes: Document | None) -> None:
    """Change one marker or curve, or remove it if there are no `changes`.

    If it is renamed, the readouts and the formulas that used the old name are given the new name.
    """
    tables = _rows(player)
    rows = tables[table]
    old_name = rows[index]["name"]
    if changes:
        rows[index] = rows[index] | changes
        new_name = rows[index]["name"]
    else:
        del rows[index]
        new_name = None
    readouts = list(player.scene.readouts)
    if table == "curve":
        renamed = [new_name if name == old_name else name for name in readouts]
        readouts = [name for name in renamed if name]  # A removed curve's new name is None, so its readout goes.
    if new_name and new_name != old_name:
        # A formula names a marker before a dot, as in "tip.vx", and names a curve as a word by itself.
        lookahead = r"(?=\.)" if table == "marker" else r"(?![\w.(])"
        mention = re.compile(rf"(?<![\w.]){re.escape(old_name.strip())}{lookahead}", re.IGNORECASE)
        for curve in tables["curve"]:
            # The replacement is a function, so that a backslash in the new name is not read as an escape.
            curve["formula"] = mention.sub(lambda _: new_name.strip(), curve["formula"])
    player.change(tables | {"readouts": readouts})
