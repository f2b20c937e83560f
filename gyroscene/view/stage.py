"""All the lanes, drawn on one canvas whose texture is then shown."""

from typing import NamedTuple

from panda3d import core

from ..scene.scene import MOST_LANES
from .canvas import Canvas
from .display import Display
from .lane_view import LaneView, Look, Shot
from .marks import Tint
from .nodes import cover
from .rect import Rect
from .shadows import Shadows


class Quality(NamedTuple):
    label: str
    resolution: float
    detailed: bool  # whether a large mesh keeps all its triangles

    def pixels(self, width: float, height: float) -> tuple[int, int]:
        return max(1, round(width * self.resolution)), max(1, round(height * self.resolution))


QUALITIES = (
    Quality("Full", 1.0, True),
    Quality("High", 0.8, False),
    Quality("Medium", 0.62, False),
    Quality("Low", 0.48, False),
)


class Stage:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._shadows = Shadows(display)
        self._views = [LaneView(display.shaders, self._shadows, slot) for slot in range(MOST_LANES)]
        self._region, self._cover = cover(display.output, display.shaders["copy"])
        self._canvases: dict[Quality, Canvas] = {}
        self._window_size, self._extent = display.size, (0.0, 0.0)
        self._arranged_for: object = None

    def show(self, shots: list[Shot], look: Look, quality: Quality) -> None:
        plan = ([shot.rect for shot in shots], (*look.palette["stage"], 1.0), quality)
        if (plan, self._display.size) != self._arranged_for:
            self._arranged_for = (plan, self._display.size)
            self._arrange(*plan)
        for shot, view in zip(shots, self._views, strict=False):
            view.show(shot, look)
        bodies = [(shot.sample.figure.rough, shot.sample.own.q, shot.body_size) for shot in shots]
        self._shadows.cast(bodies if look.fades.get("floor") else [])

    def _arrange(self, rects: list[Rect], background: Tint, quality: Quality) -> None:
        whole = Rect(rects[0].left, rects[0].top, rects[-1].right, rects[-1].bottom)
        canvas, used = self._canvas_for(whole, quality), quality.pixels(whole.width, whole.height)
        canvas.buffer.set_clear_color(background)
        self._display.output.set_clear_color(background)
        self._cover.set_shader_inputs(picture=canvas.texture, share=core.Vec2(*canvas.divide(used, rects, whole)))
        self._region.set_dimensions(*whole.share_of(Rect(0, 0, *self._display.size)))

    def _canvas_for(self, whole: Rect, quality: Quality) -> Canvas:
        """A new one costs frames, so they only grow. Two are kept: the full one for pauses, and one lower."""
        before = self._extent if self._display.size == self._window_size else (0.0, 0.0)
        self._window_size = self._display.size
        self._extent = (max(before[0], whole.width), max(before[1], whole.height))
        for kept in list(self._canvases):
            superseded = kept != quality and QUALITIES[0] not in (kept, quality)
            if superseded or self._extent != before:
                self._canvases.pop(kept).discard()
        if quality not in self._canvases:
            cameras, size = [view.camera for view in self._views], quality.pixels(*self._extent)
            self._canvases[quality] = Canvas(self._display, size, cameras, smooth=quality.resolution < 1)
        for kept, canvas in self._canvases.items():
            canvas.buffer.set_active(kept == quality)
        return self._canvases[quality]
