"""Draws a body in its own materials, with the one shader that they need."""

import numpy as np
from panda3d import core

from ..physics.rotation import ZERO, Vec, length, unit
from ..shapes.figure import Figure
from ..shapes.material import to_linear
from .nodes import Holder, uniforms
from .palette import PALETTES
from .quality import Quality
from .shaders import Shaders

_BLUR_COPIES = {True: 16, False: 4}  # in `best` and `fast`


def _shader_for(figure: Figure, best: bool, blurred: bool) -> str:
    if not figure.painted:
        return "bare mesh"
    if not all(material.plain for material, _ in figure.surface.spans):
        return "textured body"
    name = "patterned body" if figure.surface.finish[:, 2].any() and (best or not blurred) else "body"
    return name if best or figure.two_sided else f"quick {name}"


class BodyNode:
    def __init__(self, parent: core.NodePath, shaders: Shaders, crowd: bool = False) -> None:
        self._crowd = crowd
        self._shaders = shaders
        self._holder = Holder(parent)
        self.path = self._holder.path
        self._motion = uniforms(self.path, "motion", 2)
        self._ends = uniforms(self.path, "ends", 5)
        self._dressed_for: object = None

    def show(self, figure: Figure, quality: Quality, blur: Vec = ZERO, opacity: float = 1.0) -> None:
        copies = _BLUR_COPIES[quality.best] if any(blur) else 0
        self._motion[0] = (*unit(blur), length(blur))
        self._motion[1] = (opacity, copies, 0, 0)
        if (figure, quality, copies) == self._dressed_for:
            return
        self._dressed_for = (figure, quality, copies)
        name = _shader_for(figure, quality.best, bool(copies))
        # A large mesh gives up triangles along with the resolution, unless it would lose its colours.
        surface = (
            figure.rough if quality.level and not figure.painted else figure.surface if quality.best else figure.quick
        )
        self._holder.hold(surface, textured=name == "textured body")
        self.path.set_shader(self._shaders.variant(name, quality.best, motion_blur=bool(copies), crowd=self._crowd))
        self.path.set_instance_count(copies)
        self.path.set_two_sided(figure.two_sided)
        colors = to_linear(np.array([PALETTES["dark"][axis] for axis in "xyz"]))
        for index, (x, y, z) in enumerate(np.vstack([colors, figure.extent]).tolist()):
            self._ends[index] = core.Vec4(x, y, z, 0.0)
