"""Finds a place for each label. Labels keep clear of each other, and hide behind the body and other text."""

from collections.abc import Callable, Iterator
from math import hypot
from typing import NamedTuple

from ..control.camera import Point
from ..explain.sketch import Label
from ..physics.hints import is_on_a_stand
from ..physics.rotation import ZERO, Vec, dot, scale, to_body
from .rect import Rect
from .shot import Shot

_NEVER_HIDDEN = ("markers", "center-of-mass", "shared-world", "forces")
"""These overlays label a point of the body or the floor, which the speaker wants to follow even out of sight."""
_PLATE_MARGIN = 0.25  # A label's backing reaches this far beyond each end, as a fraction of the text's height.
_LINE_HEIGHT = 0.95


class PlacedLabel(NamedTuple):
    overlay: str
    label: Label
    corner: Point  # The top left corner, before the nudge.
    width: float
    pixels: int
    nudge: float  # How far the label is moved down, to clear the others.
    hidden: bool


class LabelPlacer:
    """A placer finds room for the labels of one frame. Lanes that share a picture keep clear of each other."""

    def __init__(self) -> None:
        self._taken: list[Rect] = []
        self._written: set[str] = set()  # The texts that the present picture already has.

    def place(
        self, shot: Shot, bottom: float, texts: list[Rect], measure: Callable[[str], tuple[int, float]]
    ) -> Iterator[PlacedLabel]:
        """Yield each of a shot's labels that points at something in its picture.

        Labels stay above `bottom`, and hide where they would cover one of the `texts`. `measure` returns a text's
        height and width. In a shared world only the first lane's arrows are named, since the colours are the same.
        """
        if not shot.shares_first_picture:
            self._taken = []
            self._written = set()
        rect = shot.rect
        origin = shot.eye.project(ZERO) or shot.eye.center
        # Most text is at the top, so a label below all of it needs no closer look.
        lowest_text = max((text.bottom for text in texts), default=0.0)
        # If two overlays have a label with the same text, only the last is kept.
        labels = {label.text: (name, label) for name, sketch in shot.sketches.items() for label in sketch.labels}
        for overlay, label in labels.values():
            anchor = shot.eye.project(label.point)
            if not anchor or not rect.contains(*anchor) or label.text in self._written:
                continue
            self._written.add(label.text)
            pixels, width = measure(label.text)
            margin = _PLATE_MARGIN * pixels
            x, y = _corner(label, anchor, origin, width, pixels)
            x = max(min(x, rect.right - width - margin), rect.left + margin)
            y = max(min(y, bottom - pixels), rect.top)
            box = _moved_clear_of(self._taken, Rect(x - margin, y, x + width + margin, y + _LINE_HEIGHT * pixels))
            hidden = (
                anchor[1] > bottom + pixels
                or (box.top < lowest_text and any(map(box.overlaps, texts)))
                or (overlay not in _NEVER_HIDDEN and _behind_the_body(shot, label.point))
            )
            if not hidden:
                self._taken.append(box)
            yield PlacedLabel(overlay, label, (x, y), width, pixels, box.top - y, hidden)


def _behind_the_body(shot: Shot, point: Vec) -> bool:
    """Return whether the body hides a point from the eye. The point is measured from the body's centre."""
    eye = shot.eye.position
    if crowd := shot.sample.staging.crowd:  # A crowd's core hides all but the side that faces the eye.
        return bool(crowd.members.core) and dot(point, eye) < 0.3
    # Most labels are nearer than the body, or their line of sight passes clear of the sphere round it.
    point_squared = dot(point, point)
    along = dot(point, eye)
    if along > point_squared:
        return False
    # The line of sight misses the centre by |point × eye| / |point − eye|.
    eye_squared = dot(eye, eye)
    cross_squared = point_squared * eye_squared - along**2
    sight_squared = point_squared - 2 * along + eye_squared
    miss_squared = cross_squared / max(sight_squared, 1e-12)
    if miss_squared > shot.body_size**2:
        return False
    if is_on_a_stand(shot.sample.system):  # The hull of a stand is mostly air.
        return False
    q = shot.sample.own.q
    per_body = 1 / shot.body_size
    return shot.sample.figure.hides(to_body(q, scale(point, per_body)), to_body(q, scale(eye, per_body)))


def _corner(label: Label, anchor: Point, origin: Point, width: float, height: float) -> Point:
    """Return the top left corner of a label that stands just beyond its anchor, as seen from the body's centre.

    Upright arrows tend to line up, so their labels step to one side.
    """
    x, y = anchor
    if not label.side:  # The label is centred on its anchor.
        return x - width / 2, y - height / 2
    origin_x, origin_y = origin
    distance = hypot(x - origin_x, y - origin_y) + 0.5 * height  # The extra steadies an anchor near the centre.
    outward_x = (x - origin_x) / distance
    outward_y = (y - origin_y) / distance
    uprightness = max(1 - 6 * abs(outward_x), 0)  # This falls from 1 to 0 about 10° from the vertical.
    # The weights favour a place beside the anchor over a place above or below it.
    dx = 2 * outward_x + 1.4 * label.side * uprightness
    dy = 0.6 * outward_y
    # Dividing by the larger component takes the label out to the edge of a box round its anchor.
    larger = max(abs(dx), abs(dy), 0.2)
    return (
        x - width / 2 + dx / larger * (width / 2 + 0.62 * height),
        y - height / 2 + dy / larger * 0.65 * height,
    )


def _moved_clear_of(taken: list[Rect], box: Rect) -> Rect:
    """Return the box, moved up or down by the least distance at which it meets none of the others."""
    left, _, right, _ = box
    in_its_column = [other for other in taken if left < other.right and other.left < right]
    if not (in_its_column and any(map(box.overlaps, in_its_column))):
        return box
    just_below = [other.bottom + 1 - box.top for other in in_its_column]
    just_above = [other.top - 1 - box.bottom for other in in_its_column]
    shifts = sorted(just_below + just_above, key=abs)
    moved = (box._replace(top=box.top + shift, bottom=box.bottom + shift) for shift in shifts)
    return next(candidate for candidate in moved if not any(map(candidate.overlaps, in_its_column)))
