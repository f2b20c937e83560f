"""Draws the backdrop behind every lane. The backdrop is kept in a buffer, and repainted only when the view changes."""

from panda3d import core

from ..scene.scene import MOST_LANES
from .display import BACKDROP, Display
from .nodes import fullscreen_pass, uniforms
from .noise import noise
from .rect import Rect
from .shot import RenderSettings, Shot
from .uniforms import backdrop_program, backdrop_rows, paint_rows

_COARSE_SCALE = 0.4  # The resolution at which `fast` paints a backdrop that is moving.
_WITH_A_PLANET = ("orbit", "saturn")


class Backdrop:
    def __init__(self, display: Display, size: tuple[int, int]) -> None:
        self._display = display
        self.buffer, self._texture = display.texture_buffer(size, order=2)
        self._passes = [fullscreen_pass(self.buffer, display.shaders["nothing"]) for _ in range(MOST_LANES)]
        self._views = [uniforms(root, "view", 9) for _, root in self._passes]
        self._paints = core.PTA_LVecBase4f.empty_array(6)
        self._shade = core.PTA_LVecBase4f.empty_array(2)
        for _, root in self._passes:
            root.set_shader_inputs(noise=noise(), paints=self._paints, shade=self._shade)
        self.region, root = fullscreen_pass(display.output, display.shaders["copy"], BACKDROP)
        root.set_shader_input("picture", self._texture)
        self._used_fraction = uniforms(root, "share", 1)
        self._painted_for: object = None
        self._scale = 0.0
        self._paint_frame = -1  # The number of the frame in which the buffer is to be drawn.
        self._last_shown_frame = -2  # This is long enough ago that frame 0 does not count as following it.

    def show(self, shots: list[Shot], settings: RenderSettings, whole: Rect, fraction: tuple[float, float]) -> None:
        """Show the backdrop, using this fraction of its buffer, or less while the view is changing in `fast`."""
        # The eye's first field, its position, is left out, since the backdrop is seen from `shot.backdrop.eye`.
        lanes = [(shot.eye[1:], shot.rect, shot.backdrop) for shot in shots]
        planets = [shot.sample.staging.planet for shot in shots] if settings.backdrop in _WITH_A_PLANET else []
        inputs = (
            lanes,
            planets,
            settings.backdrop,
            settings.theme,
            settings.fades.get("floor"),
            settings.clear,
            fraction,
        )
        changed = inputs != self._painted_for
        self._painted_for = inputs
        was_just_shown = self._display.frames_drawn - self._last_shown_frame <= 1
        self._last_shown_frame = self._display.frames_drawn
        scale = _COARSE_SCALE if changed and was_just_shown and not settings.quality.best else 1.0
        if changed or scale != self._scale:
            self._scale = scale
            self._paint_frame = self._display.frames_drawn
            is_pixel_for_pixel = scale == 1 and not settings.quality.level
            self._texture.minfilter = self._texture.magfilter = (
                core.SamplerState.FT_nearest if is_pixel_for_pixel else core.SamplerState.FT_linear
            )
            self._paint(shots, settings, whole, (scale * fraction[0], scale * fraction[1]))
        # In every other frame the buffer keeps what was last painted.
        self.buffer.set_active(self._paint_frame == self._display.frames_drawn)

    def _paint(self, shots: list[Shot], settings: RenderSettings, whole: Rect, fraction: tuple[float, float]) -> None:
        """Set up one pass for each shot, which paints the buffer when the frame is drawn.

        `whole` is the area that all the lanes cover, and it is painted into `fraction` of the buffer's width and
        height.
        """
        self._used_fraction[0] = (*fraction, 0.0, 0.0)
        self._shade[0], self._shade[1] = settings.shade(whole, 1.0)
        paints = paint_rows(settings)
        for index, paint in enumerate(paints):
            self._paints[index] = paint
        self.buffer.set_clear_color(paints[0])
        for slot, (region, _) in enumerate(self._passes):
            region.set_active(slot < len(shots))
        for shot, (region, root), view in zip(shots, self._passes, self._views, strict=False):
            region.set_dimensions(*shot.rect.fraction_of(whole, *fraction))
            root.set_shader(self._display.shaders.variant(backdrop_program(shot, settings), settings.quality.best))
            for index, row in enumerate(backdrop_rows(shot, settings, whole)):
                view[index] = row
