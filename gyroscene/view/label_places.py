"""Where labels go. They keep clear of each other, and hide behind the body and other text."""

from collections.abc import Callable, Iterator
from math import dist, hypot
from typing import NamedTuple

from ..control.camera import Point
from ..explain.sketch import Label
from ..physics.hints import is_on_a_stand
from ..physics.rotation import ZERO, Vec, cross, dot, length, scale, to_body
from .rect import Rect
from .shot import Shot

_NEVER_HIDDEN = ("markers", "center-of-mass", "shared-world", "forces")
"""These overlays label a point of the body or the floor, which the speaker wants to follow even out of sight."""


class PlacedLabel(NamedTuple):
    overlay: str
    label: Label
    corner: Point
    width: float
    pixels: int
    nudge: float  # downwards, to clear the others
    hidden: bool


def placed_labels(
    shot: Shot,
    bottom: float,
    texts: list[Rect],
    measure: Callable[[str], tuple[int, float]],
    taken: list[tuple[float, float, float]] | None = None,
) -> Iterator[PlacedLabel]:
    """Below `bottom` are the scores, plots and caption. `measure` gives a text's height and width.

    Each label is added to `taken`, as its left, right and top, so that lanes in one world keep clear of each other.
    """
    rect = shot.rect
    origin = shot.eye.project(ZERO) or shot.eye.center
    labels = {label.text: (name, label) for name, sketch in shot.sketches.items() for label in sketch.labels}
    taken = [] if taken is None else taken
    for name, label in labels.values():
        anchor = shot.eye.project(label.point)
        if not anchor or not rect.holds(*anchor):
            continue
        pixels, width = measure(label.text)
        x, y = _corner(label, anchor, origin, width, pixels)
        x = max(min(x, rect.right - width - 2), rect.left + 2)
        y = max(min(y, bottom - pixels), rect.top)
        clear = _clear_of(taken, x, x + width, y, 0.95 * pixels)
        box = Rect(x, clear, x + width, clear + pixels)
        hidden = (
            anchor[1] > bottom + pixels
            or any(map(box.meets, texts))
            or (name not in _NEVER_HIDDEN and _behind_the_body(shot, label.point))
        )
        if not hidden:
            taken.append((x, x + width, clear))
        yield PlacedLabel(name, label, (x, y), width, pixels, clear - y, hidden)


def _behind_the_body(shot: Shot, point: Vec) -> bool:
    eye = shot.eye.position
    if crowd := shot.sample.staging.crowd:
        return bool(crowd.members.core) and dot(point, eye) < 0.3
    if is_on_a_stand(shot.sample.system):  # The hull of a stand is mostly air.
        return False
    # Most labels are nearer than the body, or well clear of the sphere round it.
    if dot(point, eye) > dot(point, point) or length(cross(point, eye)) > shot.body_size * dist(point, eye):
        return False
    q = shot.sample.own.q
    return shot.sample.figure.hides(*(to_body(q, scale(place, 1 / shot.body_size)) for place in (point, eye)))


def _corner(label: Label, anchor: Point, origin: Point, width: float, height: float) -> Point:
    """Just beyond the point. Upright arrows tend to line up, so their labels step to one side."""
    dx, dy = anchor[0] - origin[0], anchor[1] - origin[1]
    reach = hypot(dx, dy) + 0.5 * height
    dx, dy = dx / reach, dy / reach
    dx, dy = 2 * dx + 1.4 * label.side * max(1 - 6 * abs(dx), 0), 0.6 * dy
    reach = max(abs(dx), abs(dy), 0.2) if label.side else float("inf")
    return (
        anchor[0] - width / 2 + dx / reach * (width / 2 + 0.62 * height),
        anchor[1] - height / 2 + dy / reach * 0.65 * height,
    )


def _clear_of(taken: list[tuple[float, float, float]], left: float, right: float, top: float, line: float) -> float:
    """Return the nearest height at which a label misses the others, each given by its left, right and top."""
    in_the_way = [y for start, end, y in taken if left < end + 3 and start < right + 3]
    if all(abs(top - other) >= line for other in in_the_way):
        return top
    heights = (top, *(y + way * 1.01 * line for y in in_the_way for way in (1, -1)))
    return min((y for y in heights if all(abs(y - other) >= line for other in in_the_way)), key=lambda y: abs(y - top))
