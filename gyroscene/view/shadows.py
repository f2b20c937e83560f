"""One lane's shadows: a map of what the key light sees, and from it the soft shadow on the floor."""

from panda3d import core

from ..physics.rotation import Quat
from ..shapes.surface import Surface
from .display import Display
from .nodes import Holder, cover, viewport

_SIDES = {True: (1024, 256), False: (40, 40)}  # of the map and the floor's shadow, in `best` and `fast`


class Shadows:
    def __init__(self, display: Display, world: core.PTA_LVecBase4f, best: bool) -> None:
        self.best, self._display, (side, floor_side) = best, display, _SIDES[best]
        self._sharp, self.map = display.texture_buffer((side, side), order=0, depth=True, floats=True)
        self._soft, self.penumbra = display.texture_buffer((floor_side, floor_side), order=1)
        if best:
            self.map.minfilter = core.SamplerState.FT_linear_mipmap_linear
        softening = cover(self._soft, display.shaders.variant("penumbra", best))[1]
        softening.set_shader_inputs(shadowMap=self.map, world=world)
        root = viewport(self._sharp)[1]
        root.set_shader(display.shaders["caster"])
        root.set_shader_input("world", world)
        root.set_two_sided(True)
        self._body, self._prop = Holder(root), Holder(root)

    def cast(self, body: Surface, q: Quat, size: float, prop: Surface | None, mount: Quat, on_a_floor: bool) -> None:
        self._sharp.set_active(self.best or on_a_floor)
        self._soft.set_active(on_a_floor)
        self._body.hold(body)
        self._body.path.set_quat_scale(q, (size, size, size))
        self._prop.hold(prop)
        self._prop.path.set_quat(mount)

    def rest(self) -> None:
        self._sharp.set_active(False)
        self._soft.set_active(False)

    def discard(self) -> None:
        self._display.discard(self._sharp)
        self._display.discard(self._soft)
