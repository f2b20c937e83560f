"""Soft shadows of the bodies' true shapes: small silhouettes side by side in one texture, then blurred."""

from panda3d import core

from ..physics.rotation import Quat
from ..scene.scene import MOST_LANES
from ..shapes.surface import Surface
from .display import Display
from .nodes import Holder, cover, viewport

_SIDE = 60  # pixels of silhouette for each lane; the blurred picture has half as many


class Shadows:
    def __init__(self, display: Display) -> None:
        sharp, silhouettes = display.texture_buffer((_SIDE * MOST_LANES, _SIDE), order=0, depth=True)
        soft, self.texture = display.texture_buffer((_SIDE * MOST_LANES // 2, _SIDE // 2), order=1)
        sharp.set_clear_color((0, 0, 0, 1))
        self._buffers = (sharp, soft)
        cover(soft, display.shaders["blur"])[1].set_shader_input("picture", silhouettes)
        root = viewport(sharp)[1]
        root.set_shader(display.shaders["silhouette"])
        root.set_two_sided(True)
        self._casters = [Holder(root) for _ in range(MOST_LANES)]
        for index, caster in enumerate(self._casters):
            caster.path.set_shader_input("slot", core.Vec4(*self.slot(index), 0, 0))

    @staticmethod
    def slot(index: int) -> tuple[float, float]:
        return index / MOST_LANES, 1 / MOST_LANES

    def cast(self, bodies: list[tuple[Surface, Quat, float]]) -> None:
        """Each lane's surface, orientation and size. With none, no time is spent."""
        for buffer in self._buffers:
            buffer.set_active(bool(bodies))
        for caster, (surface, q, size) in zip(self._casters, bodies, strict=False):
            caster.hold(surface)
            caster.path.set_quat_scale(q, (size, size, size))
        for caster in self._casters[len(bodies) :]:
            caster.hold(None)
