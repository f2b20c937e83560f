"""Runs the frame loop behind the window."""

import gc
import logging
from time import perf_counter, sleep
from typing import NamedTuple

from imgui_bundle import imgui

from ..control.prepared_talk import Progress, no_progress
from ..control.settings import save_settings, settings_folder
from ..control.workspace import Workspace
from ..desktop.monitors import Bounds, Monitor, MonitorWatch
from ..desktop.placement import Placement
from ..view.window import Window
from .console import ErrorLog
from .frame import App
from .presenter_window import PresenterWindow
from .quality import QualityGovernor

_SHORTEST_FRAME = 1 / 250  # This caps the frame rate, for drivers that do not wait for the display.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_IDLE_SECONDS = 0.03  # The sleep that takes the place of a frame that is not drawn.
_EASING_SECONDS = 1.2  # The picture is at rest once nothing has happened for this long.
_REPAINT_SECONDS = 10.0  # A picture at rest is still drawn this often.
_CURSOR_SECONDS = 2.0  # In a talk, the cursor hides once the pointer has been still for this long.
_NEWEST_FRAME_WEIGHT = 0.05  # The weight of each new frame in the moving average of the frame time.


class WindowOpening(NamedTuple):
    """An opening says where the window first appears."""

    monitors: list[Monitor]
    bounds: Bounds
    borderless: bool
    chosen: Monitor | None = None  # The monitor that the speaker chose for the talk.


def show(workspace: Workspace, opening: WindowOpening, progress: Progress) -> None:
    """Open the window, and run it until it is closed."""
    window = Window(opening.bounds, opening.borderless)
    app = App(window, workspace, strict=False)
    watch = MonitorWatch(opening.monitors)
    logging.getLogger("gyroscene").addHandler(ErrorLog(app.services.console, settings_folder() / "errors.log"))
    try:
        loop = Loop(app, window, watch, opening.chosen)
        loop.warm_up(progress)
        app.throttle_redraws()
        freeze_existing_objects()
        try:
            loop.run()
        finally:
            loop.presenter_window.close()
    finally:
        watch.close()
        app.close()


