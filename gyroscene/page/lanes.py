"""Lays out the lanes of a page, and gathers the words that are written on each."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np

from ..explain.sample import LaneSample
from ..scene.scene import Scene
from ..shapes.shape import as_vec
from ..simulation.lane import Lane
from ..view.axes import LANE_ROLES
from ..view.framing import whole_flight
from ..view.headings import flip_count, readings, tagline
from ..view.label_places import LabelPlacer
from ..view.rect import Rect
from ..view.shot import Shot

_MOST_IN_A_ROW = 3
_LEAST_RACERS = 3
_CLOSE_UP = 0.35  # The fraction of the whole course that a small lane shows.

# These sizes are in CSS pixels.
_HEADING = 30
_NOTE = 36
_BOTTOM_MARGIN = 6  # The space below a lane that has no note.
_LABEL = 16
_LONG_LABEL = 12
_SMALL_ROOM = 200


def lane_rects(stage: Rect, count: int, has_notes: bool, side_by_side: bool) -> list[tuple[Rect, Rect]]:
    """Return each lane's picture and its room, in the grid that gives the largest bodies.

    A lane's room is the part of its picture that is clear of words, and `has_notes` leaves space below it for a note.
    `side_by_side` keeps two or three lanes in one row, as the window does.
    """
    grids = [(columns, count // columns) for columns in range(1, count + 1) if count % columns == 0]
    if side_by_side and count <= _MOST_IN_A_ROW:
        grids = [(count, 1)]

    def body_size(grid: tuple[int, int]) -> float:
        columns, rows = grid
        return min(stage.width / columns, stage.height / rows - _HEADING)

    columns, rows = max(grids, key=body_size)
    footer = _NOTE if has_notes else _BOTTOM_MARGIN
    rects = []
    for index in range(count):
        row, column = divmod(index, columns)
        left, right = (ceil(stage.width * edge / columns) for edge in (column, column + 1))
        top, bottom = (ceil(stage.height * edge / rows) for edge in (row, row + 1))
        rects.append((Rect(left, top, right, bottom), Rect(left, top + _HEADING, right, bottom - footer)))
    return rects


def with_course_cropped(samples: list[LaneSample], room: Rect, period: float | None) -> list[LaneSample]:
    """Return the samples, with their course cut down to the stretch round the bodies if the lanes are small.

    On a phone, the whole course of a race makes specks of its bodies. Every lane shows the same stretch, so that the
    leader is still seen to lead.
    """
    travels = [travel for sample in samples if (travel := sample.staging.travel)]
    is_a_race = len(travels) == len(samples) >= _LEAST_RACERS
    if not is_a_race or min(room.width, room.height) > _SMALL_ROOM or not (course := whole_flight(samples, period)):
        return samples
    # Box the bodies, and then pad the box to at least `_CLOSE_UP` of the course along each axis.
    course_low, course_high = course
    low = np.min([np.subtract(travel.position, travel.radius) for travel in travels], axis=0)
    high = np.max([np.add(travel.position, travel.radius) for travel in travels], axis=0)
    margin = np.maximum(_CLOSE_UP * np.subtract(course_high, course_low) - (high - low), 0) / 2
    stretch = (as_vec(low - margin), as_vec(high + margin))
    return [
        sample._replace(staging=sample.staging._replace(travel=travel._replace(bounds=stretch, bounds_until=None)))
        for sample, travel in zip(samples, travels, strict=True)
    ]


def _estimate_label_size(text: str) -> tuple[int, float]:
    """Return a label's font size and its width, in pixels. The width is a guess, as the browser chooses the font."""
    pixels = _LABEL if len(text) < 8 else _LONG_LABEL
    return pixels, pixels * (0.4 + 0.56 * len(text))


def shared_lane_rects(stage: Rect, count: int) -> list[tuple[Rect, Rect]]:
    """Return the same picture and room for each of the lanes that share a world."""
    return [(stage, stage._replace(top=stage.top + 1.5 * _HEADING))] * count


def lane_words(
    lanes: Sequence[Lane], shots: list[Shot], scene: Scene, shared: bool, headings: bool
) -> Iterator[dict[str, Any]]:
    """Yield each lane's words. When the lanes share a world, their words stand in columns, in each lane's colour."""
    placer = LabelPlacer()
    for index, (lane, shot) in enumerate(zip(lanes, shots, strict=True)):
        words = _words(lane, shot, scene.setup.rate, placer)
        if not headings:
            words |= dict.fromkeys(("title", "tagline", "flips"), "")
        width = shot.rect.width / len(shots)
        column = shot.rect._replace(left=index * width, right=(index + 1) * width) if shared else shot.rect
        readouts = [f"{name} = {value} {unit}".strip() for name, value, unit in readings(shot.sample, scene.readouts)]
        yield words | {"column": column, "role": LANE_ROLES[index] if shared else None, "readouts": readouts}


def _words(lane: Lane, shot: Shot, rate: float, placer: LabelPlacer) -> dict[str, Any]:
    """Return the text that is written on a lane, with each label's place in CSS pixels."""
    notes = [*lane.setup.warnings, *(note for sketch in shot.sketches.values() for note in sketch.notes)]
    if lane.stop:
        notes.append(f"Stopped at {lane.stop.time:.4g} s: {lane.stop.reason}")
    total, flips = flip_count(lane, shot.sample)
    if total and not lane.crowd:
        when = "at" if total == 1 else "last at"
        flips += f", {when} {lane.record.flips.times[-1]:.2f} s"
    placed = placer.place(shot, shot.rect.bottom, texts=[], measure=_estimate_label_size)
    return {
        "title": lane.spec.heading,
        "tagline": tagline(lane, rate),
        "flips": flips,
        "notes": notes,
        "labels": [
            {
                "text": placed_label.label.text,
                "role": placed_label.label.role,
                "x": placed_label.corner[0],
                "y": placed_label.corner[1] + placed_label.nudge,
                "size": placed_label.pixels,
            }
            for placed_label in placed
            if not placed_label.hidden
        ],
    }
