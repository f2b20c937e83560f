"""Labels on the things in a lane. They keep clear of each other, and hide behind the body."""

from math import exp

from imgui_bundle import imgui

from ..physics.rotation import Vec, scale, to_body
from ..view.lane_view import Shot
from .ink import LABEL, Ink


def _hidden(shot: Shot, point: Vec) -> bool:
    """Whether the line of sight passes through the ellipsoid that fills the body's bounds."""
    q, (low, high) = shot.subject.state.q, shot.subject.figure.extent
    eye, end = (to_body(q, scale(place, 1 / shot.body_size)) for place in (shot.eye.position, point))
    a = b = c = 0.0
    for start, stop, least, most in zip(eye, end, low, high, strict=True):
        radius = 0.55 * (most - least) + 1e-6
        offset, step = (stop - (least + most) / 2) / radius, (start - stop) / radius
        a, b, c = a + step * step, b + offset * step, c + offset * offset
    return c > 1 and -a < b < 0 and b * b > a * (c - 1)


class Labels:
    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        self._eased: dict[tuple[int, str], tuple[float, float]] = {}  # each label's nudge and opacity

    def draw(
        self, canvas: imgui.ImDrawList, shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        before, self._eased = self._eased, {}
        for shot in shots:
            self._draw_lane(canvas, shot, fades, before, 1 - exp(-14 * seconds))

    def _draw_lane(
        self, canvas: imgui.ImDrawList, shot: Shot, fades: dict[str, float], before: dict[tuple[int, str], tuple[float, float]], share: float
    ) -> None:  # fmt: skip
        ink, rect = self._ink, shot.rect
        taken: list[tuple[float, float, float]] = []
        size = LABEL + 4 if rect.width > ink.px(400) else 28
        for name, sketch in shot.sketches.items():
            for label in sketch.labels:
                key, anchor = (shot.lane_index, label.text), shot.eye.project(label.point)
                if key in self._eased or not anchor or not rect.holds(*anchor):
                    continue
                pixels = ink.px(size if len(label.text) < 8 else 0.8 * size)
                width = ink.measure(label.text, pixels, ink.bold)[0]
                x = anchor[0] - width / 2 + label.side * (width / 2 + 0.45 * pixels)
                x = max(min(x, rect.right - width - 2), rect.left + 2)
                y = clear = anchor[1] - 0.6 * pixels
                for _ in taken:
                    for left, right, top in taken:
                        if x < right + 3 and left < x + width + 3 and abs(clear - top) < 0.85 * pixels:
                            clear = top + 0.86 * pixels * (1 if y >= top else -1)
                taken.append((x, x + width, clear))
                goal = (clear - y, 0.0 if _hidden(shot, label.point) else 1.0)
                nudge, opacity = (
                    was + share * (wanted - was)
                    for was, wanted in zip(before.get(key, goal), goal, strict=True)
                )
                self._eased[key] = (nudge, opacity)
                if (opacity := opacity * fades[name]) > 0.03:
                    self._outlined(canvas, x, y + nudge, label.text, pixels, label.role, opacity)

    def _outlined(
        self, canvas: imgui.ImDrawList, x: float, y: float, text: str, pixels: int, role: str, opacity: float
    ) -> None:
        """A dark edge keeps a label legible in front of the body."""
        ink, edge = self._ink, self._ink.px(2)
        shade = ink.color("stage", 0.7 * opacity)
        for dx, dy in ((-edge, 0), (edge, 0), (0, -edge), (0, edge)):
            canvas.add_text(ink.bold, pixels, (x + dx, y + dy), shade, text)
        canvas.add_text(ink.bold, pixels, (x, y), ink.color(role, opacity), text)
