"""The backdrop behind every lane. It is baked into a buffer, and painted again only when the view changes."""

from panda3d import core

from ..explain.staging import Planet
from ..physics.rotation import to_world, unit
from ..scene.scene import FLOORLESS, MOST_LANES
from .display import BACKDROP, Display
from .nodes import cover, uniforms
from .noise import noise
from .places import PLACES
from .rect import Rect
from .shot import Look, Shot

_COARSE = 0.4
_SCENERY = Planet((-0.2650, 0.4589, -0.8480), 0.58, 0.62)  # for a body that is in no orbit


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

    def show(self, shots: list[Shot], look: Look, whole: Rect, share: tuple[float, float]) -> None:
        """It fills that share of its buffer, or less in `fast`, while the view is changing."""
        lanes = [(shot.eye[1:], shot.rect, shot.surroundings) for shot in shots]
        planets = [shot.sample.staging.planet for shot in shots] if look.backdrop == "orbit" else []
        setting = (lanes, planets, look.backdrop, look.theme, look.fades.get("floor"), look.clear, share)
        changed = setting != self._setting
        self._setting = setting
        in_use = self._display.frames_drawn - self._shown_at <= 1
        self._shown_at = self._display.frames_drawn
        scale = _COARSE if changed and in_use and not look.quality.best else 1.0
        if changed or scale != self._scale:
            self._scale, self._due = scale, self._display.frames_drawn
            exact = scale == 1 and not look.quality.level
            self._texture.minfilter = self._texture.magfilter = (
                core.SamplerState.FT_nearest if exact else core.SamplerState.FT_linear
            )
            self._paint(shots, look, whole, (scale * share[0], scale * share[1]))
        self.buffer.set_active(self._due == self._display.frames_drawn)

    def _paint(self, shots: list[Shot], look: Look, whole: Rect, share: tuple[float, float]) -> None:
        place = PLACES[look.backdrop]
        self._share[0] = (*share, 0.0, 0.0)
        self._shade[0], self._shade[1] = look.shade(whole, 1.0)
        for index, color in enumerate(place.colors(look.theme)):
            self._paints[index] = (*color, 1.0)
        self.buffer.set_clear_color((*place.colors(look.theme)[0], 1.0))
        for slot, (region, _) in enumerate(self._passes):
            region.set_active(slot < len(shots))
        for shot, (region, root), view in zip(shots, self._passes, self._views, strict=False):
            eye = shot.eye
            rect = shot.rect
            region.set_dimensions(*rect.share_of(whole, *share))
            sloping = shot.surroundings.slope and look.backdrop not in FLOORLESS
            program = f"sloping {look.backdrop}" if sloping else look.backdrop
            root.set_shader(self._display.shaders.variant(program, look.quality.best))
            corner = to_world(eye.q, (rect.left - eye.center[0], eye.focal, eye.center[1] - rect.bottom))
            around = shot.surroundings
            view[0] = (*around.eye, around.floor)
            view[7] = (*around.offset, around.scale, float(around.endless))
            view[8] = (around.slope, 0.0, 0.0, 0.0)
            view[1] = (*corner, look.fades.get("floor", 0.0))
            view[2] = (*to_world(eye.q, (rect.width, 0.0, 0.0)), 0.0)
            view[3] = (*to_world(eye.q, (0.0, 0.0, rect.height)), 0.0)
            planet = shot.sample.staging.planet or _SCENERY
            view[4] = (*unit(place.light.key), planet.detail)
            view[5] = (*planet.direction, planet.size)
            view[6] = rect.share_of(whole)
