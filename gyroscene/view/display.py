"""Somewhere to draw: a window, or a buffer that needs no display."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from ..formats.errors import InputError

_CONFIG = """
gl-version 3 2
textures-power-2 none
model-cache-dir
print-pipe-types 0
notify-level fatal
default-directnotify-level error
transform-cache 0
garbage-collect-states 0
"""
_NO_OPENGL = (
    "cannot draw: gyroscene needs OpenGL 3.2. Update the graphics driver; on a bare Linux machine, "
    "install libgl1, libegl1 and libgl1-mesa-dri. `simulate` and `compare` work without it."
)
_NO_DISPLAY = "there is no display for a window. `render` draws pictures and `simulate` writes numbers without one."

Pixels = NDArray[np.uint8]


class Placement(NamedTuple):
    size: tuple[int, int] | None = None
    fullscreen: bool = False
    borderless_at: tuple[int, int] | None = None


@contextmanager
def _hushed() -> Iterator[None]:
    """Xlib reports each optional extension that a server lacks, straight to standard error."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


@cache
def _pipe(module: str) -> core.GraphicsPipe | None:
    core.load_prc_file_data("gyroscene", _CONFIG)
    with _hushed():
        pipe = core.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe and pipe.is_valid() else None


def _framebuffer(depth: bool = False, samples: int = 0) -> core.FrameBufferProperties:
    wanted = core.FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_rgba_bits(8, 8, 8, 8)
    wanted.set_depth_bits(24 if depth else 0)
    wanted.set_multisamples(samples)
    return wanted


class Display:
    def __init__(self, pipe: core.GraphicsPipe, wanted: core.WindowProperties, flags: int) -> None:
        self._engine = core.GraphicsEngine.get_global_ptr()
        framebuffer = _framebuffer()
        if flags & core.GraphicsPipe.BF_require_window:
            framebuffer.set_back_buffers(1)
            framebuffer.set_alpha_bits(0)  # A desktop would show through it.
        self.output = self._engine.make_output(pipe, "gyroscene", 0, framebuffer, wanted, flags)
        self._engine.open_windows()
        driver = self.output.get_gsg() if self.output and self.output.is_valid() else None
        if not driver or (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (1, 50):
            self.close()
            raise InputError(_NO_OPENGL)
        self.renderer: str = driver.driver_renderer
        self.largest_side: int = driver.max_texture_dimension
        self.output.set_clear_color_active(True)
        self.output.set_clear_depth_active(False)
        self._capture = core.Texture("capture")
        self.output.add_render_texture(self._capture, core.GraphicsOutput.RTM_triggered_copy_ram)

    @property
    def size(self) -> tuple[int, int]:
        return max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)

    def texture_buffer(
        self, size: tuple[int, int], order: int, depth: bool = False, samples: int = 0
    ) -> tuple[core.GraphicsOutput, core.Texture]:
        """Buffers are drawn in rising order, all before the picture itself."""
        for count in dict.fromkeys((samples, 0)):
            buffer = self._engine.make_output(
                self.output.get_pipe(),
                "buffer",
                order - 100,
                _framebuffer(depth, count),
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
                buffer.set_clear_color_active(True)
                buffer.set_clear_depth_active(depth)
                return buffer, texture
        raise InputError(f"cannot draw at {size[0]}x{size[1]}: the graphics driver refused. Try a smaller size.")

    def discard(self, buffer: core.GraphicsOutput) -> None:
        self._engine.remove_window(buffer)

    def draw(self) -> None:
        self._engine.render_frame()

    def draw_and_capture(self) -> Pixels:
        """Rows from the top, in RGB."""
        self.output.trigger_copy()
        self.draw()
        texture = self._capture
        image: Pixels = np.asarray(texture.get_ram_image())
        return image.reshape(texture.get_y_size(), texture.get_x_size(), -1)[::-1, :, 2::-1].copy()

    def close(self) -> None:
        self._engine.remove_all_windows()


def offscreen(size: tuple[int, int], wait_for_pixels: bool = False) -> Display:
    """With `wait_for_pixels`, drawing returns only when the driver has finished, as a benchmark needs."""
    modules = ("p3headlessgl", "pandagl") if sys.platform == "linux" else ("pandagl",)
    for module in modules:
        if pipe := _pipe(module):
            core.ConfigVariableBool("gl-finish").set_value(wait_for_pixels)
            try:
                return Display(pipe, core.WindowProperties(size=size), core.GraphicsPipe.BF_refuse_window)
            except InputError:
                continue
    raise InputError(_NO_OPENGL)


class Window(Display):
    def __init__(self, placement: Placement) -> None:
        pipe = _pipe("pandagl")
        if pipe is None:
            raise InputError(_NO_OPENGL if _has_display() else _NO_DISPLAY)
        self._desktop = (pipe.get_display_width() or 1280, pipe.get_display_height() or 720)
        width = min(1600, self._desktop[0] * 9 // 10, self._desktop[1] * 8 // 5)
        self._windowed_size = placement.size or (width, width * 9 // 16)
        self._fullscreen = placement.fullscreen
        wanted = self._shape()
        wanted.set_title("gyroscene")
        if placement.borderless_at:
            wanted.set_origin(*placement.borderless_at)
            wanted.set_undecorated(True)
        super().__init__(pipe, wanted, core.GraphicsPipe.BF_require_window)
        assert isinstance(self.output, core.GraphicsWindow)
        self.window: core.GraphicsWindow = self.output
        self._cursor_hidden = False

    def _shape(self) -> core.WindowProperties:
        # Without the desktop's own size, fullscreen would try to switch the display's mode.
        return core.WindowProperties(
            fullscreen=self._fullscreen, size=self._desktop if self._fullscreen else self._windowed_size
        )

    @property
    def minimised(self) -> bool:
        return self.window.get_properties().get_minimized()

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen != self._fullscreen:
            if fullscreen:
                self._windowed_size = self.size
            self._fullscreen = fullscreen
            self.window.request_properties(self._shape())

    def hide_cursor(self, hidden: bool) -> None:
        if hidden != self._cursor_hidden:
            self._cursor_hidden = hidden
            self.window.request_properties(core.WindowProperties(cursor_hidden=hidden))

    def listen(self) -> None:
        """Take in the desktop's events without drawing anything."""
        outputs = list(self._engine.get_windows())
        active = [output for output in outputs if output.is_active()]
        for output in active:
            output.set_active(False)
        self.draw()
        for output in active:
            output.set_active(True)

    def draw(self) -> None:
        super().draw()
        self._engine.flip_frame()
        core.EventQueue.get_global_event_queue().clear()


def _has_display() -> bool:
    """Whether an X server is there, to tell a missing display from a missing driver."""
    host, _, number = os.environ.get("DISPLAY", "").rpartition(":")
    local = f"/tmp/.X11-unix/X{number.partition('.')[0]}"
    return sys.platform != "linux" or bool(host) or (bool(number) and os.path.exists(local))  # noqa: PTH110
