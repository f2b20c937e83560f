"""macOS, against a stand-in for AppKit that enforces the rules on which the real one crashes."""

import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import screeninfo

from gyroscene.desktop import frames, monitors
from gyroscene.desktop.monitors import Bounds, Monitor, MonitorWatch

TITLED, FULLSCREEN = 0b1111, 1 << 14  # NSWindowStyleMask
FULLSCREEN_NONE = 1 << 9  # NSWindowCollectionBehavior
HANDLE = 0x7F00
PROJECTOR = Bounds(-1280, -200, 1280, 720)


class Window:
    def __init__(self):
        self.style = TITLED
        self.behaviour = 0
        self.name = "gyroscene"
        self.rectangle = ((0, 0), (800, 450))

    def press_green_button(self):
        if not self.behaviour & FULLSCREEN_NONE:
            self.style |= FULLSCREEN

    def setCollectionBehavior_(self, behaviour):
        self.behaviour = behaviour

    def styleMask(self):
        return self.style

    def setStyleMask_(self, style):
        assert style & FULLSCREEN == self.style & FULLSCREEN, "AppKit throws"
        self.style = style
        self.name = ""

    def title(self):
        return self.name

    def setTitle_(self, title):
        self.name = title

    def frame(self):
        return self.rectangle

    def setFrame_display_(self, rectangle, _):
        self.rectangle = rectangle

    contentView = makeFirstResponder_ = MagicMock()


@pytest.fixture
def window(monkeypatch):
    """The only way to it is through its view, since this AppKit has no NSApp to list windows."""
    window = Window()
    views = {HANDLE: SimpleNamespace(window=lambda: window)}
    screen = MagicMock()
    screen.frame().size.height = 900
    appkit = SimpleNamespace(
        NSScreen=SimpleNamespace(screens=lambda: [screen]),
        NSWindowStyleMaskBorderless=0,
        NSWindowCollectionBehaviorFullScreenNone=FULLSCREEN_NONE,
    )
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    monkeypatch.setitem(sys.modules, "objc", SimpleNamespace(objc_object=lambda c_void_p: views[c_void_p]))
    for module in (frames, monitors):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    return window


def test_a_window_reaches_a_monitor_above_and_left_of_the_primary(window):
    frame = frames.frame_of(HANDLE)
    frame.cover(PROJECTOR)
    assert window.frame() == ((-1280, 380), (1280, 720))  # AppKit's y is that of the bottom edge, upward.
    assert frame.bounds() == PROJECTOR


def test_fullscreen_comes_and_goes_after_the_green_button(window):
    frame = frames.frame_of(HANDLE)
    window.press_green_button()
    frame.cover(PROJECTOR)
    assert window.style == 0
    frame.place(Bounds(0, 0, 800, 450))
    assert (window.style, window.name) == (TITLED, "gyroscene")


@pytest.mark.usefixtures("window")
def test_screens_are_asked_for_on_the_main_thread_once_a_second(monkeypatch):
    asked = []

    def get_monitors(enumerator):
        asked.append((enumerator, threading.current_thread()))
        return [screeninfo.Monitor(*PROJECTOR)]

    monkeypatch.setattr(screeninfo, "get_monitors", get_monitors)
    monkeypatch.setattr(monitors, "monotonic", lambda: 0.0)
    threads = set(threading.enumerate())
    laptop = Monitor(Bounds(0, 0, 1600, 900))
    watch = MonitorWatch([laptop])
    assert set(threading.enumerate()) <= threads
    assert watch.monitors == [laptop]
    monkeypatch.setattr(monitors, "monotonic", lambda: 1.0)
    assert watch.monitors == watch.monitors == [Monitor(PROJECTOR, primary=True)]
    assert asked == [("osx", threading.current_thread())]
    watch.close()
