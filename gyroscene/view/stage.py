"""All the lanes, drawn on one canvas, which is then laid over the backdrop."""

from ..physics.rotation import length
from ..scene.scene import MOST_LANES
from .canvas import Canvas
from .display import Display
from .lane_view import LaneView
from .nodes import cover, uniforms
from .quality import Quality
from .rect import Rect
from .shot import Look, Shot

_SHADE_SOFTNESS = 0.07  # of the stage's height


class Stage:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._views = [LaneView(display) for _ in range(MOST_LANES)]
        self._region, self._cover = cover(display.output, display.shaders["copy"])
        self._layers = uniforms(self._cover, "layers", 4)
        self._canvases: dict[Quality, Canvas] = {}
        self._window_size, self._extent, self._share = display.size, (0.0, 0.0), (1.0, 1.0)
        self._arranged_for: object = None

    def show(self, shots: list[Shot], look: Look) -> None:
        rects = [shot.rect for shot in shots]
        whole, plan = rects[0]._replace(right=rects[-1].right, bottom=rects[-1].bottom), (rects, look.quality)
        if (plan, look.theme, self._display.size) != self._arranged_for:
            self._arranged_for = (plan, look.theme, self._display.size)
            self._arrange(rects, whole, look)
        for shot, view in zip(shots, self._views, strict=False):
            view.show(shot, look)
        for view in self._views[len(shots) :]:
            view.rest()
        self._lay_over_the_backdrop(shots, look, whole)

    def _lay_over_the_backdrop(self, shots: list[Shot], look: Look, whole: Rect) -> None:
        canvas, (across, up) = self._canvases[look.quality], self._share
        scale = canvas.backdrop.show(shots, look, whole, self._share)
        texel, shift = (1 / canvas.size[0], 1 / canvas.size[1]), 0.5 * any(any(shot.blur) for shot in shots)
        # A body is shaded too once the camera is so near that it reaches the text.
        radius = shots[0].eye.focal / max(length(shots[0].eye.position), 1e-3)
        crowding = min(max(6 * radius / max(look.clear.height, 1) - 3.2, 0), 1)
        left, _, bottom, top = look.clear.share_of(whole)
        self._layers[0] = (across, up, scale * across, scale * up)
        self._layers[1] = (*texel, shift * texel[0], shift * texel[1])
        self._layers[2] = (*look.palette["stage"], crowding)
        self._layers[3] = (bottom or -1, top, left or -1, _SHADE_SOFTNESS)

    def _arrange(self, rects: list[Rect], whole: Rect, look: Look) -> None:
        canvas = self._canvas_for(whole, look.quality)
        self._share = canvas.divide(look.quality.pixels(whole.width, whole.height), rects, whole)
        self._display.output.set_clear_color((*look.palette["stage"], 1.0))
        self._cover.set_shader(self._display.shaders.variant("copy", look.quality.best))
        self._cover.set_shader_inputs(picture=canvas.texture, backdrop=canvas.backdrop.texture, glow=canvas.glow)
        self._region.set_dimensions(*whole.share_of(Rect(0, 0, *self._display.size)))

    def _canvas_for(self, whole: Rect, quality: Quality) -> Canvas:
        """A new one costs frames, so they only grow. Two are kept: the full one for pauses, and one lower."""
        before = self._extent if self._display.size == self._window_size else (0.0, 0.0)
        self._window_size = self._display.size
        self._extent = (max(before[0], whole.width), max(before[1], whole.height))
        for kept in list(self._canvases):
            superseded = kept != quality and (kept.best != quality.best or (kept.level and quality.level))
            if superseded or self._extent != before:
                self._canvases.pop(kept).discard()
        if quality not in self._canvases:
            cameras, size = [view.camera for view in self._views], quality.pixels(*self._extent)
            self._canvases[quality] = Canvas(self._display, size, cameras, quality.best)
        for kept, canvas in self._canvases.items():
            canvas.set_active(kept == quality)
        return self._canvases[quality]
