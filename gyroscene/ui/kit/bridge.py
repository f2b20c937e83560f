"""Draws ImGui's triangles inside Panda3D."""

import ctypes
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot
from panda3d import core

from ...desktop import clipboard
from ...view.display import PANELS, Display
from ...view.nodes import flat_pass, triangles, unbounded_geom, vertex_format
from .pictures import ATLAS, FLAT, Pictures

_ANY_BYTES = ctypes.c_ubyte * (1 << 30)  # One type serves for all lengths, since ctypes is slow to make a type.
_INDEX_BYTES = 4


def _bytes_at(address: int, count: int) -> memoryview:
    return memoryview(_ANY_BYTES.from_address(address))[:count]


def items(vector: Any) -> list[Any]:
    """Return an ImGui vector as a list. It is read by index, since its iterator ends with a slow C++ exception."""
    return [vector[index] for index in range(len(vector))]


def _was_not_redrawn(window_name: str) -> bool:
    """Return whether a window has kept its last frame's triangles, as `RedrawThrottle` lets it."""
    window = imgui.internal.find_window_by_name(window_name)
    return window is not None and window.skip_refresh


class _DrawListMesh:
    """This mesh shows one of ImGui's draw lists. Its buffers are refilled, which is cheaper than replacing them."""

    def __init__(self, parent: core.NodePath, state_for: Callable[[int], core.RenderState]) -> None:
        self._state_for = state_for
        self._node = core.GeomNode("draw list")
        parent.attach_new_node(self._node)
        layout = vertex_format(("vertex", 4), byte_color=True)
        self._vertices = core.GeomVertexData("draw list", layout, core.Geom.UH_stream)
        self._primitives: list[core.GeomPrimitive] = []
        self._clips: list[tuple[float, ...]] = []
        self._sent: object = None
        self._owner: str | None = None  # The name of the window whose draw list was last shown.
        self._no_strips = core.GeomVertexArrayData(layout.get_array(0), core.Geom.UH_static)

    def show(self, commands: imgui.ImDrawList | None, size: tuple[int, int]) -> None:
        """Copy a draw list into the mesh, unless it has not changed. None empties the mesh."""
        owner = commands._owner_name if commands else None
        if owner == self._owner and (owner is None or _was_not_redrawn(owner)):
            return
        self._owner = owner
        clips: list[tuple[float, ...]] = []
        spans = []  # Where each command's indices start, and their length, in bytes.
        width, height = size
        for command in items(commands.cmd_buffer) if commands else ():
            clip = command.clip_rect
            left, top, right, bottom = clip.x, clip.y, clip.z, clip.w
            if command.elem_count and right > left and bottom > top:
                spans.append((_INDEX_BYTES * command.idx_offset, _INDEX_BYTES * command.elem_count))
                # Panda3D's scissor is in fractions of the window, with y up.
                clips.append((left / width, right / width, 1 - bottom / height, 1 - top / height, command.get_tex_id()))
        if clips != self._clips:
            self._rebuild_geoms(clips)
        if commands and spans:
            points = commands.vtx_buffer
            indices = commands.idx_buffer.data_address()
            rows = bytes(_bytes_at(points.data_address(), len(points) * imgui.VERTEX_SIZE))
            if (rows, spans) == self._sent:
                return
            self._sent = (rows, spans)
            self._vertices.modify_array_handle(0).copy_data_from(rows)
            for primitive, (start, length) in zip(self._primitives, spans, strict=True):
                primitive.modify_vertices().modify_handle().copy_data_from(_bytes_at(indices + start, length))
                # Unless it is given their range, Panda3D reads every index to find it.
                primitive.set_minmax(0, len(points) - 1, self._no_strips, self._no_strips)

    def _rebuild_geoms(self, clips: list[tuple[float, ...]]) -> None:
        self._clips = clips
        self._primitives = [triangles(changing=True) for _ in clips]
        self._sent = None
        self._node.remove_all_geoms()
        for primitive, (*clip, texture) in zip(self._primitives, clips, strict=True):
            state = self._state_for(int(texture)).add_attrib(core.ScissorAttrib.make(*clip))
            self._node.add_geom(unbounded_geom(self._vertices, primitive), state)


