"""Where each lane stands in a page, and the words on it."""

from math import ceil
from typing import Any

from ..simulation.lane import Lane
from ..view.headings import flip_count, tagline
from ..view.label_places import placed_labels
from ..view.rect import Rect
from ..view.shot import Shot

# in CSS pixels
_HEADING = 30
_NOTE = 36
_LABEL = 16
_LONG_LABEL = 12


def places_in(stage: Rect, count: int, noted: bool) -> list[tuple[Rect, Rect]]:
    """Each lane's picture and its room, in the grid that gives the largest bodies. `noted` leaves room for a note."""
    grids = ((columns, count // columns) for columns in range(1, count + 1) if count % columns == 0)
    columns, rows = max(grids, key=lambda grid: min(stage.width / grid[0], stage.height / grid[1] - _HEADING))
    footing = _NOTE if noted else 6
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        left, right = (ceil(stage.width * edge / columns) for edge in (column, column + 1))
        top, bottom = (ceil(stage.height * edge / rows) for edge in (row, row + 1))
        places.append((Rect(left, top, right, bottom), Rect(left, top + _HEADING, right, bottom - footing)))
    return places


def _measured(text: str) -> tuple[int, float]:
    """About, since the browser chooses the font."""
    pixels = _LABEL if len(text) < 8 else _LONG_LABEL
    return pixels, pixels * (0.4 + 0.56 * len(text))


def described(lane: Lane, shot: Shot, rate: float) -> dict[str, Any]:
    notes = [note for sketch in shot.sketches.values() for note in sketch.notes]
    if lane.stop:
        notes.append(f"Stopped at {lane.stop.time:.4g} s: {lane.stop.reason}")
    total, flips = flip_count(lane, shot.sample)
    if total and not lane.crowd:
        flips += f"{', at' if total == 1 else ', last at'} {lane.record.flips.times[-1]:.2f} s"
    placed = placed_labels(shot, shot.rect.bottom, [], _measured)
    return {
        "title": lane.spec.heading,
        "tagline": tagline(lane, rate),
        "flips": flips,
        "notes": notes,
        "labels": [
            {
                "text": one.label.text,
                "role": one.label.role,
                "x": one.corner[0],
                "y": one.corner[1] + one.nudge,
                "size": one.pixels,
            }
            for one in placed
            if not one.hidden
        ],
    }
