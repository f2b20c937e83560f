"""A desktop that is scaled, as Windows is at 200%."""

import time
from unittest.mock import MagicMock

import pytest
import screeninfo

from gyroscene.desktop import monitors
from gyroscene.desktop.monitors import Bounds, Monitor, MonitorWatch, first_window
from gyroscene.view import window

UHD = Bounds(0, 0, 3840, 2160)


@pytest.mark.parametrize(
    ("monitor", "size", "expected"),
    [
        (Monitor(UHD), None, Bounds(1120, 630, 1600, 900)),
        (Monitor(UHD, zoom=2.0), None, Bounds(320, 180, 3200, 1800)),
        (Monitor(Bounds(3840, 0, 1280, 720), zoom=2.0), None, Bounds(3940, 56, 1080, 607)),
        (Monitor(UHD, zoom=2.0), (640, 360), Bounds(1600, 900, 640, 360)),
    ],
)
def test_the_first_window_grows_with_the_zoom_unless_its_size_was_given(monitor, size, expected):
    assert first_window(monitor, size) == expected


@pytest.mark.parametrize("listed", [[screeninfo.Monitor(*UHD)], []])
def test_monitors_have_the_zoom_that_panda3d_found(monkeypatch, listed):
    pipe = MagicMock(get_display_zoom=lambda: 2.0, get_display_width=lambda: 3840, get_display_height=lambda: 2160)
    monkeypatch.setattr(window, "_window_pipe", lambda: pipe)
    monkeypatch.setattr(screeninfo, "get_monitors", lambda _: listed)
    assert window.usable_monitors() == [Monitor(UHD, primary=True, zoom=2.0)]


def test_a_monitor_that_is_plugged_in_later_has_the_zoom_too(monkeypatch):
    monkeypatch.setattr(screeninfo, "get_monitors", lambda _: [screeninfo.Monitor(*UHD)])
    monkeypatch.setattr(monitors, "_SECONDS_BETWEEN_LOOKS", 0)
    first = [Monitor(Bounds(0, 0, 1600, 900), zoom=2.0)]
    watch = MonitorWatch(first)
    deadline = time.monotonic() + 60
    while watch.monitors == first and time.monotonic() < deadline:
        time.sleep(0.01)
    watch.close()
    assert watch.monitors == [Monitor(UHD, primary=True, zoom=2.0)]
