"""Small pieces of Panda3D plumbing: triangles, and passes that fill a viewport."""

from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from panda3d import core

from ..shapes.mass import Floats
from ..shapes.surface import Surface
from ..shapes.topology import Ints

_uploaded: WeakKeyDictionary[Surface, core.Geom] = WeakKeyDictionary()


@cache
def vertex_format(*columns: tuple[str, int], byte_color: bool = False) -> core.GeomVertexFormat:
    array = core.GeomVertexArrayFormat()
    for name, count in columns:
        array.add_column(name, count, core.Geom.NT_float32, core.Geom.C_other)
    if byte_color:
        array.add_column("color", 4, core.Geom.NT_uint8, core.Geom.C_color)
    return core.GeomVertexFormat.register_format(array)


def unbounded_geom(vertices: core.GeomVertexData, primitive: core.GeomPrimitive) -> core.Geom:
    """Never culled, so that Panda3D spends no time on bounds that the shaders would ignore anyway."""
    geom = core.Geom(vertices)
    geom.set_bounds(core.OmniBoundingVolume())
    geom.add_primitive(primitive)
    return geom


def triangles(changing: bool = False) -> core.GeomTriangles:
    primitive = core.GeomTriangles(core.Geom.UH_stream if changing else core.Geom.UH_static)
    primitive.set_index_type(core.Geom.NT_uint32)
    return primitive


def _geom(layout: core.GeomVertexFormat, rows: Floats, faces: Ints) -> core.Geom:
    vertices, primitive = core.GeomVertexData("mesh", layout, core.Geom.UH_static), triangles()
    vertices.modify_array_handle(0).copy_data_from(np.ascontiguousarray(rows, np.float32).ravel())
    primitive.modify_vertices().modify_handle().copy_data_from(np.ascontiguousarray(faces, np.uint32).ravel())
    return unbounded_geom(vertices, primitive)


def geom_of(surface: Surface) -> core.Geom:
    if surface not in _uploaded:
        rows = np.hstack([surface.vertices, surface.normals, surface.colors], dtype=np.float32)
        _uploaded[surface] = _geom(vertex_format(("vertex", 3), ("normal", 3), ("color", 3)), rows, surface.faces)
    return _uploaded[surface]


class Holder:
    """A node that shows one surface at a time."""

    def __init__(self, parent: core.NodePath) -> None:
        self._node = core.GeomNode("surface")
        self._surface: Surface | None = None
        self.path = parent.attach_new_node(self._node)

    def hold(self, surface: Surface | None) -> None:
        if surface is not self._surface:
            self._surface = surface
            self._node.remove_all_geoms()
            if surface:
                self._node.add_geom(geom_of(surface))


def fan(parent: core.NodePath, outline: Floats) -> core.NodePath:
    """A flat, convex polygon."""
    node = core.GeomNode("fan")
    faces = np.array([(0, corner, corner + 1) for corner in range(1, len(outline) - 1)])
    node.add_geom(_geom(vertex_format(("vertex", 3)), np.column_stack([outline, np.zeros(len(outline))]), faces))
    return parent.attach_new_node(node)


def scene_with_camera(lens: core.Lens) -> tuple[core.NodePath, core.NodePath]:
    root = core.NodePath("root")
    root.node().set_bounds(core.OmniBoundingVolume())
    root.node().set_final(True)
    return root, root.attach_new_node(core.Camera("camera", lens))


def viewport(output: core.GraphicsOutput, order: int = 0) -> tuple[core.DisplayRegion, core.NodePath]:
    """A region of the output, and the root of what it draws, for shaders that need no camera."""
    root, camera = scene_with_camera(core.PerspectiveLens())
    region = output.make_display_region()
    region.set_sort(order)
    region.set_camera(camera)
    return region, root


def cover(output: core.GraphicsOutput, shader: core.Shader) -> tuple[core.DisplayRegion, core.NodePath]:
    """A pass that runs one fragment shader over a whole viewport."""
    region, root = viewport(output)
    root.set_shader(shader)
    root.set_depth_test(False)
    root.set_depth_write(False)
    fan(root, np.array([(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)]))
    return region, root


def uniforms(path: core.NodePath, name: str, count: int) -> core.PTA_LVecBase4f:
    """An array of vec4 that can change every frame without making a new render state."""
    array = core.PTA_LVecBase4f.empty_array(count)
    path.set_shader_input(name, array)
    return array
