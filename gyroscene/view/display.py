"""Provides the display, which is a window or an offscreen buffer that Panda3D draws into."""

import mmap
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from ..formats.errors import InputError
from .shaders import Shaders

# Panda3D stops drawing for good after `gl-max-errors`, which is 20. Its documented -1 does not lift the limit.
_CONFIG = """
gl-version 3 2
gl-max-errors 2000000000
textures-power-2 none
model-cache-dir
print-pipe-types 0
notify-level fatal
default-directnotify-level error
transform-cache 0
garbage-collect-states 0
paste-emit-keystrokes 0
"""
NO_OPENGL = (
    "cannot draw: gyroscene needs OpenGL 3.2. Update the graphics driver; on a bare Linux machine, "
    "install libgl1, libegl1 and libgl1-mesa-dri. `simulate` and `compare` work without it."
)

_SOFTWARE_RENDERERS = "llvmpipe|softpipe|swrast|swiftshader|software|basic render|gdi generic"
_BYTES_A_PIXEL = 130
_DRIVER_BYTES = 400_000_000

BACKDROP, FLOOR_SHADOWS, BODIES, SHADE, PANELS = range(5)
"""The picture is built up in this order."""

Pixels = NDArray[np.uint8]


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """Silence standard error, to which Xlib reports each optional extension that a server lacks."""
    kept = os.dup(2)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


@cache
def graphics_pipe(module: str) -> core.GraphicsPipe | None:
    core.load_prc_file_data("gyroscene", _CONFIG)
    with _silenced_stderr():
        pipe = core.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe and pipe.is_valid() else None


def _framebuffer(depth: bool = False, samples: int = 0, floats: bool = False) -> core.FrameBufferProperties:
    wanted = core.FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_float_color(floats)
    wanted.set_rgba_bits(*[16 if floats else 8] * 4)
    wanted.set_depth_bits(24 if depth else 0)
    wanted.set_multisamples(samples)
    return wanted


