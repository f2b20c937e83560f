"""Opens a window on the desktop."""

import os
import sys

from panda3d import core

from ..desktop.frames import frame_of
from ..desktop.monitors import Bounds, Monitor, list_monitors
from ..formats.errors import InputError
from .display import NO_OPENGL, Display, graphics_pipe

_NO_DISPLAY = "there is no display for a window. `render` draws pictures and `simulate` writes numbers without one."
_CLOSE_REQUEST = "close-request"


def _window_pipe() -> core.GraphicsPipe:
    # With no DISPLAY, Panda3D would try another user's display.
    if _has_display() and (pipe := graphics_pipe("pandagl")):
        return pipe
    raise InputError(NO_OPENGL if _has_display() else _NO_DISPLAY)


def _has_display() -> bool:
    """Return whether an X server answers, to tell a missing display from a missing driver."""
    host, _, number = os.environ.get("DISPLAY", "").rpartition(":")
    local = f"/tmp/.X11-unix/X{number.partition('.')[0]}"
    return sys.platform != "linux" or bool(host) or (bool(number) and os.path.exists(local))  # noqa: PTH110


def usable_monitors() -> list[Monitor]:
    """Return at least one monitor, or raise an error that says why no window can open."""
    pipe = _window_pipe()
    zoom = pipe.get_display_zoom()
    desktop = Bounds(0, 0, pipe.get_display_width() or 1280, pipe.get_display_height() or 720)
    return list_monitors(zoom) or [Monitor(desktop, primary=True, zoom=zoom)]


class Window(Display):
    def __init__(self, bounds: Bounds, borderless: bool, main: bool = True) -> None:
        """Open a window. Only the main window waits for vertical sync, as two that waited would halve the rate."""
        self.asked_to_close = False
        title = "gyroscene" if main else "gyroscene presenter"
        wanted = core.WindowProperties(title=title, origin=bounds[:2], size=bounds[2:], undecorated=borderless)
        pipe = _window_pipe()
        vsync = core.ConfigVariableBool("sync-video")
        vsync.set_value(main)
        try:
            super().__init__(pipe, wanted, core.GraphicsPipe.BF_require_window, main)
        finally:
            vsync.clear_local_value()
        assert isinstance(self.output, core.GraphicsWindow)
        self.window: core.GraphicsWindow = self.output
        if main:  # There may be unsaved edits, so the window closes only when the program agrees.
            self.window.set_close_request_event(_CLOSE_REQUEST)
        self.frame = frame_of(self.window.get_window_handle().get_int_handle())
        if sys.platform == "darwin":  # There Panda3D takes a negative origin to mean the middle of the screen.
            self.frame.place(bounds)
        self._cursor_hidden = False

    @property
    def minimised(self) -> bool:
        return self.window.get_properties().get_minimized()

    @property
    def focused(self) -> bool:
        return self.window.get_properties().get_foreground()

    def hide_cursor(self, hidden: bool) -> None:
        if hidden != self._cursor_hidden:
            self._cursor_hidden = hidden
            self.window.request_properties(core.WindowProperties(cursor_hidden=hidden))

    def listen(self) -> None:
        """Take in the desktop's events without drawing anything."""
        self.draw_only()
        self._take_events()

    def _take_events(self) -> None:
        queue = core.EventQueue.get_global_event_queue()
        while not queue.is_queue_empty():
            if queue.dequeue_event().name == _CLOSE_REQUEST:
                self.asked_to_close = True

    def draw(self) -> None:
        super().draw()
        self._engine.flip_frame()
        self._take_events()
