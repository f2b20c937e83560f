"""The buffers of one quality, and the pass that lays the bodies over the backdrop in the window.

Multisampling the window itself comes out jagged on some drivers. A buffer also lets
the 3D resolution drop while the text stays sharp. The lanes may use only a corner of it.
"""

from panda3d import core

from ..physics.rotation import length
from .backdrop import Backdrop
from .display import Display
from .nodes import cover, uniforms
from .rect import Rect
from .shot import Look, Shot

_GLOW_STRIDE = 1 / 360  # of the picture's height
_SHADE_STEEPNESS = 7.0  # It deepens over a seventh of the stage.


class Canvas:
    def __init__(self, display: Display, size: tuple[int, int], cameras: list[core.NodePath], best: bool) -> None:
        self._size, self._display, self._share = size, display, (1.0, 1.0)
        self._backdrop = Backdrop(display, size)
        buffer, self._picture = display.texture_buffer(size, order=3, depth=True, samples=4 * best)
        self._drawn, self._idle = [buffer, self._backdrop.buffer], list[core.GraphicsOutput]()
        self._lanes = [buffer.make_display_region() for _ in cameras]
        for region, camera in zip(self._lanes, cameras, strict=True):
            region.set_camera(camera)
            region.set_scissor_enabled(False)
        # Samples are resolved only within the scissor of the last region.
        buffer.make_display_region().set_sort(1)
        self._region, self._root = cover(display.output, display.shaders.variant("copy", best))
        self._layers = uniforms(self._root, "layers", 4)
        self._root.set_shader_inputs(picture=self._picture, backdrop=self._backdrop.texture, glow=self._picture)
        if best:
            self._add_glow(buffer)

    def _pass(self, shader: str, size: tuple[int, int], **inputs: object) -> core.Texture:
        buffer, result = self._display.texture_buffer(size, order=3 + len(self._drawn))
        cover(buffer, self._display.shaders[shader])[1].set_shader_inputs(**inputs)
        self._drawn.append(buffer)
        return result

    def _add_glow(self, buffer: core.GraphicsOutput) -> None:
        # Panda3D resolves the depth samples too, which nothing reads, unless it takes them to be shared.
        self._idle.append(self._display.texture_buffer(self._size, order=4, depth=True, samples=4)[0])
        self._idle[0].set_active(False)
        buffer.share_depth_buffer(self._idle[0])
        width, height = self._size
        small, across = (max(width // 3, 1), max(height // 3, 1)), core.Vec2(_GLOW_STRIDE * height / width, 0)
        half = self._pass("highlights", small, picture=self._picture, stride=across)
        self._root.set_shader_input("glow", self._pass("glow", small, picture=half, stride=core.Vec2(0, _GLOW_STRIDE)))

    def divide(self, used: tuple[int, int], lanes: list[Rect], whole: Rect) -> None:
        """Fit the lanes, which cover this part of the window, into this many pixels."""
        self._share = used[0] / self._size[0], used[1] / self._size[1]
        self._region.set_dimensions(*whole.share_of(Rect(0, 0, *self._display.size)))
        for slot, region in enumerate(self._lanes):
            region.set_active(slot < len(lanes))
        for rect, region in zip(lanes, self._lanes, strict=False):
            region.set_dimensions(*rect.share_of(whole, *self._share))

    def show(self, shots: list[Shot], look: Look, whole: Rect) -> None:
        scale, (across, up) = self._backdrop.show(shots, look, whole, self._share), self._share
        texel, shift = (1 / self._size[0], 1 / self._size[1]), 0.5 * any(any(shot.blur) for shot in shots)
        # A body is shaded too once the camera is so near that it reaches the text.
        radius = shots[0].eye.focal / max(length(shots[0].eye.position), 1e-3)
        crowding = min(max(6 * radius / max(look.clear.height, 1) - 3.6, 0), 1)
        left, _, bottom, top = look.clear.share_of(whole)
        self._layers[0] = (across, up, scale * across, scale * up)
        self._layers[1] = (*texel, shift * texel[0], shift * texel[1])
        self._layers[2] = (*look.palette["stage"], crowding)
        self._layers[3] = (bottom or -1, top, left or -1, _SHADE_STEEPNESS)

    def set_active(self, active: bool) -> None:
        self._region.set_active(active)
        for buffer in self._drawn:
            buffer.set_active(active)

    def discard(self) -> None:
        self._display.output.remove_display_region(self._region)
        for buffer in (*self._drawn, *self._idle):
            self._display.discard(buffer)