class Display:
    """A display is one OpenGL context, with its output and its shaders. Closing the `main` display closes all."""

    def __init__(self, pipe: core.GraphicsPipe, wanted: core.WindowProperties, flags: int, main: bool = True) -> None:
        self._engine = core.GraphicsEngine.get_global_ptr()
        self._main = main
        self._tiny_buffer: core.GraphicsOutput | None = None
        framebuffer = _framebuffer()
        if flags & core.GraphicsPipe.BF_require_window:
            framebuffer.set_back_buffers(1)
            framebuffer.set_alpha_bits(0)  # A desktop would show through it.
        self.output = self._engine.make_output(pipe, "gyroscene", 0, framebuffer, wanted, flags)
        self._engine.open_windows()
        driver = self.output.get_gsg() if self.output and self.output.is_valid() else None
        # The shaders need GLSL 1.50.
        if not driver or (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (1, 50):
            self.close()
            raise InputError(NO_OPENGL)
        self.renderer: str = driver.driver_renderer
        self.driver = f"{driver.driver_vendor}, OpenGL {driver.driver_version}"
        self.in_software = bool(re.search(_SOFTWARE_RENDERERS, self.renderer, re.IGNORECASE))
        self.shaders = Shaders(driver, self._make_current)
        self.frames_drawn = 0
        self.largest_side: int = driver.max_texture_dimension
        self.output.set_clear_color_active(True)
        self.output.set_clear_depth_active(False)
        self._capture = core.Texture("capture")
        self._copying_to: core.Texture | None = None

    @property
    def size(self) -> tuple[int, int]:
        return max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)

    def texture_buffer(
        self, size: tuple[int, int], order: int, depth: bool = False, samples: int = 0, floats: bool = False
    ) -> tuple[core.GraphicsOutput, core.Texture]:
        """Make a buffer and the texture that it draws into. Buffers are drawn in rising `order`, before the output."""
        for count in dict.fromkeys((samples, 0)):  # If the driver refuses multisampling, try again without it.
            buffer = self._engine.make_output(
                self.output.get_pipe(),
                "buffer",
                order - 100,
                _framebuffer(depth, count, floats),
                core.WindowProperties(size=size),
                core.GraphicsPipe.BF_refuse_window,
                self.output.get_gsg(),
                self.output,
            )
            if buffer:
                texture = core.Texture("buffer")
                texture.wrap_u = texture.wrap_v = core.SamplerState.WM_clamp
                texture.minfilter = texture.magfilter = core.SamplerState.FT_linear
                buffer.add_render_texture(texture, core.GraphicsOutput.RTM_bind_or_copy)
                buffer.set_clear_color((0, 0, 0, 0))
                buffer.set_clear_color_active(True)
                buffer.set_clear_depth_active(depth)
                return buffer, texture
        raise InputError(f"cannot draw at {size[0]}x{size[1]}: the graphics driver refused. Try a smaller size.")

    def discard(self, buffer: core.GraphicsOutput) -> None:
        self._make_current()
        self._engine.remove_window(buffer)

    def draw(self) -> None:
        self._engine.render_frame()
        self.frames_drawn += 1

    def draw_only(self, *outputs: core.GraphicsOutput) -> None:
        """Draw these buffers, even if they are switched off. Every window's events are taken in meanwhile."""
        states = [(output, output.is_active()) for output in self._engine.get_windows()]
        for output, _ in states:
            output.set_active(output in outputs)
        self._engine.render_frame()
        self._engine.flip_frame()
        for output, active in states:
            output.set_active(active)

    def _make_current(self) -> None:
        """Make this context current by drawing in it, as Panda3D compiles and deletes in the context it last used."""
        if any(output.get_gsg() != self.output.get_gsg() for output in self._engine.get_windows()):
            self._draw_the_tiny_buffer()

    def _draw_the_tiny_buffer(self) -> None:
        if not self._tiny_buffer:
            self._tiny_buffer = self.texture_buffer((1, 1), order=0)[0]
            self._tiny_buffer.set_active(False)
            self.draw_only(self._tiny_buffer)  # A frame that opens a buffer may end in the other context.
        self.draw_only(self._tiny_buffer)

    def finish(self) -> None:
        """Wait until the driver has drawn all that it was given, as a benchmark must."""
        after_every_call = core.ConfigVariableBool("gl-finish")
        after_every_call.set_value(True)
        self._draw_the_tiny_buffer()
        after_every_call.set_value(False)

    def copy_next_frame(self, texture: core.Texture, to_memory: bool = False) -> None:
        if texture is not self._copying_to:
            self._copying_to = texture
            modes = core.GraphicsOutput
            self.output.clear_render_textures()
            self.output.add_render_texture(
                texture, modes.RTM_triggered_copy_ram if to_memory else modes.RTM_triggered_copy_texture
            )
        self.output.trigger_copy()

    def read_back(self, texture: core.Texture) -> None:
        self._engine.extract_texture_data(texture, self.output.get_gsg())

    def draw_and_capture(self) -> Pixels:
        """Return the picture's RGB pixels, in rows from the top."""
        self.copy_next_frame(self._capture, to_memory=True)
        self.draw()
        texture = self._capture
        image: Pixels = np.asarray(texture.get_ram_image())
        return image.reshape(texture.get_y_size(), texture.get_x_size(), -1)[::-1, :, 2::-1].copy()

    def close(self) -> None:
        if self._main:
            self._engine.remove_all_windows()
        elif self.output:
            if self._tiny_buffer:
                self._make_current()
            own = [output for output in self._engine.get_windows() if output.get_gsg() == self.output.get_gsg()]
            for output in own:
                self._engine.remove_window(output)


def _check_memory(size: tuple[int, int]) -> None:
    """Check that there is memory for this size, since a software renderer that runs out crashes the process."""
    needed = _BYTES_A_PIXEL * size[0] * size[1]
    try:
        mmap.mmap(-1, _DRIVER_BYTES + needed).close()
    except OSError:
        problem = f"there is not enough memory for a picture of {size[0]}x{size[1]}, which needs {needed // 10**6:,} MB"
        raise InputError(f"--size: {problem}. Choose a smaller size.") from None


def offscreen(size: tuple[int, int], main: bool = True) -> Display:
    """Return a display that draws into a buffer, and so needs no desktop."""
    modules = ("p3headlessgl", "pandagl") if sys.platform == "linux" else ("pandagl",)
    for module in modules:
        if pipe := graphics_pipe(module):
            _check_memory(size)
            try:
                return Display(pipe, core.WindowProperties(size=size), core.GraphicsPipe.BF_refuse_window, main)
            except InputError:
                continue
    raise InputError(NO_OPENGL)
