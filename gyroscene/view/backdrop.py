"""The backdrop behind every lane. It is baked into a buffer, and painted again only when the view changes."""

from panda3d import core

from ..scene.scene import MOST_LANES
from .display import BACKDROP, Display
from .nodes import cover, uniforms
from .noise import noise
from .rect import Rect
from .shot import RenderSettings, Shot
from .uniforms import backdrop_program, backdrop_rows, paint_rows

_COARSE = 0.4
_WITH_A_PLANET = ("orbit", "saturn")


class Backdrop:
    def __init__(self, display: Display, size: tuple[int, int]) -> None:
        self._display = display
        self.buffer, self._texture = display.texture_buffer(size, order=2)
        self._passes = [cover(self.buffer, display.shaders["nothing"]) for _ in range(MOST_LANES)]
        self._views = [uniforms(root, "view", 9) for _, root in self._passes]
        self._paints = core.PTA_LVecBase4f.empty_array(6)
        self._shade = core.PTA_LVecBase4f.empty_array(2)
        for _, root in self._passes:
            root.set_shader_inputs(noise=noise(), paints=self._paints, shade=self._shade)
        self.region, root = cover(display.output, display.shaders["copy"], BACKDROP)
        root.set_shader_input("picture", self._texture)
        self._share = uniforms(root, "share", 1)
        self._setting: object = None
        self._scale = 0.0
        self._due = -1
        self._shown_at = -2

    def show(self, shots: list[Shot], settings: RenderSettings, whole: Rect, fraction: tuple[float, float]) -> None:
        """Show the backdrop in this share of its buffer, or in less while the view is changing in `fast`."""
        lanes = [(shot.eye[1:], shot.rect, shot.backdrop) for shot in shots]
        planets = [shot.sample.staging.planet for shot in shots] if settings.backdrop in _WITH_A_PLANET else []
        setting = (
            lanes,
            planets,
            settings.backdrop,
            settings.theme,
            settings.fades.get("floor"),
            settings.clear,
            fraction,
        )
        changed = setting != self._setting
        self._setting = setting
        in_use = self._display.frames_drawn - self._shown_at <= 1
        self._shown_at = self._display.frames_drawn
        scale = _COARSE if changed and in_use and not settings.quality.best else 1.0
        if changed or scale != self._scale:
            self._scale, self._due = scale, self._display.frames_drawn
            exact = scale == 1 and not settings.quality.level
            self._texture.minfilter = self._texture.magfilter = (
                core.SamplerState.FT_nearest if exact else core.SamplerState.FT_linear
            )
            self._paint(shots, settings, whole, (scale * fraction[0], scale * fraction[1]))
        self.buffer.set_active(self._due == self._display.frames_drawn)

    def _paint(self, shots: list[Shot], settings: RenderSettings, whole: Rect, fraction: tuple[float, float]) -> None:
        self._share[0] = (*fraction, 0.0, 0.0)
        self._shade[0], self._shade[1] = settings.shade(whole, 1.0)
        for index, paint in enumerate(paint_rows(settings)):
            self._paints[index] = paint
        self.buffer.set_clear_color(paint_rows(settings)[0])
        for slot, (region, _) in enumerate(self._passes):
            region.set_active(slot < len(shots))
        for shot, (region, root), view in zip(shots, self._passes, self._views, strict=False):
            region.set_dimensions(*shot.rect.fraction_of(whole, *fraction))
            root.set_shader(self._display.shaders.variant(backdrop_program(shot, settings), settings.quality.best))
            for index, row in enumerate(backdrop_rows(shot, settings, whole)):
                view[index] = row
