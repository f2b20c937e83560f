"""Holds the buffers of one quality, and the passes that lay the bodies over the backdrop in the window.

The lanes are drawn into a buffer because multisampling the window itself comes out jagged on some drivers. A buffer
also lets the 3D resolution drop while the text stays sharp. The lanes may use only a corner of the buffer.
"""

from panda3d import core

from ..physics.rotation import length
from .backdrop import Backdrop
from .blending import OVER, PREMULTIPLIED_OVER
from .display import BODIES, SHADE, Display
from .layer_pass import LayerPass
from .nodes import fullscreen_pass, uniforms
from .quality import Quality
from .rect import Rect
from .shot import RenderSettings, Shot

_CROWD_REACH = 1.4  # The distance to the corners of a crowd's field, in body radii.
_GLOW_STRIDE = 1 / 360  # The distance between the glow's taps, as a fraction of the picture's height.
_GLOW_TAPS = 9
_SMOOTHED_EDGE = 5  # How far a smoothed edge can spread, in the buffer's pixels.
_COARSE = 0.7  # Below this resolution, edges are smoothed before the picture is enlarged.
_PICTURE_ORDER = 3  # The shadows and the backdrop are drawn before the bodies.


class Canvas:
    """A canvas draws the lanes' cameras into a buffer, and lays that over the backdrop."""

    def __init__(self, display: Display, size: tuple[int, int], cameras: list[core.NodePath], quality: Quality) -> None:
        self._size = size
        self._display = display
        self._used = (1.0, 1.0)  # The fraction of the buffers' width and height that the lanes use.
        self._backdrop = Backdrop(display, size)
        samples = 4 if quality.best else 0
        buffer, picture = display.texture_buffer(size, _PICTURE_ORDER, depth=True, samples=samples)
        self._active_buffers = [buffer, self._backdrop.buffer]
        self._idle_buffers: list[core.GraphicsOutput] = []
        self._lane_regions = [buffer.make_display_region() for _ in cameras]
        for region, camera in zip(self._lane_regions, cameras, strict=True):
            region.set_camera(camera)
            region.set_scissor_enabled(False)
        # Samples are resolved only within the scissor of the last region.
        buffer.make_display_region().set_sort(1)

        # Near full resolution, `fast` smooths its edges as it lays them over the backdrop, which saves a pass.
        self._smoothing: LayerPass | None = None
        if quality.resolution < _COARSE and not quality.best:
            picture = self._add_smoothing(picture)
        shader = display.shaders.variant("smooth layer" if self._smoothing else "layer", quality.best)
        self._layer = LayerPass(display.output, shader, BODIES, len(cameras))
        self._layer.root.set_attrib(PREMULTIPLIED_OVER)
        # The picture stands in for the glow, unless `_add_glow` makes a real one.
        self._layer.root.set_shader_inputs(picture=picture, glow=picture)
        self._passes = [self._smoothing, self._layer] if self._smoothing else [self._layer]
        if quality.best:
            self._add_glow(buffer, picture)

        self._shading, shade = fullscreen_pass(display.output, display.shaders["shade"], SHADE)
        shade.set_attrib(OVER)
        self._shade = uniforms(shade, "shade", count=2)
        self._regions = (self._backdrop.region, self._layer.region, self._shading)

    def _add_buffer(self, size: tuple[int, int]) -> tuple[core.GraphicsOutput, core.Texture]:
        """Add a buffer that is drawn after all the others."""
        buffer, texture = self._display.texture_buffer(size, _PICTURE_ORDER + len(self._active_buffers))
        self._active_buffers.append(buffer)
        return buffer, texture

    def _add_smoothing(self, picture: core.Texture) -> core.Texture:
        """Add a pass that smooths the picture's edges before it is enlarged, and return the smoothed picture."""
        buffer, smoothed = self._add_buffer(self._size)
        self._smoothing = LayerPass(buffer, self._display.shaders["smoothing"], 0, len(self._lane_regions))
        self._smoothing.root.set_shader_input("picture", picture)
        return smoothed

    def _add_glow(self, buffer: core.GraphicsOutput, picture: core.Texture) -> None:
        """Add the two passes that blur the picture's highlights, across and then up, to make its glow."""
        # Panda3D resolves the depth samples too, which nothing reads, unless it takes them to be shared.
        self._idle_buffers.append(
            self._display.texture_buffer(self._size, _PICTURE_ORDER + 1, depth=True, samples=4)[0]
        )
        self._idle_buffers[0].set_active(False)
        buffer.share_depth_buffer(self._idle_buffers[0])
        width, height = self._size
        blurred_across = self._add_blur("highlights", picture, core.Vec2(_GLOW_STRIDE * height / width, 0))
        glow = self._add_blur("glow", blurred_across, core.Vec2(0, _GLOW_STRIDE))
        self._layer.root.set_shader_input("glow", glow)

    def _add_blur(self, shader: str, picture: core.Texture, stride: core.Vec2) -> core.Texture:
        width, height = self._size
        buffer, blurred = self._add_buffer((max(width // 3, 1), max(height // 3, 1)))
        _, root = fullscreen_pass(buffer, self._display.shaders[shader])
        root.set_shader_inputs(picture=picture, stride=stride)
        return blurred

    def place_lanes(self, used: tuple[int, int], lanes: list[Rect], pictures: int, whole: Rect) -> None:
        """Fit the lanes, which cover `whole` in the window, into `used` pixels.

        `pictures` is the number of separate pictures, which is 1 if the lanes share a world.
        """
        self._used = used[0] / self._size[0], used[1] / self._size[1]
        for region in self._regions:
            region.set_dimensions(*whole.fraction_of(Rect(0, 0, *self._display.size)))
        if self._smoothing:
            self._smoothing.region.set_dimensions(0, self._used[0], 0, self._used[1])
        for slot, region in enumerate(self._lane_regions):
            region.set_active(slot < len(lanes))
        for rect, region in zip(lanes, self._lane_regions, strict=False):
            region.set_dimensions(*rect.fraction_of(whole, *self._used))
        for layer in self._passes:
            layer.clip_to(lanes[:pictures], whole)

    def show(self, shots: list[Shot], bounds: list[list[float]], settings: RenderSettings, whole: Rect) -> None:
        """Prepare to draw these shots. `bounds` says how far each one's drawing reaches, as `bounds_of` gives it."""
        self._backdrop.show(shots, settings, whole, self._used)
        self._shade_behind_the_text(shots[0], settings, whole)
        texel = (1 / self._size[0], 1 / self._size[1])
        # A motion blur is dithered, and a reading between four texels evens that out.
        is_blurred = any(any(posed.blur) for shot in shots for posed in shot.figures[:1])
        self._layer.read_from(self._used, texel, shift=0.5 if is_blurred else 0.0)
        if self._smoothing:
            self._smoothing.read_from(self._used, texel, shift=0.0)
        margin = _SMOOTHED_EDGE / settings.quality.resolution
        if settings.quality.best:
            margin += _GLOW_TAPS * _GLOW_STRIDE * whole.height
        for slot, (shot, sides) in enumerate(zip(shots, bounds, strict=False)):
            for layer in self._passes:
                layer.set_octagon(slot, shot.eye.center, [side + margin for side in sides], whole)

    def _shade_behind_the_text(self, shot: Shot, settings: RenderSettings, whole: Rect) -> None:
        """Shade the body as well as the backdrop, once the camera is so near that the body reaches the text."""
        reach = _CROWD_REACH if shot.sample.staging.crowd else 1.0
        diameter = 2 * reach * shot.eye.focal / max(length(shot.eye.position), 1e-3)
        # The shade begins when the body is 1.2 times as tall as the clear area, and is full a third of that area later.
        overflow = diameter / max(settings.clear.height, 1) - 1.2
        strength = min(max(3 * overflow, 0), 1)
        self._shading.set_active(strength > 0)
        if strength:
            self._shade[0], self._shade[1] = settings.shade(whole, strength)

    def set_active(self, active: bool) -> None:
        for region in self._regions:
            region.set_active(active)
        for buffer in self._active_buffers:
            buffer.set_active(active)

    def discard(self) -> None:
        for region in self._regions:
            self._display.output.remove_display_region(region)
        for buffer in (*self._active_buffers, *self._idle_buffers):
            self._display.discard(buffer)
