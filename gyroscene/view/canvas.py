"""The buffers of one quality: the bodies, the backdrop and the glow. The lanes may use only a corner of them.

Multisampling the window itself comes out jagged on some drivers. A buffer also lets
the 3D resolution drop while the text stays sharp.
"""

from panda3d import core

from .backdrop import Backdrop
from .display import Display
from .nodes import cover
from .rect import Rect

_GLOW_STRIDE = 1 / 360  # of the picture's height


class Canvas:
    def __init__(self, display: Display, size: tuple[int, int], cameras: list[core.NodePath], best: bool) -> None:
        self.size, self._display = size, display
        self.backdrop = Backdrop(display, size)
        self.buffer, self.texture = display.texture_buffer(size, order=3, depth=True, samples=4 * best)
        self._drawn, self._idle, self.glow = [self.buffer], [], self.texture
        if best:
            # Panda3D resolves the depth samples too, which nothing reads, unless it takes them to be shared.
            self._idle.append(display.texture_buffer(size, order=4, depth=True, samples=4)[0])
            self._idle[0].set_active(False)
            self.buffer.share_depth_buffer(self._idle[0])
            self._blur("highlights", (_GLOW_STRIDE * size[1] / size[0], 0.0))
            self._blur("glow", (0.0, _GLOW_STRIDE))
        self._regions = [self.buffer.make_display_region() for _ in cameras]
        for region, camera in zip(self._regions, cameras, strict=True):
            region.set_camera(camera)
            region.set_scissor_enabled(False)
        # Samples are resolved only within the scissor of the last region.
        self.buffer.make_display_region().set_sort(1)

    def _blur(self, shader: str, stride: tuple[float, float]) -> None:
        size = (max(self.size[0] // 3, 1), max(self.size[1] // 3, 1))
        buffer, blurred = self._display.texture_buffer(size, order=4 + len(self._drawn))
        cover(buffer, self._display.shaders[shader])[1].set_shader_inputs(picture=self.glow, stride=core.Vec2(*stride))
        self.glow = blurred
        self._drawn.append(buffer)

    def divide(self, used: tuple[int, int], lanes: list[Rect], whole: Rect) -> tuple[float, float]:
        """Fit the lanes into this many pixels. Returns the share of the textures that they cover."""
        share = used[0] / self.size[0], used[1] / self.size[1]
        for slot, region in enumerate(self._regions):
            region.set_active(slot < len(lanes))
        for rect, region in zip(lanes, self._regions, strict=False):
            region.set_dimensions(*rect.share_of(whole, *share))
        return share

    def set_active(self, active: bool) -> None:
        for buffer in (*self._drawn, self.backdrop.buffer):
            buffer.set_active(active)

    def discard(self) -> None:
        for buffer in (*self._drawn, *self._idle, self.backdrop.buffer):
            self._display.discard(buffer)
