"""Lists the monitors from left to right, and watches for changes to them."""

import sys
import threading
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from ..formats.errors import InputError

_SECONDS_BETWEEN_LOOKS = 1.0
_WINDOW_WIDTH = 1600  # The width of a new window, at a zoom of 1.
# Left to itself, screeninfo tries X11 before AppKit, and would list XQuartz's screens on a Mac that has it.
_ENUMERATORS = {"linux": "xrandr", "darwin": "osx"}


class Bounds(NamedTuple):
    """A rectangle on the desktop, with y down, in points on macOS and in pixels elsewhere."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Bounds") -> int:
        """Return the area that this rectangle shares with another."""
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)

    def centred(self, width: int, height: int) -> "Bounds":
        """Return a rectangle of this size centred in these bounds, shrunk if it would not fit."""
        # Some room is left for the window's frame and the desktop's panels.
        width = min(width, self.width * 19 // 20)
        height = min(height, self.height * 9 // 10)
        return Bounds(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Monitor(NamedTuple):
    bounds: Bounds
    primary: bool = False
    name: str = ""
    hertz: float | None = None
    zoom: float = 1.0  # The desktop's scaling, which is 2 at 200%.

    def __str__(self) -> str:
        x, y, width, height = self.bounds
        rate = f"{self.hertz:.4g} Hz" if self.hertz else ""
        parts = (f"{width}x{height} at {x},{y}", rate, self.name, "primary" if self.primary else "")
        return ", ".join(filter(None, parts))


def list_monitors(zoom: float = 1.0) -> list[Monitor]:
    """Return the monitors, each with this zoom, counting mirrored monitors once. With no desktop, the list is empty."""
    import screeninfo

    try:
        details = screeninfo.get_monitors(_ENUMERATORS.get(sys.platform))
    except (screeninfo.ScreenInfoError, OSError):
        details = []
    found = details  # `found` gives the layout, and `details` gives the names and the refresh rates.
    if sys.platform == "linux":  # Window managers follow Xinerama, which lists the primary first but has no names.
        with suppress(screeninfo.ScreenInfoError, OSError):
            found = screeninfo.get_monitors("xinerama")
    known = {Bounds(monitor.x, monitor.y, monitor.width, monitor.height): monitor for monitor in details}
    primary = next((monitor for monitor in found if monitor.is_primary), found[0] if found else None)
    monitors: dict[Bounds, Monitor] = {}
    # Mirrored monitors share their bounds and only the first is kept, so the primary is sorted first.
    for monitor in sorted(found, key=lambda monitor: (monitor.x, monitor.y, monitor is not primary)):
        bounds = Bounds(monitor.x, monitor.y, monitor.width, monitor.height)
        detail = known.get(bounds, monitor)
        hertz = detail.refresh_rate or _mac_refresh_rate(detail.name)
        monitors.setdefault(bounds, Monitor(bounds, monitor is primary, detail.name or "", hertz, zoom))
    return list(monitors.values())


def _mac_refresh_rate(name: str | None) -> float | None:
    if sys.platform == "darwin":
        from AppKit import NSScreen

        rates = (screen.maximumFramesPerSecond() for screen in NSScreen.screens() if screen.localizedName() == name)
        return next(rates, None)
    return None


def choose_monitor(monitors: list[Monitor], number: int | None, for_a_talk: bool) -> Monitor:
    """Return the monitor with this number, counted from 1.

    With no number, a talk takes the projector, meaning a monitor that is not primary, and anything
    else takes the primary monitor.
    """
    if number is None:
        wants_primary = not for_a_talk
        return next((monitor for monitor in monitors if monitor.primary == wants_primary), monitors[0])
    if not 1 <= number <= len(monitors):
        listed = "; ".join(f"{count} is {monitor}" for count, monitor in enumerate(monitors, 1))
        raise InputError(f"--display: there is no display {number}. Display {listed}.")
    return monitors[number - 1]


def first_window(monitor: Monitor, size: tuple[int, int] | None) -> Bounds:
    """Return the bounds of a new window, centred at exactly `size` pixels or else at a suitable 16:9 size."""
    screen = monitor.bounds
    if size is None:
        # At 16:9, a width of 3/2 of the screen's height fills about 85% of that height.
        width = min(round(_WINDOW_WIDTH * monitor.zoom), screen.width * 9 // 10, screen.height * 3 // 2)
        size = (width, width * 9 // 16)
    width, height = size
    return screen.centred(width, height)._replace(width=width, height=height)  # This undoes any shrinking.


class MonitorWatch:
    """Keeps `monitors` up to date.

    Listing the monitors takes much of a frame, so a background thread does it. AppKit is not safe
    to call from such a thread, so on macOS they are listed when `monitors` is read.
    """

    def __init__(self, monitors: list[Monitor]) -> None:
        self._monitors = monitors
        self._refreshed_at = monotonic()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        if sys.platform != "darwin":
            self._thread = threading.Thread(target=self._watch, daemon=True)
            self._thread.start()

    @property
    def monitors(self) -> list[Monitor]:
        if not self._thread and monotonic() - self._refreshed_at >= _SECONDS_BETWEEN_LOOKS:
            self._refreshed_at = monotonic()
            self._refresh()
        return self._monitors

    def _watch(self) -> None:
        while not self._stop.wait(_SECONDS_BETWEEN_LOOKS):
            self._refresh()

    def _refresh(self) -> None:
        zoom = self._monitors[0].zoom  # Panda3D finds a single zoom for the whole desktop, at start-up.
        self._monitors = list_monitors(zoom) or self._monitors  # While a cable is being moved there may be none.

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(timeout=1)
