"""Draws the labels on the things in a lane, and eases the labels into their places."""

from functools import partial
from math import exp

from imgui_bundle import imgui

from ...explain.sketch import Label
from ...view.label_places import LabelPlacer
from ...view.rect import Rect
from ...view.shot import Shot
from ..kit.layout import Layout
from ..kit.painter import LABEL, Painter

_EASING_RATE = 14  # The rate at which a label closes on its goal, in 1/s.
_FAINTEST = 0.03  # A label that is less opaque than this is not drawn.


class Labels:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._eased: dict[tuple[int, str], tuple[float, float]] = {}  # Each label's nudge and opacity.

    def draw(
        self,
        canvas: imgui.ImDrawList,
        layout: Layout,
        shots: list[Shot],
        texts: list[Rect],
        fades: dict[str, float],
        seconds: float,
    ) -> None:
        """Draw every shot's labels, easing each toward its place and opacity over `seconds` of real time.

        `texts` are the areas that labels must not cover, and `fades` says how far each overlay has eased in.
        """
        before = self._eased
        self._eased = {}
        fraction = 1 - exp(-_EASING_RATE * seconds)
        placer = LabelPlacer()
        for shot, lane in zip(shots, layout.lanes, strict=True):
            size = LABEL + 4 if shot.rect.width > self._painter.px(400) else 28
            placed = placer.place(shot, lane.room.bottom, texts, partial(self._measure, size))
            for overlay, label, (x, y), width, pixels, clearance, hidden in placed:
                goal_opacity = 0.0 if hidden else 1.0
                key = (shot.lane_index, label.text)
                nudge, opacity = before.get(key, (clearance, goal_opacity))
                nudge += fraction * (clearance - nudge)
                opacity += fraction * (goal_opacity - opacity)
                self._eased[key] = (nudge, opacity)
                if opacity * fades[overlay] > _FAINTEST:
                    self._draw_on_a_plate(canvas, x, y + nudge, label, width, pixels, opacity * fades[overlay])

    def _measure(self, size: float, text: str) -> tuple[int, float]:
        pixels = self._painter.px(size if len(text) < 8 else 0.8 * size)
        return pixels, self._painter.measure(text, pixels, self._painter.bold)[0]

    def _draw_on_a_plate(
        self, canvas: imgui.ImDrawList, x: float, y: float, label: Label, width: float, pixels: int, opacity: float
    ) -> None:
        """Draw a label on a plate in the stage's colour, which keeps the label legible in front of anything."""
        painter = self._painter
        x = round(x)
        y = round(y)
        pad = 0.2 * pixels
        corners = (x - pad, y + 0.06 * pixels), (x + width + pad, y + 1.02 * pixels)
        canvas.add_rect_filled(*corners, painter.color("stage", 0.8 * opacity), 0.3 * pixels)
        canvas.add_text(painter.bold, pixels, (x, y), painter.color(label.role, opacity), label.text)
