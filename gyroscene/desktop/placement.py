"""Decides where the window belongs, as the speaker asks and as monitors come and go."""

from .frames import Frame
from .monitors import Bounds, Monitor, choose_monitor


class Placement:
    """Keeps a window on the right monitor.

    A fullscreen talk takes the projector, unless the speaker has `chosen` a monitor. The notes go on another monitor.
    """

    def __init__(self, frame: Frame, monitors: list[Monitor], chosen: Monitor | None = None) -> None:
        self._frame = frame
        self._monitors = monitors
        self._chosen = chosen
        self._covered: Monitor | None = None  # The monitor that the window fills, or None if not fullscreen.
        self._wanted: Monitor | None = None  # The monitor to cover, remembered even while unplugged.
        self._windowed = frame.bounds()  # The bounds to return to after fullscreen.
        self._home = self.monitor  # The monitor that the window was on before going fullscreen.
        self._above = False

    @property
    def monitor(self) -> Monitor:
        """The monitor that most of the window is on."""
        return self._covered or self._monitor_under(self._frame.bounds())

    @property
    def other_monitor(self) -> Monitor | None:
        """The monitor for the speaker's notes, or None if there is only one monitor."""
        if len(self._monitors) < 2:
            return None
        others = [monitor for monitor in self._monitors if monitor != self.monitor]
        return max(others, key=lambda monitor: monitor.primary, default=None)

    def _monitor_under(self, window: Bounds) -> Monitor:
        return max(self._monitors, key=lambda monitor: (monitor.bounds.overlap(window), monitor.primary))

    def update(self, fullscreen: bool, focused: bool, monitors: list[Monitor], for_a_talk: bool = False) -> None:
        """Move the window, if need be, to suit the current mode and the monitors that are now connected."""
        if monitors != self._monitors:
            self._monitors = monitors
            self._follow_monitors()
        if fullscreen:
            self._go_fullscreen(for_a_talk)
        elif self._covered:
            self._leave_fullscreen(self._covered)
        # With one monitor, the speaker must be able to switch to another program.
        above = fullscreen and (focused or len(monitors) > 1)
        if above != self._above:
            self._above = above
            self._frame.stay_above(above)

    def _go_fullscreen(self, for_a_talk: bool) -> None:
        """Cover the window's own monitor or, for a talk, the chosen monitor or the projector."""
        if not self._covered:
            self._windowed = self._frame.bounds()
            self._home = self.monitor
        monitor = self.monitor
        if for_a_talk and self._chosen:
            monitor = self._closest_match(self._chosen)
        # A monitor that is not primary is taken to be the projector, so a window that is already on one stays.
        elif for_a_talk and monitor.primary:
            monitor = choose_monitor(self._monitors, number=None, for_a_talk=True)
        if monitor != self._covered:
            self._wanted = monitor
            self._cover(monitor)

    def _leave_fullscreen(self, covered: Monitor) -> None:
        """Put the window back where it was, unless the speaker has moved the talk or that monitor has gone."""
        self._covered = None
        home = self._home if self._home in self._monitors and not self._chosen else covered
        self._frame.place(self._windowed if self._is_on(self._windowed, home) else self._centred_on(home))

    def next_monitor(self) -> bool:
        """Move the window to the next monitor, and return whether there was another to move to."""
        if len(self._monitors) < 2:
            return False
        following = self._monitors[(self._monitors.index(self.monitor) + 1) % len(self._monitors)]
        if self._covered:
            self._wanted = self._chosen = following
            self._cover(following)
        else:
            self._windowed = self._frame.bounds()
            self._frame.place(self._centred_on(following))
        return True

    def _cover(self, monitor: Monitor) -> None:
        self._covered = monitor
        self._frame.cover(monitor.bounds)

    def _is_on(self, window: Bounds, monitor: Monitor) -> bool:
        return self._monitor_under(window) == monitor and monitor.bounds.overlap(window) > 0

    def _centred_on(self, monitor: Monitor) -> Bounds:
        return monitor.bounds.centred(self._windowed.width, self._windowed.height)

    def _closest_match(self, wanted: Monitor) -> Monitor:
        """Return the connected monitor that is most like `wanted`, which may have been moved or unplugged."""

        def similarity(monitor: Monitor) -> tuple[bool, bool, bool]:
            same_name = bool(wanted.name) and monitor.name == wanted.name
            same_corner = (monitor.bounds.x, monitor.bounds.y) == (wanted.bounds.x, wanted.bounds.y)
            return (same_name, monitor.primary == wanted.primary, same_corner)

        return max(self._monitors, key=similarity)

    def _follow_monitors(self) -> None:
        """Move the window off a monitor that was unplugged. A fullscreen talk returns when the projector does."""
        if self._covered and self._wanted:
            self._cover(self._closest_match(self._wanted))
            return
        window = self._frame.bounds()
        monitor = self._monitor_under(window)
        if not self._is_on(window, monitor):
            self._windowed = window
            self._frame.place(self._centred_on(monitor))
