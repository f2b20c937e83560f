"""Labels on the things in a lane. They keep clear of each other, and hide behind the body and the titles."""

from collections.abc import Iterator
from math import dist, exp, hypot
from typing import NamedTuple

from imgui_bundle import imgui

from ...control.camera import Point
from ...explain.sketch import Label
from ...physics.rotation import ZERO, Vec, cross, dot, length, scale, to_body
from ...view.rect import Rect
from ...view.shot import Shot
from ..kit.painter import LABEL, Painter


def _behind_the_body(shot: Shot, point: Vec) -> bool:
    eye = shot.eye.position
    q = shot.sample.own.q
    if crowd := shot.sample.staging.crowd:
        return bool(crowd.members.core) and dot(point, eye) < 0.3
    # Most labels are nearer than the body, or well clear of the sphere round it.
    if dot(point, eye) > dot(point, point) or length(cross(point, eye)) > shot.body_size * dist(point, eye):
        return False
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


class _Placed(NamedTuple):
    overlay: str
    label: Label
    corner: Point
    width: float
    pixels: int
    goal: tuple[float, float]  # the nudge and the opacity that it should have


class Labels:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._eased: dict[tuple[int, str], tuple[float, float]] = {}  # each label's nudge and opacity

    def draw(
        self, canvas: imgui.ImDrawList, shots: list[Shot], titles: list[Rect], fades: dict[str, float], seconds: float
    ) -> None:
        before = self._eased
        self._eased = {}
        share = 1 - exp(-14 * seconds)
        for shot in shots:
            for overlay, label, (x, y), width, pixels, goal in self._placed(shot, titles):
                key = (shot.lane_index, label.text)
                was = before.get(key, goal)
                nudge = was[0] + share * (goal[0] - was[0])
                opacity = was[1] + share * (goal[1] - was[1])
                self._eased[key] = (nudge, opacity)
                if opacity * fades[overlay] > 0.03:
                    self._plated(canvas, x, y + nudge, label, width, pixels, opacity * fades[overlay])

    def _placed(self, shot: Shot, titles: list[Rect]) -> Iterator[_Placed]:
        painter = self._painter
        rect = shot.rect
        origin = shot.eye.project(ZERO) or shot.eye.center
        labels = {label.text: (name, label) for name, sketch in shot.sketches.items() for label in sketch.labels}
        size = LABEL + 4 if rect.width > painter.px(400) else 28
        taken: list[tuple[float, float, float]] = []
        for name, label in labels.values():
            anchor = shot.eye.project(label.point)
            if not anchor or not rect.holds(*anchor):
                continue
            pixels = painter.px(size if len(label.text) < 8 else 0.8 * size)
            width = painter.measure(label.text, pixels, painter.bold)[0]
            x, y = _corner(label, anchor, origin, width, pixels)
            x = max(min(x, rect.right - width - 2), rect.left + 2)
            clear = _clear_of(taken, x, x + width, y, 0.95 * pixels)
            box = Rect(x, clear, x + width, clear + pixels)
            behind = any(map(box.meets, titles)) or _behind_the_body(shot, label.point)
            if not behind:
                taken.append((x, x + width, clear))
            yield _Placed(name, label, (x, y), width, pixels, (clear - y, 0.0 if behind else 1.0))

    def _plated(
        self, canvas: imgui.ImDrawList, x: float, y: float, label: Label, width: float, pixels: int, opacity: float
    ) -> None:
        """A plate in the stage's colour keeps a label legible in front of anything, even its own colour."""
        painter = self._painter
        x = round(x)
        y = round(y)
        pad = 0.2 * pixels
        corners = (x - pad, y + 0.06 * pixels), (x + width + pad, y + 1.02 * pixels)
        canvas.add_rect_filled(*corners, painter.color("stage", 0.8 * opacity), 0.3 * pixels)
        canvas.add_text(painter.bold, pixels, (x, y), painter.color(label.role, opacity), label.text)


def _clear_of(taken: list[tuple[float, float, float]], left: float, right: float, top: float, line: float) -> float:
    """The nearest height at which a label misses the others, each given by its left, right and top."""
    in_the_way = [y for start, end, y in taken if left < end + 3 and start < right + 3]
    if all(abs(top - other) >= line for other in in_the_way):
        return top
    heights = (top, *(y + way * 1.01 * line for y in in_the_way for way in (1, -1)))
    return min((y for y in heights if all(abs(y - other) >= line for other in in_the_way)), key=lambda y: abs(y - top))