class Bridge:
    """A bridge owns a window's ImGui and ImPlot contexts, and hands what they draw to Panda3D."""

    def __init__(self, display: Display) -> None:
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._plot_context = implot.create_context()
        implot.set_current_context(self._plot_context)
        io = imgui.get_io()
        platform = imgui.get_platform_io()
        io.set_ini_filename("")
        platform.platform_get_clipboard_text_fn = lambda _: clipboard.paste()
        platform.platform_set_clipboard_text_fn = lambda _, text: clipboard.copy_quietly(text)
        io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        io.fonts.tex_desired_format = imgui.ImTextureFormat.alpha8
        io.fonts.tex_min_width = io.fonts.tex_min_height = 1024
        platform.renderer_texture_max_width = platform.renderer_texture_max_height = min(display.largest_side, 8192)

        self._display = display
        self.pictures = Pictures()
        self._meshes: list[_DrawListMesh] = []
        self._root = flat_pass(display.output, display.shaders["panel"], PANELS)[1]
        self._root.set_transparency(core.TransparencyAttrib.M_alpha)
        self._root.set_bin("unsorted", 0)
        self._root.set_two_sided(True)
        self._atlas = core.Texture("atlas")
        self._atlas.minfilter = self._atlas.magfilter = core.SamplerState.FT_linear
        self._root.set_shader_input("atlas", self._atlas)
        self._size = (0, 0)

    def _state_for(self, texture: int) -> core.RenderState:
        if texture == FLAT:
            return core.RenderState.make(core.ShaderAttrib.make(self._display.shaders["flat"]))
        if texture not in self.pictures.textures:
            return core.RenderState.make_empty()
        shader = core.ShaderAttrib.make(self._display.shaders["picture"])
        return core.RenderState.make(shader.set_shader_input("picture", self.pictures.textures[texture]))

    def activate(self) -> None:
        """Make this window's contexts current, since ImGui works on one window at a time."""
        imgui.set_current_context(self._context)
        implot.set_current_context(self._plot_context)

    def begin(self, seconds: float) -> None:
        io = imgui.get_io()
        size = self._display.size
        if size != self._size:
            self._size = size
            io.display_size = imgui.ImVec2(*size)
            self._root.set_shader_input("size", core.Vec2(*size))
        io.delta_time = min(max(seconds, 1e-4), 0.5)
        imgui.new_frame()

    def end(self) -> None:
        imgui.render()
        self._update_textures()
        lists = items(imgui.get_draw_data().cmd_lists)
        self._meshes += [_DrawListMesh(self._root, self._state_for) for _ in range(len(lists) - len(self._meshes))]
        for mesh, commands in zip_longest(self._meshes, lists):
            mesh.show(commands, self._size)

    def _update_textures(self) -> None:
        """Upload ImGui's font atlas, which is replaced when it grows and rewritten as glyphs are added."""
        for texture in items(imgui.get_platform_io().textures):
            if texture.status in (imgui.ImTextureStatus.want_create, imgui.ImTextureStatus.want_updates):
                if texture.unique_id == imgui.get_io().fonts.tex_data.unique_id:
                    self._upload_atlas(texture)
                texture.set_tex_id(ATLAS)
                texture.set_status(imgui.ImTextureStatus.ok)
            elif texture.status == imgui.ImTextureStatus.want_destroy:
                texture.set_tex_id(0)
                texture.set_status(imgui.ImTextureStatus.destroyed)

    def _upload_atlas(self, texture: imgui.ImTextureData) -> None:
        if (self._atlas.x_size, self._atlas.y_size) != (texture.width, texture.height):
            self._atlas.setup_2d_texture(
                texture.width, texture.height, core.Texture.T_unsigned_byte, core.Texture.F_red
            )
        self._atlas.set_ram_image(np.ascontiguousarray(texture.get_pixels_array()))

    def close(self) -> None:
        self.activate()
        implot.destroy_context(self._plot_context)
        imgui.destroy_context(self._context)
