"""Draws ImGui's triangles inside Panda3D."""

import ctypes
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot
from panda3d import core

from ..view.display import Display
from ..view.nodes import shader, triangles, unbounded_geom, vertex_format, viewport

_ANY_BYTES = ctypes.c_ubyte * (1 << 30)  # One type for all lengths: ctypes is slow to make each new one.


def _bytes_at(address: int, count: int) -> memoryview:
    return memoryview(_ANY_BYTES.from_address(address))[:count]


def items(vector: Any) -> list[Any]:
    """By index, since an ImGui vector's iterator ends with a slow C++ exception."""
    return [vector[index] for index in range(len(vector))]


class Bridge:
    def __init__(self, display: Display) -> None:
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._plot_context = implot.create_context()
        implot.set_current_context(self._plot_context)
        io, platform = imgui.get_io(), imgui.get_platform_io()
        io.set_ini_filename("")
        io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        io.fonts.tex_desired_format = imgui.ImTextureFormat.alpha8
        io.fonts.tex_min_width = io.fonts.tex_min_height = 1024
        platform.renderer_texture_max_width = platform.renderer_texture_max_height = min(display.largest_side, 8192)

        self._display = display
        self._node = core.GeomNode("panels")
        self._root = viewport(display.output, order=1)[1]
        self._root.attach_new_node(self._node)
        self._root.set_shader(shader("panel", "panel"))
        self._root.set_transparency(core.TransparencyAttrib.M_alpha)
        self._root.set_bin("unsorted", 0)
        self._root.set_two_sided(True)
        self._root.set_depth_test(False)
        self._root.set_depth_write(False)
        self._format = vertex_format(("vertex", 4), byte_color=True)
        self._atlas = core.Texture("atlas")
        self._atlas.minfilter = self._atlas.magfilter = core.SamplerState.FT_linear
        self._root.set_shader_input("atlas", self._atlas)
        self._size = (0, 0)

    def begin(self, seconds: float) -> None:
        imgui.set_current_context(self._context)
        implot.set_current_context(self._plot_context)
        io, size = imgui.get_io(), self._display.size
        if size != self._size:
            self._size = size
            io.display_size = imgui.ImVec2(*size)
            self._root.set_shader_input("size", core.Vec2(*size))
        io.delta_time = min(max(seconds, 1e-4), 0.5)
        imgui.new_frame()

    def end(self) -> None:
        imgui.render()
        self._serve_textures()
        self._node.remove_all_geoms()
        for commands in items(imgui.get_draw_data().cmd_lists):
            if len(commands.idx_buffer):
                self._add(commands)

    def _add(self, commands: imgui.ImDrawList) -> None:
        points, indices = commands.vtx_buffer, commands.idx_buffer.data_address()
        vertices = core.GeomVertexData("panel", self._format, core.Geom.UH_stream)
        vertices.modify_array_handle(0).copy_data_from(
            _bytes_at(points.data_address(), len(points) * imgui.VERTEX_SIZE)
        )
        width, height = self._size
        for command in items(commands.cmd_buffer):
            clip = command.clip_rect
            left, top, right, bottom = clip.x, clip.y, clip.z, clip.w
            if command.elem_count and right > left and bottom > top:
                primitive = triangles(changing=True)
                faces = _bytes_at(indices + 4 * command.idx_offset, 4 * command.elem_count)
                primitive.modify_vertices().modify_handle().copy_data_from(faces)
                scissor = core.ScissorAttrib.make(left / width, right / width, 1 - bottom / height, 1 - top / height)
                self._node.add_geom(unbounded_geom(vertices, primitive), core.RenderState.make(scissor))

    def _serve_textures(self) -> None:
        """The font atlas is the only texture. It is replaced when it grows, and rewritten as glyphs are added."""
        for texture in items(imgui.get_platform_io().textures):
            if texture.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                if texture.unique_id == imgui.get_io().fonts.tex_data.unique_id:
                    if (self._atlas.x_size, self._atlas.y_size) != (texture.width, texture.height):
                        self._atlas.setup_2d_texture(
                            texture.width, texture.height, core.Texture.T_unsigned_byte, core.Texture.F_red
                        )
                    self._atlas.set_ram_image(np.ascontiguousarray(texture.get_pixels_array()))
                texture.set_tex_id(1)
                texture.set_status(imgui.ImTextureStatus.ok)
            elif texture.status == imgui.ImTextureStatus.want_destroy:
                texture.set_tex_id(0)
                texture.set_status(imgui.ImTextureStatus.destroyed)

    def close(self) -> None:
        implot.destroy_context(self._plot_context)
        imgui.destroy_context(self._context)
