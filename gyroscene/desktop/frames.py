"""Moves a window, and makes the window cover a single monitor.

Panda3D's own fullscreen is unsuitable for a talk. On macOS it blanks every other display, and on Windows it takes the
primary monitor and minimises when it loses the focus. No display's mode is ever changed here.
"""

import ctypes
import sys
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from typing import Any, Protocol

from .monitors import Bounds


class Frame(Protocol):
    """A native window that can be moved, resized and made to cover a monitor."""

    def bounds(self) -> Bounds:
        """Return where the window is, in the form that `place` takes."""

    def place(self, bounds: Bounds) -> None:
        """Make the window an ordinary framed window with these bounds."""

    def cover(self, monitor: Bounds) -> None:
        """Make the window fill this monitor, with no frame."""

    def stay_above(self, above: bool) -> None:
        """Set whether the window stays above the taskbar, the menu bar and other windows."""


def frame_of(handle: int) -> Frame:
    """Return the frame of the window with this Panda3D handle, which is an HWND, an NSView or an X window."""
    if sys.platform == "win32":
        return WindowsFrame(handle, ctypes.WinDLL("user32"))
    if sys.platform == "darwin":
        import AppKit
        import objc

        return MacFrame(AppKit, objc.objc_object(c_void_p=handle).window())
    return X11Frame(handle)


class WindowsFrame:
    """A window on Windows, moved through user32. The constants have the names of the Win32 API."""

    _GWL_STYLE = -16
    _WS_OVERLAPPEDWINDOW = 0x00CF0000
    _SWP_NOSIZE = 0x1
    _SWP_NOMOVE = 0x2
    _SWP_NOZORDER = 0x4
    _SWP_NOACTIVATE = 0x10
    _SWP_FRAMECHANGED = 0x20
    _HWND_TOPMOST = -1
    _HWND_NOTOPMOST = -2

    def __init__(self, handle: int, user32: Any) -> None:
        self._window = c_void_p(handle)
        self._user32 = user32
        self._borders = user32.GetWindowLongW(self._window, self._GWL_STYLE) & self._WS_OVERLAPPEDWINDOW

    def bounds(self) -> Bounds:
        corners = (ctypes.c_int32 * 4)()
        self._user32.GetWindowRect(self._window, corners)
        left, top, right, bottom = corners
        return Bounds(left, top, right - left, bottom - top)

    def place(self, bounds: Bounds) -> None:
        self._reshape(bounds, self._borders)

    def cover(self, monitor: Bounds) -> None:
        self._reshape(monitor, borders=0)

    def _reshape(self, bounds: Bounds, borders: int) -> None:
        """Move and resize the window. `borders` holds the style bits of its frame, or is zero for no frame."""
        style = self._user32.GetWindowLongW(self._window, self._GWL_STYLE)
        self._user32.SetWindowLongW(self._window, self._GWL_STYLE, style & ~self._WS_OVERLAPPEDWINDOW | borders)
        self._user32.SetWindowPos(self._window, None, *bounds, self._SWP_NOZORDER | self._SWP_FRAMECHANGED)

    def stay_above(self, above: bool) -> None:
        insert_after = c_void_p(self._HWND_TOPMOST if above else self._HWND_NOTOPMOST)
        flags = self._SWP_NOSIZE | self._SWP_NOMOVE | self._SWP_NOACTIVATE
        self._user32.SetWindowPos(self._window, insert_after, 0, 0, 0, 0, flags)


class MacFrame:
    """A window on macOS, moved through AppKit because Panda3D cannot place it at negative coordinates.

    AppKit measures y upward from the bottom of the primary screen.
    """

    def __init__(self, appkit: Any, window: Any) -> None:
        self._appkit = appkit
        self._window = window
        self._title = window.title()
        self._style = window.styleMask()
        # AppKit throws if a new style clears the native fullscreen bit, so the green button must only zoom.
        window.setCollectionBehavior_(appkit.NSWindowCollectionBehaviorFullScreenNone)

    def _flip_y(self, y: float, height: float) -> int:
        """Convert a rectangle's y between AppKit's upward measure and our downward measure, in either direction."""
        return round(float(self._appkit.NSScreen.screens()[0].frame().size.height) - y - height)

    def bounds(self) -> Bounds:
        (x, y), (width, height) = self._window.frame()
        return Bounds(round(x), self._flip_y(y, height), round(width), round(height))

    def place(self, bounds: Bounds) -> None:
        self._reshape(bounds, self._style)

    def cover(self, monitor: Bounds) -> None:
        self._reshape(monitor, self._appkit.NSWindowStyleMaskBorderless)

    def _reshape(self, bounds: Bounds, style: int) -> None:
        window = self._window
        x, y, width, height = bounds
        window.setStyleMask_(style)
        window.setFrame_display_(((x, self._flip_y(y, height)), (width, height)), True)
        # A change of style loses the title, and takes the keyboard from the view.
        window.setTitle_(self._title)
        window.makeFirstResponder_(window.contentView())

    def stay_above(self, above: bool) -> None:
        self._window.setLevel_(self._appkit.NSStatusWindowLevel if above else self._appkit.NSNormalWindowLevel)


