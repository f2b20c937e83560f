"""The monitors, from left to right."""

import sys
import threading
from contextlib import suppress
from typing import NamedTuple

from ..formats.errors import InputError

_SECONDS_BETWEEN_LOOKS = 1.0


class Bounds(NamedTuple):
    """On the desktop, with y down. macOS counts in points, and the others in pixels."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Bounds") -> int:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def centred(self, width: int, height: int) -> "Bounds":
        """A window of this size in the middle, shrunk if it would not fit."""
        width, height = min(width, self.width * 19 // 20), min(height, self.height * 9 // 10)
        return Bounds(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Monitor(NamedTuple):
    bounds: Bounds
    primary: bool = False
    name: str = ""
    hertz: float | None = None

    def __str__(self) -> str:
        x, y, width, height = self.bounds
        rate = f"{self.hertz:.4g} Hz" if self.hertz else ""
        return ", ".join(filter(None, (f"{width}x{height} at {x},{y}", rate, self.name, "primary" * self.primary)))


def list_monitors() -> list[Monitor]:
    """None if there is no desktop. Mirrored monitors count as one."""
    import screeninfo

    try:
        found = details = screeninfo.get_monitors("xrandr" if sys.platform == "linux" else None)
    except (screeninfo.ScreenInfoError, OSError):
        found = details = []
    if sys.platform == "linux":  # Window managers go by Xinerama, which lists the primary first but has no names.
        with suppress(screeninfo.ScreenInfoError, OSError):
            found = screeninfo.get_monitors("xinerama")
    known = {Bounds(monitor.x, monitor.y, monitor.width, monitor.height): monitor for monitor in details}
    primary = next((monitor for monitor in found if monitor.is_primary), found[0] if found else None)
    monitors: dict[Bounds, Monitor] = {}
    for monitor in sorted(found, key=lambda monitor: (monitor.x, monitor.y, monitor is not primary)):
        bounds = Bounds(monitor.x, monitor.y, monitor.width, monitor.height)
        detail = known.get(bounds, monitor)
        hertz = detail.refresh_rate or _mac_hertz(detail.name)
        monitors.setdefault(bounds, Monitor(bounds, monitor is primary, detail.name or "", hertz))
    return list(monitors.values())


def _mac_hertz(name: str | None) -> float | None:
    if sys.platform == "darwin":
        from AppKit import NSScreen

        return next(
            (screen.maximumFramesPerSecond() for screen in NSScreen.screens() if screen.localizedName() == name), None
        )
    return None


def choose_monitor(monitors: list[Monitor], number: int | None, for_a_talk: bool) -> Monitor:
    """The one with this number, from 1. Otherwise a talk takes the projector, which is one that is not primary."""
    if number is None:
        return next((monitor for monitor in monitors if monitor.primary != for_a_talk), monitors[0])
    if not 1 <= number <= len(monitors):
        listed = "; ".join(f"{count} is {monitor}" for count, monitor in enumerate(monitors, 1))
        raise InputError(f"--display: there is no display {number}. Display {listed}.")
    return monitors[number - 1]


class MonitorWatch:
    """Keeps `monitors` up to date from another thread, since asking takes much of a frame."""

    def __init__(self, monitors: list[Monitor]) -> None:
        self.monitors = monitors
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def _watch(self) -> None:
        while not self._stop.wait(_SECONDS_BETWEEN_LOOKS):
            self.monitors = list_monitors() or self.monitors  # While a cable is being moved there may be none.

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1)
