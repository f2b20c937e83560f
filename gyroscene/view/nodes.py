"""Provides small pieces of Panda3D plumbing: triangles, and passes that fill a viewport."""

from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from panda3d import core

from ..shapes.mass import Floats
from ..shapes.material import to_linear
from ..shapes.surface import Surface
from ..shapes.topology import Ints
from .textures import render_state_of

_uploaded: WeakKeyDictionary[Surface, list[core.Geom]] = WeakKeyDictionary()


@cache
def vertex_format(*columns: tuple[str, int], byte_color: bool = False) -> core.GeomVertexFormat:
    array = core.GeomVertexArrayFormat()
    for name, count in columns:
        array.add_column(name, count, core.Geom.NT_float32, core.Geom.C_other)
    if byte_color:
        array.add_column("color", 4, core.Geom.NT_uint8, core.Geom.C_color)
    return core.GeomVertexFormat.register_format(array)


def unbounded_geom(vertices: core.GeomVertexData, primitive: core.GeomPrimitive) -> core.Geom:
    """Return a Geom that is never culled, so that Panda3D spends no time on bounds that the shaders ignore."""
    geom = core.Geom(vertices)
    geom.set_bounds(core.OmniBoundingVolume())
    geom.add_primitive(primitive)
    return geom


def triangles(changing: bool = False) -> core.GeomTriangles:
    primitive = core.GeomTriangles(core.Geom.UH_stream if changing else core.Geom.UH_static)
    primitive.set_index_type(core.Geom.NT_uint32)
    return primitive


def _geoms(layout: core.GeomVertexFormat, rows: Floats, runs: list[Ints]) -> list[core.Geom]:
    """Return a Geom for each run of faces. They all share the same vertices."""
    vertices = core.GeomVertexData("mesh", layout, core.Geom.UH_static)
    primitives = [triangles() for _ in runs]
    vertices.modify_array_handle(0).copy_data_from(np.ascontiguousarray(rows, np.float32).ravel())
    for primitive, faces in zip(primitives, runs, strict=True):
        primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(faces, np.uint32).ravel())
    return [unbounded_geom(vertices, primitive) for primitive in primitives]


def geoms_of(surface: Surface) -> list[core.Geom]:
    """Return a Geom for each of the surface's materials."""
    if surface not in _uploaded:
        columns = [surface.vertices, surface.normals, to_linear(surface.colors), surface.finish, surface.uvs]
        layout = vertex_format(("vertex", 3), ("normal", 3), ("color", 3), ("finish", 4), ("uv", 2))
        runs = np.split(surface.faces, np.cumsum([count for _, count in surface.spans])[:-1])
        _uploaded[surface] = _geoms(layout, np.hstack(columns, dtype=np.float32), runs)
    return _uploaded[surface]


class SurfaceNode:
    """A surface node shows one surface at a time."""

    def __init__(self, parent: core.NodePath) -> None:
        self._node = core.GeomNode("surface")
        self._surface: Surface | None = None
        self.path = parent.attach_new_node(self._node)

    def set_surface(self, surface: Surface | None, textured: bool = False) -> None:
        if surface is self._surface:
            return
        self._surface = surface
        self._node.remove_all_geoms()
        if surface:
            for geom, (material, _) in zip(geoms_of(surface), surface.spans, strict=True):
                state = render_state_of(material) if textured else core.RenderState.make_empty()
                self._node.add_geom(geom, state)


def fan(parent: core.NodePath, outline: Floats) -> core.NodePath:
    """Attach a flat, convex polygon, and return its node."""
    node = core.GeomNode("fan")
    faces = np.array([(0, corner, corner + 1) for corner in range(1, len(outline) - 1)])
    corners = np.column_stack([outline, np.zeros(len(outline))])
    node.add_geom(_geoms(vertex_format(("vertex", 3)), corners, [faces])[0])
    return parent.attach_new_node(node)


def scene_with_camera(lens: core.Lens) -> tuple[core.NodePath, core.NodePath]:
    """Return the root of an empty scene that is never culled, and a camera in that scene."""
    root = core.NodePath("root")
    root.node().set_bounds(core.OmniBoundingVolume())
    root.node().set_final(True)
    return root, root.attach_new_node(core.Camera("camera", lens))


def viewport(output: core.GraphicsOutput, order: int = 0) -> tuple[core.DisplayRegion, core.NodePath]:
    """Return a region of the output and the root of what it draws, for shaders that need no camera."""
    root, camera = scene_with_camera(core.PerspectiveLens())
    region = output.make_display_region()
    region.set_sort(order)
    region.set_camera(camera)
    return region, root


def flat_pass(output: core.GraphicsOutput, shader: core.Shader, order: int) -> tuple[core.DisplayRegion, core.NodePath]:
    """Return a viewport and its root, which draws with this shader and without a depth test."""
    region, root = viewport(output, order)
    root.set_shader(shader)
    root.set_depth_test(False)
    root.set_depth_write(False)
    return region, root


def fullscreen_pass(
    output: core.GraphicsOutput, shader: core.Shader, order: int = 0
) -> tuple[core.DisplayRegion, core.NodePath]:
    """Make a pass that runs one fragment shader over a whole viewport."""
    region, root = flat_pass(output, shader, order)
    fan(root, np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]))
    return region, root


def uniforms(path: core.NodePath, name: str, count: int) -> core.PTA_LVecBase4f:
    """Return an array of vec4 that can change every frame without making a new render state."""
    array = core.PTA_LVecBase4f.empty_array(count)
    path.set_shader_input(name, array)
    return array
