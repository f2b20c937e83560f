"""Runs the presenter's window. It is redrawn sparingly, so that the audience's picture keeps nearly all the time."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from ..desktop.monitors import Monitor
from ..desktop.placement import Placement
from ..physics.rotation import ZERO
from ..simulation.sampling import samples_of
from ..ui.input import keyboard
from ..ui.kit.bridge import Bridge
from ..ui.kit.events import Events
from ..ui.kit.guard import Guard
from ..ui.presenter_view import PresenterView
from ..view.display import Display
from ..view.mirror import Mirror
from ..view.window import Window
from .frame import App

_REST_FACTOR = 14  # After a redraw, the window rests for this many times as long as the redraw took.
_MIRROR_SECONDS = 1 / 15
_CLOCK_SECONDS = 0.5
_BUSY_SECONDS = 1.0


class PresenterScreen:
    """The presenter's screen draws the presenter's view and reads its input, in a window or off screen."""

    def __init__(self, display: Display, app: App, strict: bool = True) -> None:
        self.display = display
        self._app = app
        self.events = Events()
        display.output.set_active(False)
        self._bridge = Bridge(display)
        self.mirror = Mirror(app.display)
        self._view = PresenterView(app.workspace, Guard(app.workspace.notices, strict), self._bridge.pictures)
        self._live = self._bridge.pictures.register_external_texture(self.mirror.texture)
        app.activate()

    @contextmanager
    def active(self) -> Iterator[None]:
        self._bridge.activate()
        try:
            yield
        finally:
            self._app.activate()

    def compose(self, seconds: float) -> None:
        """Handle this window's input, and make its next picture. `seconds` is the real time since the last one."""
        app = self._app
        controls = self._view.panels
        width, height = self._app.display.size
        with self.active():
            controls.prepare(self.display.size)
            self.display.output.set_clear_color((*controls.painter.palette["stage"], 1.0))
            self.events.deliver_events(seconds)
            self._bridge.begin(seconds)
            app.other_thrust = keyboard.handle(self.events, app.workspace, controls.widgets)
            self._view.draw(self.display.size, self._live, width / height, samples_of(app.workspace.player.run))
            self._bridge.end()
            app.other_highlighted = controls.highlighted

    def close(self) -> None:
        self._bridge.close()
        self._app.activate()
        self._app.other_thrust = ZERO
        self._app.other_highlighted = None
        self.mirror.close()
        self.display.close()


class _OpenWindow(NamedTuple):
    window: Window
    screen: PresenterScreen
    monitor: Monitor


class PresenterWindow:
    """This window opens on the speaker's display while a talk covers another, and moves if the displays change."""

    def __init__(self, app: App, placement: Placement) -> None:
        self._app = app
        self._workspace = app.workspace
        self._placement = placement
        self._open: _OpenWindow | None = None
        self._rests_until = 0.0
        self._drawn_at = 0.0
        self._mirrored_at = 0.0
        self._will_mirror = False

    def poll(self, seconds: float) -> bool:
        """Open, move or close the window as needed, and read its input. Return whether anything happened."""
        workspace = self._workspace
        screen = self._workspace.screen
        if self._open and self._open.window.window.is_closed():  # The speaker closed it, so it must not reopen.
            workspace.arrange(presenter_wanted=False)
        wanted = workspace.presenter and workspace.screen.presenter_wanted and (screen.fullscreen or screen.borderless)
        monitor = self._placement.other_monitor if wanted else None
        present_monitor = self._open.monitor if self._open else None
        if monitor != present_monitor:  # None stands for no window, so this covers opening, moving and closing.
            self.close()
            self._open_on(monitor)
            return True
        if not self._open:
            return False
        window, presenter_screen, _ = self._open
        with presenter_screen.active():
            presenter_screen.events.age(seconds)
            presenter_screen.events.read(window.window)
        had_input = presenter_screen.events.idle == 0  # Any event resets the idle time.
        return had_input or bool(presenter_screen.events.held)

    def _open_on(self, monitor: Monitor | None) -> None:
        if not monitor:
            return
        wanted = self._workspace.screen
        # Opening the window may fail. It is marked as unwanted meanwhile, so that a failure is not retried every frame.
        self._workspace.screen = wanted._replace(presenter_wanted=False)
        window = Window(monitor.bounds.centred(*monitor.bounds[2:]), borderless=False, main=False)
        self._open = _OpenWindow(window, PresenterScreen(window, self._app, strict=False), monitor)
        self._rests_until = 0.0
        self._workspace.screen = wanted._replace(presenter_open=True)

    def request_mirror(self, resting: bool) -> None:
        """Decide whether to mirror the audience's next picture. Call this before that picture is drawn.

        A picture that is `resting` is the last for a while, so it is always mirrored.
        """
        now = perf_counter()
        self._will_mirror = resting or (now >= self._rests_until and now - self._mirrored_at > _MIRROR_SECONDS)
        if self._open and self._will_mirror:
            self._open.screen.mirror.aim()

    def draw(self) -> None:
        """Redraw the window if it is due. A key or a click is answered at once."""
        if not self._open or self._open.window.minimised:
            return
        screen = self._open.screen
        start = perf_counter()
        will_mirror = self._will_mirror
        # The window is redrawn often while it is in use, and otherwise only often enough for its clock.
        interval = 1 / 60 if screen.events.idle < _BUSY_SECONDS else _CLOCK_SECONDS
        is_due = start >= self._rests_until and start - self._drawn_at > interval
        if not (will_mirror or screen.events.waiting or is_due):
            return
        if will_mirror:
            screen.mirror.take()
            self._will_mirror = False
            self._mirrored_at = start
        screen.compose(min(start - self._drawn_at, 0.5))
        screen.display.draw_only(screen.display.output)
        self._drawn_at = perf_counter()
        self._rests_until = self._drawn_at + min(_REST_FACTOR * (self._drawn_at - start), 2.0)

    def close(self) -> None:
        if self._open:
            self._open.screen.close()
            self._open = None
            self._workspace.arrange(presenter_open=False, sidebar=False, dialog=None, help=False, grid=False)
