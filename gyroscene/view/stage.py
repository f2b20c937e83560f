"""Draws all the lanes on one canvas."""

from ..scene.scene import MOST_LANES
from .bounds import EVERYWHERE
from .canvas import Canvas
from .display import Display
from .lane_view import LaneView
from .quality import Quality
from .rect import Rect
from .shot import RenderSettings, Shot


class Stage:
    """The stage is the 3D picture. It has a view for each lane, and a canvas for each quality in use."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._views = [LaneView(display) for _ in range(MOST_LANES)]
        self._canvases: dict[Quality, Canvas] = {}
        self._window_size = display.size
        self._extent = (0.0, 0.0)
        self._arranged_for: object = None

    def show(self, shots: list[Shot], settings: RenderSettings) -> None:
        """Prepare every lane's view, and the canvas, to draw these shots in the next frame."""
        if not shots:
            self._deactivate(settings)
            return
        rects = [shot.rect for shot in shots]
        pictures = [shot for shot in shots if not shot.shares_first_picture]
        whole = rects[0]._replace(right=rects[-1].right, bottom=rects[-1].bottom)
        quality = settings.quality
        arrangement = (rects, quality, settings.theme, self._display.size)
        if arrangement != self._arranged_for:
            self._arranged_for = arrangement
            self._display.output.set_clear_color((*settings.palette["stage"], 1.0))
            used = quality.pixels(whole.width, whole.height)
            self._canvas_for(whole, quality).place_lanes(used, rects, len(pictures), whole)
        bounds = [view.show(shot, settings) for shot, view in zip(shots, self._views, strict=False)]
        for view in self._views[len(shots) :]:
            view.deactivate()
        if len(pictures) != len(shots):  # The lanes share one picture, which no single lane's bounds would hold.
            bounds = [EVERYWHERE]
        self._canvases[quality].show(pictures, bounds, settings, whole)

    def _deactivate(self, settings: RenderSettings) -> None:
        self._arranged_for = None
        self._display.output.set_clear_color((*settings.palette["stage"], 1.0))
        for view in self._views:
            view.deactivate()
        for canvas in self._canvases.values():
            canvas.set_active(False)

    def _canvas_for(self, whole: Rect, quality: Quality) -> Canvas:
        """Return the canvas for a quality.

        Making a canvas costs frames, so the canvas at full resolution and one at a lower resolution are both kept.
        """
        # The canvases only grow, until the window itself changes size.
        before = self._extent if self._display.size == self._window_size else (0.0, 0.0)
        self._window_size = self._display.size
        self._extent = (max(before[0], whole.width), max(before[1], whole.height))
        for kept in list(self._canvases):
            both_are_reduced = kept.level > 0 and quality.level > 0  # Level 0 is the full resolution.
            superseded = kept != quality and (kept.best != quality.best or both_are_reduced)
            if superseded or self._extent != before:
                self._canvases.pop(kept).discard()
        if quality not in self._canvases:
            cameras = [view.camera for view in self._views]
            size = quality.pixels(*self._extent)
            self._canvases[quality] = Canvas(self._display, size, cameras, quality)
        for kept, canvas in self._canvases.items():
            canvas.set_active(kept == quality)
        return self._canvases[quality]
