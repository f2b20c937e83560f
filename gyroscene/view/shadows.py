"""Draws one lane's shadows: a map of what the key light sees, and from that map the soft shadow on the floor."""

from panda3d import core

from ..explain.staging import PosedPart
from .display import Display
from .nodes import SurfaceNode, fullscreen_pass, viewport


def shadow_map_sizes(best: bool, lines: int) -> tuple[int, int]:
    """Return the sides of the shadow map and of the floor's shadow in texels, for a picture of so many lines."""
    if not best:
        return 40, 40
    return (512, 96) if lines < 900 else (1024, 256)


class Shadows:
    def __init__(self, display: Display, world: core.PTA_LVecBase4f, best: bool) -> None:
        self.best = best
        self._display = display
        self.sides = shadow_map_sizes(best, display.size[1])
        side, floor_side = self.sides
        self._sharp, self.map = display.texture_buffer((side, side), order=0, depth=True, floats=True)
        self._soft, self.penumbra = display.texture_buffer((floor_side, floor_side), order=1)
        if best:
            self.map.minfilter = core.SamplerState.FT_linear_mipmap_linear
        softening = fullscreen_pass(self._soft, display.shaders.variant("penumbra", best))[1]
        softening.set_shader_inputs(shadowMap=self.map, world=world)
        root = viewport(self._sharp)[1]
        root.set_shader(display.shaders["caster"])
        root.set_shader_input("world", world)
        root.set_two_sided(True)
        self._root = root
        self._casters: list[SurfaceNode] = []

    def update(self, figures: tuple[PosedPart, ...], on_a_floor: bool) -> None:
        # In `best` the body also shadows itself, so it needs the map even where there is no floor.
        self._sharp.set_active(self.best or on_a_floor)
        self._soft.set_active(on_a_floor)
        while len(self._casters) > len(figures):
            self._casters.pop().path.remove_node()
        while len(self._casters) < len(figures):
            self._casters.append(SurfaceNode(self._root))
        for caster, posed in zip(self._casters, figures, strict=True):
            caster.set_surface(posed.figure.surface if self.best else posed.figure.silhouette)
            caster.path.set_pos_quat_scale(posed.position, posed.q, (posed.size,) * 3)

    def deactivate(self) -> None:
        self._sharp.set_active(False)
        self._soft.set_active(False)

    def discard(self) -> None:
        self._display.discard(self._sharp)
        self._display.discard(self._soft)
