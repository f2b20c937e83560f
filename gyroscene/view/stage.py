"""All the lanes, drawn into one multisampled buffer whose texture is then shown.

Multisampling the window itself comes out jagged on some drivers. The buffer also lets
the 3D resolution drop while the text stays sharp.
"""

from typing import NamedTuple

from panda3d import core

from ..scene.scene import MOST_LANES
from .display import Display
from .lane_view import LaneView, Look, Shot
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
        self._made_for: object = None
        self._regions: list[core.DisplayRegion] = []

    def show(self, shots: list[Shot], look: Look, quality: Quality) -> None:
        whole = Rect(shots[0].rect.left, shots[0].rect.top, shots[-1].rect.right, shots[-1].rect.bottom)
        background = (*look.palette["stage"], 1.0)
        self._display.output.set_clear_color(background)
        self._buffer_for(whole, quality).set_clear_color(background)
        self._region.set_dimensions(*whole.share_of(Rect(0, 0, *self._display.size)))
        for slot, region in enumerate(self._regions):
            region.set_active(slot < len(shots))
        for shot, view, region in zip(shots, self._views, self._regions, strict=False):
            region.set_dimensions(*shot.rect.share_of(whole))
            view.show(shot, look)
        bodies = [(shot.subject.figure.rough, shot.subject.state.q, shot.body_size) for shot in shots]
        self._shadows.cast(bodies if look.fades.get("floor") else [])

    def _buffer_for(self, whole: Rect, quality: Quality) -> core.GraphicsOutput:
        size = (max(1, round(whole.width * quality.resolution)), max(1, round(whole.height * quality.resolution)))
        if self._buffer is None or self._made_for != size:
            if self._buffer is not None:
                self._display.discard(self._buffer)
            self._made_for = size
            self._buffer, texture = self._display.texture_buffer(size, order=2, depth=True, samples=4)
            if quality.resolution == 1:
                texture.minfilter = texture.magfilter = core.SamplerState.FT_nearest
            self._cover.set_shader_input("picture", texture)
            self._regions = [self._buffer.make_display_region() for _ in self._views]
            for region, view in zip(self._regions, self._views, strict=True):
                region.set_camera(view.camera)
                region.set_scissor_enabled(False)  # Or only the last lane's samples would be resolved.
        return self._buffer
