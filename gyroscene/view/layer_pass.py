"""Copies the picture of the bodies, but only inside an octagon round what each lane draws."""

import numpy as np
from panda3d import core

from .nodes import fan, flat_pass, uniforms
from .rect import Rect


class LayerPass:
    """This pass runs a shader that has `layer.vert` over one octagon for each lane."""

    def __init__(self, output: core.GraphicsOutput, shader: core.Shader, order: int, most_lanes: int) -> None:
        self.region, self.root = flat_pass(output, shader, order)
        corner_numbers = np.column_stack([range(8), np.zeros(8)])
        self._octagons = [fan(self.root, corner_numbers) for _ in range(most_lanes)]
        self._bounds = [uniforms(octagon, "bounds", 3) for octagon in self._octagons]
        self._layer = uniforms(self.root, "layer", 2)

    def clip_to(self, pictures: list[Rect], whole: Rect) -> None:
        """Give each of these pictures an octagon that stays inside it. `whole` is the area that they all cover."""
        for octagon in self._octagons:
            octagon.hide()
        for rect, octagon in zip(pictures, self._octagons, strict=False):
            octagon.show()
            octagon.set_attrib(core.ScissorAttrib.make(*rect.fraction_of(whole)))

    def read_from(self, used: tuple[float, float], texel: tuple[float, float], shift: float) -> None:
        """Say what fraction of the picture's texture is in use, and by how many texels to shift each reading."""
        self._layer[0] = (*used, 0.0, 0.0)
        self._layer[1] = (*texel, shift * texel[0], shift * texel[1])

    def set_octagon(self, slot: int, center: tuple[float, float], sides: list[float], whole: Rect) -> None:
        """Put the eight sides of a lane's octagon at these distances from its centre, in the window's pixels."""
        x, y = center
        rows = self._bounds[slot]
        rows[0] = (sides[0], sides[1], sides[2], sides[3])
        rows[1] = (sides[4], sides[5], sides[6], sides[7])
        rows[2] = ((x - whole.left) / whole.width, (whole.bottom - y) / whole.height, 1 / whole.width, 1 / whole.height)