_CLIENT_MESSAGE = 33
_SUBSTRUCTURE_MASKS = 3 << 19  # SubstructureNotifyMask and SubstructureRedirectMask.
# The flags which say that x, y, width and height are all given, and exclude the window's frame.
_MOVE_AND_RESIZE = 0xF0A


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("sent", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message", c_ulong),
        ("format", c_int),
        ("data", c_long * 5),
        ("padding", c_long * 24),
    )


class X11Frame:
    """A window on X11, moved by EWMH messages to the window manager, or directly if no manager is running."""

    def __init__(self, handle: int) -> None:
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = c_void_p
        xlib.XInternAtom.restype = xlib.XDefaultRootWindow.restype = xlib.XGetSelectionOwner.restype = c_ulong
        self._display = c_void_p(xlib.XOpenDisplay(None))
        self._window = c_ulong(handle)
        self._root = c_ulong(xlib.XDefaultRootWindow(self._display))

    def _atom(self, name: str) -> int:
        return int(self._xlib.XInternAtom(self._display, name.encode(), 0))

    def _send_to_manager(self, message: str, *data: int) -> None:
        event = _ClientMessage(
            type=_CLIENT_MESSAGE,
            sent=1,
            window=self._window,
            message=self._atom(message),
            format=32,  # The number of bits in each item of data.
            data=(c_long * 5)(*data),
        )
        self._xlib.XSendEvent(self._display, self._root, 0, c_long(_SUBSTRUCTURE_MASKS), byref(event))

    def bounds(self) -> Bounds:
        x = c_int()
        y = c_int()
        width = c_int()
        height = c_int()
        unused = c_int()
        unused_window = c_ulong()
        self._xlib.XGetGeometry(
            self._display, self._window, *map(byref, (unused_window, x, y, width, height, unused, unused))
        )
        # That position is relative to the manager's frame, so x and y are overwritten with the desktop's.
        self._xlib.XTranslateCoordinates(
            self._display, self._window, self._root, 0, 0, *map(byref, (x, y, unused_window))
        )
        return Bounds(x.value, y.value, width.value, height.value)

    def place(self, bounds: Bounds) -> None:
        self._reshape(bounds, fullscreen=False)

    def cover(self, monitor: Bounds) -> None:
        self._reshape(monitor, fullscreen=True)

    def _reshape(self, bounds: Bounds, fullscreen: bool) -> None:
        # A running window manager owns this selection.
        has_a_manager = self._xlib.XGetSelectionOwner(self._display, c_ulong(self._atom("WM_S0")))
        if has_a_manager:
            state = self._atom("_NET_WM_STATE_FULLSCREEN")
            # The data are: whether to add the state or remove it, the state, no second state, and 1 for an ordinary
            # application. Fullscreen is left first, since a fullscreen window cannot be moved.
            self._send_to_manager("_NET_WM_STATE", 0, state, 0, 1)
            # Fullscreen takes the monitor that the window is on, so a small window is moved there first.
            target = bounds.centred(640, 360) if fullscreen else bounds
            self._send_to_manager("_NET_MOVERESIZE_WINDOW", _MOVE_AND_RESIZE, *target)
            self._send_to_manager("_NET_WM_STATE", fullscreen, state, 0, 1)
        else:
            self._xlib.XMoveResizeWindow(self._display, self._window, *bounds)
        self._xlib.XFlush(self._display)

    def stay_above(self, above: bool) -> None:
        """Do nothing, because the window manager already keeps a fullscreen window above its panels."""
