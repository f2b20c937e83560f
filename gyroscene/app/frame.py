"""One frame: input, then the simulation, then the view and the panels."""

from ..control.actions import perform
from ..control.desk import Desk
from ..simulation.subjects import subjects_of
from ..ui import keyboard
from ..ui.bridge import Bridge
from ..ui.events import Events
from ..ui.guard import Guard
from ..ui.interface import Interface
from ..ui.pointer import Pointer
from ..view.display import Display
from ..view.lane_view import Look
from ..view.stage import QUALITIES, Stage
from .director import Director

LONG_ENOUGH = 60.0
"""Seconds after which everything has finished easing."""


class App:
    """With `strict`, an unexpected error is raised instead of switching its part off."""

    def __init__(self, display: Display, desk: Desk, strict: bool = True) -> None:
        self.display, self.desk = display, desk
        self.events = Events()
        self.quality = 0
        self.readout = ""
        self._bridge = Bridge(display)
        self.guard = Guard(desk.notices, strict)
        self._stage = Stage(display)
        self._director = Director(desk.camera, self.guard)
        self._interface = Interface(desk, self.guard)
        self._pointer = Pointer(self._interface.ink)

    def compose(self, seconds: float, advance: bool = True) -> None:
        """Make the next picture ready for the display. Without `advance`, only easing sees the time pass."""
        desk, guard, size = self.desk, self.guard, self.display.size
        self._interface.prepare(size)
        self._bridge.begin(seconds)
        if not keyboard.busy():
            for name in keyboard.pressed_actions(self.events):
                guard.run(f"{name} action", perform, name, desk, essential=True)
            keyboard.fly(desk.camera, self.events.held, seconds)
        if advance:
            guard.run("simulation", desk.tick, seconds, essential=True)

        player, layout = desk.player, self._interface.layout(size)
        guard.retry_on_change((player.scene.path, desk.presenter and desk.presenter.index))
        subjects, lit = subjects_of(player.run), desk.screen.lit
        self._director.fade_toward(player.scene.show, lit, seconds)
        lanes = {player.run.now.lanes[index].key: (index, subjects[index]) for index in player.visible}
        shots, fades = self._director.shots(layout, lanes, seconds), self._director.fades
        quality = QUALITIES[self.quality]
        look = Look(self._interface.ink.palette, fades, lit, quality.detailed)
        guard.run("stage", self._stage.show, shots, look, quality, essential=True)
        if desk.screen.frame_time:
            self._interface.readout(layout, self.readout)
        self._interface.draw(layout, subjects, shots, fades, seconds)
        guard.run("pointer", self._pointer.handle, player, desk.camera, layout, shots, essential=True)
        self._bridge.end()

    def settle(self) -> None:
        """Compose the present instant with nothing still easing. ImGui needs two frames to size its panels."""
        self.desk.camera.arrive()
        for _ in range(2):
            self.compose(LONG_ENOUGH, advance=False)

    def rehearse(self) -> None:
        """Draw every slide once, unseen, so that shaders, glyphs and meshes are ready when it comes."""
        presenter, screen = self.desk.presenter, self.desk.screen
        if presenter:
            first, screen.blank = presenter.index, True
            for index in (*range(len(presenter.talk.slides)), first):
                presenter.open(index)
                self.compose(LONG_ENOUGH, advance=False)
                self.display.draw()
            screen.blank = False
            self.desk.camera.arrive()

    def close(self) -> None:
        self.desk.close()
        self._bridge.close()
        self.display.close()
