"""A multisampled buffer, of which the lanes may use only a corner.

Multisampling the window itself comes out jagged on some drivers. The buffer also lets
the 3D resolution drop while the text stays sharp.
"""

from panda3d import core

from .display import Display
from .rect import Rect


class Canvas:
    def __init__(self, display: Display, size: tuple[int, int], cameras: list[core.NodePath], smooth: bool) -> None:
        self._size, self._display = size, display
        self.buffer, self.texture = display.texture_buffer(size, order=2, depth=True, samples=4)
        if not smooth:
            self.texture.minfilter = self.texture.magfilter = core.SamplerState.FT_nearest
        # Panda3D resolves the depth samples too, which nothing reads, unless it takes them to be shared.
        self._idle_twin = display.texture_buffer(size, order=3, depth=True, samples=4)[0]
        self._idle_twin.set_active(False)
        self.buffer.share_depth_buffer(self._idle_twin)
        self._regions = [self.buffer.make_display_region() for _ in cameras]
        for region, camera in zip(self._regions, cameras, strict=True):
            region.set_camera(camera)
            region.set_scissor_enabled(False)
        # Samples are resolved only within the scissor of the last region.
        self._resolved = self.buffer.make_display_region()
        self._resolved.set_sort(1)

    def divide(self, used: tuple[int, int], lanes: list[Rect], whole: Rect) -> tuple[float, float]:
        """Fit the lanes into this many pixels. Returns the share of the texture that they cover."""
        across, up = used[0] / self._size[0], used[1] / self._size[1]
        for slot, region in enumerate(self._regions):
            region.set_active(slot < len(lanes))
        for rect, region in zip(lanes, self._regions, strict=False):
            left, right, bottom, top = rect.share_of(whole)
            region.set_dimensions(left * across, right * across, bottom * up, top * up)
        # Enlarging reads one pixel beyond the edge.
        self._resolved.set_dimensions(0, min(across + 1 / self._size[0], 1), 0, min(up + 1 / self._size[1], 1))
        return across, up

    def discard(self) -> None:
        self._display.discard(self.buffer)
        self._display.discard(self._idle_twin)
