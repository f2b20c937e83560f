"""All the lanes, drawn into one multisampled buffer whose texture is then shown.

Multisampling the window itself comes out jagged on some drivers. The buffer also lets
the 3D resolution drop while the text stays sharp.
"""

from typing import NamedTuple

from panda3d import core

from ..scene.scene import MOST_LANES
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
        self._views = [LaneView(self._shadows, slot) for slot in range(MOST_LANES)]
        self._region, self._cover = cover(display.output, "copy")
        self._buffer: core.GraphicsOutput | None = None
        self._idle_twin: core.GraphicsOutput | None = None
        self._arranged_for: object = None
        self._made_for: object = None
        self._regions: list[core.DisplayRegion] = []

    def show(self, shots: list[Shot], look: Look, quality: Quality) -> None:
        plan = ([shot.rect for shot in shots], (*look.palette["stage"], 1.0), quality)
        if (plan, self._display.size) != self._arranged_for:
            self._arranged_for = (plan, self._display.size)
            self._arrange(*plan)
        for shot, view in zip(shots, self._views, strict=False):
            view.show(shot, look)
        bodies = [(shot.subject.figure.rough, shot.subject.state.q, shot.body_size) for shot in shots]
        self._shadows.cast(bodies if look.fades.get("floor") else [])

    def _arrange(self, rects: list[Rect], background: Tint, quality: Quality) -> None:
        whole = Rect(rects[0].left, rects[0].top, rects[-1].right, rects[-1].bottom)
        self._display.output.set_clear_color(background)
        self._buffer_for(whole, quality).set_clear_color(background)
        self._region.set_dimensions(*whole.share_of(Rect(0, 0, *self._display.size)))
        for slot, region in enumerate(self._regions):
            region.set_active(slot < len(rects))
        for rect, region in zip(rects, self._regions, strict=False):
            region.set_dimensions(*rect.share_of(whole))

    def _buffer_for(self, whole: Rect, quality: Quality) -> core.GraphicsOutput:
        size = (max(1, round(whole.width * quality.resolution)), max(1, round(whole.height * quality.resolution)))
        if self._buffer is None or self._made_for != size:
            for buffer in filter(None, (self._buffer, self._idle_twin)):
                self._display.discard(buffer)
            self._made_for = size
            self._buffer, texture = self._display.texture_buffer(size, order=2, depth=True, samples=4)
            # Panda3D resolves the depth samples too, which nothing reads, unless it takes them to be shared.
            self._idle_twin = self._display.texture_buffer(size, order=3, depth=True, samples=4)[0]
            self._idle_twin.set_active(False)
            self._buffer.share_depth_buffer(self._idle_twin)
            if quality.resolution == 1:
                texture.minfilter = texture.magfilter = core.SamplerState.FT_nearest
            self._cover.set_shader_input("picture", texture)
            self._regions = [self._buffer.make_display_region() for _ in self._views]
            for region, view in zip(self._regions, self._views, strict=True):
                region.set_camera(view.camera)
                region.set_scissor_enabled(False)  # Or only the last lane's samples would be resolved.
        return self._buffer