def freeze_existing_objects() -> None:
    """Keep the garbage collector's pauses short: it skips all the objects that exist now, and runs more often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class Loop:
    def __init__(self, app: App, window: Window, watch: MonitorWatch, chosen: Monitor | None = None) -> None:
        self._app = app
        self._workspace = app.workspace
        self._window = window
        self._watch = watch
        self._placement = Placement(window.frame, watch.monitors, chosen)
        app.services.placement = self._placement
        self._update_placement()
        self.presenter_window = PresenterWindow(app, self._placement)
        self._governor = QualityGovernor(app.best_by_default)
        self._printed: set[str] = set()
        self._hertz = self._placement.monitor.hertz
        self._saved_settings = app.workspace.settings
        self._announced_slide: int | None = None
        self._mean_frame_seconds = 1 / 60
        self._drawn_at = 0.0
        self._window_state = (window.size, window.minimised)

    def _update_placement(self) -> None:
        fullscreen = self._workspace.screen.fullscreen
        for_a_talk = bool(self._workspace.presenter)
        self._placement.update(fullscreen, self._window.focused, self._watch.monitors, for_a_talk)

    def warm_up(self, progress: Progress = no_progress) -> None:
        """Draw every slide once at the window's final size, so that none stutters when it is first shown."""
        self._app.services.warm_up_wanted = False
        self._wait_for_fullscreen()
        self._app.warm_up(progress)
        self._app.settle()

    def _wait_for_fullscreen(self) -> None:
        """Wait up to a second for the window to go fullscreen, because a talk's words are typeset for one size."""
        deadline = perf_counter() + 1
        full = self._placement.monitor.bounds[2:]
        while self._workspace.presenter and self._workspace.screen.fullscreen and perf_counter() < deadline:
            self._window.listen()
            if self._window.size == full:
                return
            sleep(0.02)

    def run(self) -> None:
        """Make frames until the window closes. While the picture is at rest, read the input but seldom draw."""
        last = perf_counter()
        resting = False
        while not self._window.window.is_closed() and not self._workspace.quitting:
            self._update_placement()
            if self._app.services.warm_up_wanted:
                self.warm_up()
                last = perf_counter()  # The time spent on warming up must not pass in the simulation.
            now = perf_counter()
            seconds = now - last
            last = now
            self._read_input(seconds)
            if self._poll(seconds) or self._time_is_passing:
                self._app.events.idle = 0.0
            self._hide_an_idle_cursor()

            # The picture is drawn once more as it comes to rest, because that frame is at full resolution.
            was_resting = resting
            resting = self._app.events.idle > _EASING_SECONDS
            stale = resting != was_resting or now - self._drawn_at > _REPAINT_SECONDS
            if self._window.minimised or (resting and not stale):
                self._idle(seconds)
            else:
                self._draw_frame(seconds, resting)
            self._app.guard.run("presenter's window", self.presenter_window.draw, essential=True)
            sleep(max(_SHORTEST_FRAME - (perf_counter() - now), 0))

    def _read_input(self, seconds: float) -> None:
        events = self._app.events
        events.age(seconds)
        events.read(self._window.window)
        if self._window.asked_to_close:
            self._window.asked_to_close = False
            events.ask_to_quit()
        # A minimised window draws no frames, and only a frame handles input.
        if self._window.minimised and events.queue:
            self._app.compose(0.0, advance=False)

    @property
    def _time_is_passing(self) -> bool:
        clock = self._workspace.player.clock
        return (self._workspace.stage_is_visible and clock.moving) or clock.seeking

    def _poll(self, seconds: float) -> bool:
        """Poll the background work, and return whether anything but the simulation needs a new frame."""
        workspace = self._workspace
        guard = self._app.guard
        files_changed = guard.run("loading of a file", workspace.files.poll, essential=True)
        second_window_used = guard.run("presenter's window", self.presenter_window.poll, seconds, essential=True)
        thumbnails_came = self._app.services.thumbnails.poll()
        window_state = (self._window.size, self._window.minimised)
        window_changed = window_state != self._window_state
        self._window_state = window_state
        has_news = files_changed or second_window_used or thumbnails_came or window_changed
        interacting = (
            imgui.is_any_item_active() or self._app.events.held or workspace.slide_number_entry.typed or workspace.edits
        )
        plotting = workspace.player.convergence and not workspace.player.convergence.done
        animating = workspace.screen.notes or workspace.notices.shown or not workspace.camera.settled
        return bool(has_news or interacting or plotting or animating)

    def _hide_an_idle_cursor(self) -> None:
        """Hide a cursor that has been still for a while during a talk, unless the sidebar, pen or grid is in use."""
        screen = self._workspace.screen
        events = self._app.events
        idle = (
            bool(self._workspace.presenter)
            and not (screen.for_the_audience.sidebar or screen.pen or screen.grid)
            and events.pointer_idle > _CURSOR_SECONDS
        )
        self._window.hide_cursor(idle)
        if idle and not screen.halo and not imgui.is_any_mouse_down():
            events.hide_pointer()

    def _idle(self, seconds: float) -> None:
        if self._workspace.presenter:
            self._workspace.presenter.tick(seconds)
        self._window.listen()
        sleep(_IDLE_SECONDS)

    def _draw_frame(self, seconds: float, resting: bool) -> None:
        """Compose, draw and time one frame. A picture at rest is in no hurry, so it is drawn at full resolution."""
        app = self._app
        workspace = self._workspace
        screen = self._workspace.screen
        start = perf_counter()
        app.best_by_default = self._governor.best
        app.level = 0 if resting else self._governor.level  # Level 0 is full resolution.
        app.compose(seconds)
        self.presenter_window.request_mirror(resting)
        composed = perf_counter()
        app.services.draw()
        self._drawn_at = perf_counter()

        frame = self._drawn_at - start
        if screen.resolution is None and not resting:
            # `load` stands for the work in a frame. When it changes, the governor may try the sharper levels again.
            lanes = (workspace.player.scene.setup.bodies, len(workspace.player.visible))
            load = (self._window.size, self._hertz, screen.quality, lanes)
            # The physics' time is left out, since a lower resolution would not shorten it.
            self._governor.watch(frame - workspace.player.clock.spent, load, self._hertz)
        self._mean_frame_seconds += _NEWEST_FRAME_WEIGHT * (frame - self._mean_frame_seconds)
        crossed_a_half_second = int(start * 2) != int(self._drawn_at * 2)
        if crossed_a_half_second:
            self._hertz = self._placement.monitor.hertz
            times = f"{1000 * self._mean_frame_seconds:.1f} ms a frame, {1000 * (composed - start):.1f} in Python"
            app.readout = f"{times}, {app.quality.label}"
        self._remember_settings()
        self._print_for_the_speaker()

    def _remember_settings(self) -> None:
        if self._workspace.settings != self._saved_settings:
            self._saved_settings = self._workspace.settings
            with self._workspace.notices.catching():
                save_settings(self._saved_settings, settings_folder() / "settings.toml")

    def _print_for_the_speaker(self) -> None:
        """Print each slide's notes in the terminal, with the notices that are hidden from the audience."""
        presenter = self._workspace.presenter
        console = self._app.services.console
        if presenter and presenter.index != self._announced_slide and not self._workspace.editing:
            self._announced_slide = presenter.index
            slide = presenter.slide
            console.tell(
                f"\n[{presenter.index + 1}/{len(presenter.talk.slides)}] {slide.words.heading}\n{slide.words.notes}"
            )
        hidden = set()
        if self._workspace.before_an_audience:
            hidden = {notice.text for notice in self._workspace.notices.shown}
        if presenter and self._workspace.lagging:
            hidden.add("The computer cannot keep up, so time runs slow.")
        for text in hidden - self._printed:
            console.tell(f"gyroscene: {text}")
        self._printed = hidden
