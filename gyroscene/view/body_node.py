"""Draws a body in its own materials, with the one shader that they need."""

from panda3d import core

from ..physics.rotation import ZERO, Vec, length, unit
from ..shapes.figure import Figure
from ..shapes.surface import Surface
from .nodes import SurfaceNode, uniforms
from .quality import Quality
from .shaders import Shaders
from .uniforms import body_program, ends_rows

_BLUR_COPIES = {True: 16, False: 4}  # The copies that make a motion blur, in `best` and in `fast`.


def _surface_for(figure: Figure, quality: Quality) -> Surface:
    """Return the surface to draw. A mesh loses triangles as the resolution drops, unless that would lose its paint."""
    if quality.level and not figure.painted:
        return figure.proxy
    return figure.surface if quality.best else figure.low_poly


class BodyNode:
    def __init__(self, parent: core.NodePath, shaders: Shaders, crowd: bool = False) -> None:
        self._crowd = crowd
        self._shaders = shaders
        self._surface_node = SurfaceNode(parent)
        self.path = self._surface_node.path
        self._motion = uniforms(self.path, "motion", 2)
        self._ends = uniforms(self.path, "ends", 5)
        self._last_motion: object = None
        self._configured_for: object = None

    def show(self, figure: Figure, quality: Quality, blur: Vec = ZERO, opacity: float = 1.0) -> None:
        """Show this figure. `blur` is the rotation vector that the figure is smeared over, in its own axes."""
        copies = _BLUR_COPIES[quality.best] if any(blur) else 0
        if (blur, opacity, copies) != self._last_motion:
            self._last_motion = (blur, opacity, copies)
            self._motion[0] = (*unit(blur), length(blur))
            self._motion[1] = (opacity, copies, 0, 0)
        if (figure, quality, copies) == self._configured_for:
            return
        self._configured_for = (figure, quality, copies)
        name = body_program(figure, quality.best, bool(copies))
        self._surface_node.set_surface(_surface_for(figure, quality), textured=name == "textured body")
        self.path.set_shader(self._shaders.variant(name, quality.best, motion_blur=bool(copies), crowd=self._crowd))
        # A count of 0 turns instancing off, so a body with no blur is still drawn once.
        self.path.set_instance_count(copies)
        self.path.set_two_sided(figure.two_sided)
        for index, row in enumerate(ends_rows(figure)):
            self._ends[index] = row
