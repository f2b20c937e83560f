"""The buffers of one quality, and the pass that lays the bodies over the backdrop in the window.

Multisampling the window itself comes out jagged on some drivers. A buffer also lets
the 3D resolution drop while the text stays sharp. The lanes may use only a corner of it.
"""

import numpy as np
from panda3d import core

from ..physics.rotation import length
from .backdrop import Backdrop
from .blending import LAID_OVER, OVER
from .display import BODIES, SHADE, Display
from .nodes import cover, fan, flat_pass, uniforms
from .rect import Rect
from .shot import RenderSettings, Shot

_CROWD_REACH = 1.4  # to the corners of its field, in body radii
_GLOW_STRIDE = 1 / 360  # of the picture's height


class Canvas:
    def __init__(self, display: Display, size: tuple[int, int], cameras: list[core.NodePath], best: bool) -> None:
        self._size = size
        self._display = display
        self._share = (1.0, 1.0)
        self._backdrop = Backdrop(display, size)
        buffer, self._picture = display.texture_buffer(size, order=3, depth=True, samples=4 if best else 0)
        self._drawn = [buffer, self._backdrop.buffer]
        self._idle: list[core.GraphicsOutput] = []
        self._lanes = [buffer.make_display_region() for _ in cameras]
        for region, camera in zip(self._lanes, cameras, strict=True):
            region.set_camera(camera)
            region.set_scissor_enabled(False)
        # Samples are resolved only within the scissor of the last region.
        buffer.make_display_region().set_sort(1)
        region, self._root = flat_pass(display.output, display.shaders.variant("layer", best), BODIES)
        self._root.set_attrib(LAID_OVER)
        self._octagons = [fan(self._root, np.column_stack([range(8), np.zeros(8)])) for _ in cameras]
        self._bounds = [uniforms(octagon, "bounds", 3) for octagon in self._octagons]
        self._layer = uniforms(self._root, "layer", 2)
        self._root.set_shader_inputs(picture=self._picture, glow=self._picture)
        self._shading, shade = cover(display.output, display.shaders["shade"], SHADE)
        shade.set_attrib(OVER)
        self._shade, self._regions = uniforms(shade, "shade", 2), (self._backdrop.region, region, self._shading)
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
        small = (max(width // 3, 1), max(height // 3, 1))
        across = core.Vec2(_GLOW_STRIDE * height / width, 0)
        half = self._pass("highlights", small, picture=self._picture, stride=across)
        self._root.set_shader_input("glow", self._pass("glow", small, picture=half, stride=core.Vec2(0, _GLOW_STRIDE)))

    def divide(self, used: tuple[int, int], lanes: list[Rect], pictures: int, whole: Rect) -> None:
        """Fit the lanes, which cover this part of the window, into this many pixels. They may share one picture."""
        self._share = used[0] / self._size[0], used[1] / self._size[1]
        for region in self._regions:
            region.set_dimensions(*whole.fraction_of(Rect(0, 0, *self._display.size)))
        for slot, (region, octagon) in enumerate(zip(self._lanes, self._octagons, strict=True)):
            region.set_active(slot < len(lanes))
            octagon.show() if slot < pictures else octagon.hide()
        for rect, region, octagon in zip(lanes, self._lanes, self._octagons, strict=False):
            octagon.set_attrib(core.ScissorAttrib.make(*rect.fraction_of(whole)))
            region.set_dimensions(*rect.fraction_of(whole, *self._share))

    def show(self, shots: list[Shot], bounds: list[list[float]], look: RenderSettings, whole: Rect) -> None:
        self._backdrop.show(shots, look, whole, self._share)
        texel = (1 / self._size[0], 1 / self._size[1])
        shift = 0.5 if any(any(posed.blur) for shot in shots for posed in shot.figures[:1]) else 0.0
        # A body is shaded too once the camera is so near that it reaches the text.
        reach = _CROWD_REACH if shots[0].sample.staging.crowd else 1.0
        radius = reach * shots[0].eye.focal / max(length(shots[0].eye.position), 1e-3)
        crowding = min(max(6 * radius / max(look.clear.height, 1) - 3.6, 0), 1)
        self._shading.set_active(crowding > 0)
        if crowding:
            self._shade[0], self._shade[1] = look.shade(whole, crowding)
        self._layer[0] = (*self._share, 0.0, 0.0)
        self._layer[1] = (*texel, shift * texel[0], shift * texel[1])
        glow = 9 * _GLOW_STRIDE * whole.height if look.quality.best else 0
        spread = 5 + glow  # pixels, with those of a smoothed edge
        for shot, sides, rows in zip(shots, bounds, self._bounds, strict=False):
            x, y = shot.eye.center
            far = [side + spread for side in sides]
            rows[0] = (far[0], far[1], far[2], far[3])
            rows[1] = (far[4], far[5], far[6], far[7])
            rows[2] = (
                (x - whole.left) / whole.width,
                (whole.bottom - y) / whole.height,
                1 / whole.width,
                1 / whole.height,
            )

    def set_active(self, active: bool) -> None:
        for region in self._regions:
            region.set_active(active)
        for buffer in self._drawn:
            buffer.set_active(active)

    def discard(self) -> None:
        for region in self._regions:
            self._display.output.remove_display_region(region)
        for buffer in (*self._drawn, *self._idle):
            self._display.discard(buffer)
