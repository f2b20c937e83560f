"""Draws an overlay's arrows, curves, glass and copies of the body, with nodes that are kept from frame to frame."""

from panda3d import core

from ..explain.sketch import Arrow, Copy, Curve, Glass, Mark
from .blending import OVER
from .body_node import BodyNode
from .nodes import SurfaceNode, unbounded_geom, uniforms, vertex_format
from .places import Vec4
from .shaders import Shaders
from .shot import RenderSettings
from .uniforms import arrow_surface, drawing_order, mark_rows, opacity_of, ribbon


class _Node:
    def __init__(self, path: core.NodePath, shader: core.Shader, order: int) -> None:
        self.path = path
        path.set_shader(shader)
        path.set_attrib(OVER)
        path.set_bin("fixed", order)
        self._uniforms = uniforms(path, "mark", 3)
        self._rows: tuple[Vec4 | None, ...] = (None, None, None)

    def set_uniforms(self, rows: tuple[Vec4, Vec4, Vec4]) -> None:
        """Pass Panda3D the rows that have changed. Passing one takes much longer than comparing it."""
        for index in range(3):
            if rows[index] != self._rows[index]:
                self._uniforms[index] = rows[index]
        self._rows = rows


class _ArrowNode(_Node):
    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        surface_node = SurfaceNode(parent)
        surface_node.set_surface(arrow_surface())
        super().__init__(surface_node.path, shaders["arrow"], 0)

    def show(self, arrow: Arrow, settings: RenderSettings, fade: float) -> None:
        self.set_uniforms(mark_rows(arrow, settings, fade))


class _CurveNode(_Node):
    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        layout = vertex_format(("vertex", 4), ("heading", 4))
        node = core.GeomNode("curve")
        self._vertices = core.GeomVertexData("curve", layout, core.Geom.UH_dynamic)
        self._strip = core.GeomTristrips(core.Geom.UH_dynamic)
        node.add_geom(unbounded_geom(self._vertices, self._strip))
        super().__init__(parent.attach_new_node(node), shaders["curve"], 1)
        self.path.set_two_sided(True)
        self._points: object = None
        self._count = 0

    def show(self, curve: Curve, settings: RenderSettings, fade: float) -> None:
        self.set_uniforms(mark_rows(curve, settings, fade))
        self.path.set_quat(curve.q)
        if curve.points is not self._points:
            self._points = curve.points
            self._upload(curve)

    def _upload(self, curve: Curve) -> None:
        points = curve.points
        self._vertices.modify_array_handle(0).copy_data_from(ribbon(curve).ravel())
        if len(points) != self._count:
            self._count = len(points)
            self._strip.clear_vertices()
            if len(points) > 1:
                self._strip.add_consecutive_vertices(0, 2 * len(points))
                self._strip.close_primitive()


class _GlassNode(_Node):
    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        self._surface_node = SurfaceNode(parent)
        super().__init__(self._surface_node.path, shaders["glass"], 2)
        self._solid: bool | None = None

    def show(self, glass: Glass, settings: RenderSettings, fade: float) -> None:
        only_an_outline = not glass.opacity  # An outline costs a software renderer as much as a body does.
        self._surface_node.set_surface(None if only_an_outline and not settings.quality.best else glass.surface)
        self.set_uniforms(mark_rows(glass, settings, fade))
        self.path.set_pos_quat_scale(glass.position, glass.q, glass.size)
        if (solid := glass.opacity == 1) != self._solid:
            self._solid = solid
            self.path.set_depth_write(solid)
            self.path.set_bin("fixed", drawing_order(glass))


class _CopyNode:
    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        self._body = BodyNode(parent, shaders)
        self.path = self._body.path
        self.path.set_attrib(OVER)
        self.path.set_bin("fixed", 1)

    def show(self, copy: Copy, settings: RenderSettings, fade: float) -> None:
        opacity = copy.opacity * opacity_of(copy, settings, fade)
        self._body.show(copy.figure, settings.quality._replace(best=False), opacity=opacity)
        self.path.set_pos_quat_scale(copy.position, copy.q, (copy.size,) * 3)


_AnyNode = _ArrowNode | _CurveNode | _GlassNode | _CopyNode
_NODE_FOR: dict[type, type[_AnyNode]] = {
    Arrow: _ArrowNode,
    Curve: _CurveNode,
    Glass: _GlassNode,
    Copy: _CopyNode,
}


class OverlayNodes:
    """This holds the nodes that draw one overlay in one lane."""

    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        self._parent = parent
        self._shaders = shaders
        self._nodes: list[_AnyNode] = []

    def show(self, marks: list[Mark], settings: RenderSettings, fade: float) -> None:
        for index, mark in enumerate(marks):
            kind = _NODE_FOR[type(mark)]
            if index < len(self._nodes) and not isinstance(self._nodes[index], kind):
                self.truncate(index)
            if index == len(self._nodes):
                self._nodes.append(kind(self._parent, self._shaders))
            self._nodes[index].show(mark, settings, fade)  # type: ignore[arg-type]
        self.truncate(len(marks))

    def truncate(self, count: int) -> None:
        """Remove all but the first `count` nodes."""
        while len(self._nodes) > count:
            self._nodes.pop().path.remove_node()
