"""Errors from the driver never stop the picture."""

import ctypes
import sys

import pytest
from panda3d import core

from gyroscene.cli.trial_picture import fault_in_picture
from gyroscene.view.display import Display

OPENGL = {"linux": "libGL.so.1", "win32": "opengl32", "darwin": "/System/Library/Frameworks/OpenGL.framework/OpenGL"}
NO_SUCH_CAPABILITY = 0xDEAD


@pytest.fixture(autouse=True)
def fifty_errors_after_each_picture(monkeypatch):
    opengl = ctypes.CDLL(OPENGL[sys.platform])
    clock = core.ClockObject.get_global_clock()
    capture = Display.draw_and_capture

    def capture_and_err(display):
        pixels = capture(display)
        for _ in range(50):
            opengl.glEnable(NO_SUCH_CAPABILITY)
            clock.set_frame_time(clock.get_frame_time() + 2)  # Panda3D looks for errors once a second.
            display.draw()
        return pixels

    monkeypatch.setattr(Display, "draw_and_capture", capture_and_err)
    clock.set_mode(core.ClockObject.M_slave)
    yield
    clock.set_mode(core.ClockObject.M_normal)


def test_the_bodies_go_on_turning():
    assert fault_in_picture("fast") is None


def test_with_panda3ds_own_limit_the_same_errors_freeze_them():
    limit = core.ConfigVariableInt("gl-max-errors", 20)
    limit.set_value(20)
    try:
        assert fault_in_picture("fast") == "a body does not turn"
    finally:
        limit.clear_local_value()
