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
    """Add the speed of the latest marker, or else the rate of spin, and show the plot."""
    scene = player.scene
    curves = _rows(player)["curve"]
    row = {"name": _free_name("curve", curves), "formula": "hypot(wx, wy, wz)", "unit": "rad/s"}
    if scene.markers:
        name = scene.markers[-1].name.strip().lower()
        row |= {"formula": f"hypot({name}.vx, {name}.vy, {name}.vz)", "unit": "m/s"}
    player.change({"curve": [*curves, row], "plot": "curves", "show": [*scene.show, "plots"]})


def change_row(player: Player, table: str, index: int, changes: Document | None) -> None:
    """Change one marker or curve, or remove it if there are no `changes`. A new name reaches all that used the old."""
    tables = _rows(player)
    old = tables[table][index]["name"]
    new = changes.get("name", old) if changes else None
    tables[table][index : index + 1] = [tables[table][index] | changes] if changes else []
    readouts = list(player.scene.readouts)
    if table == "curve":
        renamed = [new if name == old else name for name in readouts]
        readouts = [name for name in renamed if name]
    if new and new != old:
        following = r"(?=\.)" if table == "marker" else r"(?![\w.(])"
        used = re.compile(rf"(?<![\w.]){re.escape(old.strip())}{following}", re.IGNORECASE)
        for curve in tables["curve"]:
            curve["formula"] = used.sub(lambda _: new.strip(), curve["formula"])
    player.change(tables | {"readouts": readouts})
