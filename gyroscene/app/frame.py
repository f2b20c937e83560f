"""One frame: input, then the simulation, then the view and the panels."""

from ..control.actions import perform
from ..control.workspace import Workspace
from ..simulation.sampling import samples_of
from ..ui.input import keyboard
from ..ui.input.pointer import Pointer
from ..ui.interface import Interface
from ..ui.kit.bridge import Bridge
from ..ui.kit.events import Events
from ..ui.kit.guard import Guard
from ..view.display import Display
from ..view.lane_view import Look
from ..view.stage import QUALITIES, Stage
from .shot_builder import ShotBuilder

LONG_ENOUGH = 60.0
"""Seconds after which everything has finished easing."""


class App:
    """With `strict`, an unexpected error is raised instead of switching its part off."""

    def __init__(self, display: Display, workspace: Workspace, strict: bool = True) -> None:
        self.display, self.workspace = display, workspace
        self.events = Events()
        self.quality = 0
        self.readout = ""
        self._bridge = Bridge(display)
        self.guard = Guard(workspace.notices, strict)
        self._stage = Stage(display)
        self._shot_builder = ShotBuilder(workspace.camera, self.guard)
        self._interface = Interface(workspace, self.guard)
        self._pointer = Pointer(self._interface.painter)

    def compose(self, seconds: float, advance: bool = True) -> None:
        """Make the next picture ready for the display. Without `advance`, only easing sees the time pass."""
        workspace, guard, size = self.workspace, self.guard, self.display.size
        self._interface.prepare(size)
        self._bridge.begin(seconds)
        if not keyboard.busy():
            for name in keyboard.pressed_actions(self.events):
                guard.run(f"{name} action", perform, name, workspace, essential=True)
            keyboard.fly(workspace.camera, self.events.held, seconds)
        if advance:
            guard.run("simulation", workspace.tick, seconds, essential=True)

        player, layout = workspace.player, self._interface.layout(size)
        guard.retry_on_change((player.scene.path, workspace.presenter and workspace.presenter.index))
        samples, lit = samples_of(player.run), workspace.screen.lit
        self._shot_builder.fade_toward(player.scene.show, lit, seconds)
        lanes = {player.run.now.lanes[index].key: (index, samples[index]) for index in player.visible}
        shots, fades = self._shot_builder.shots(layout, lanes, seconds), self._shot_builder.fades
        quality = QUALITIES[self.quality]
        look = Look(self._interface.painter.palette, fades, lit, quality.detailed)
        guard.run("stage", self._stage.show, shots, look, quality, essential=True)
        if workspace.screen.frame_time:
            self._interface.readout(layout, self.readout)
        self._interface.draw(layout, samples, shots, fades, seconds)
        guard.run("pointer", self._pointer.handle, player, workspace.camera, layout, shots, essential=True)
        self._bridge.end()

    def settle(self) -> None:
        """Compose the present instant with nothing still easing. ImGui needs two frames to size its panels."""
        self.workspace.camera.arrive()
        for _ in range(2):
            self.compose(LONG_ENOUGH, advance=False)

    def rehearse(self) -> None:
        """Draw every slide once, unseen, so that shaders, glyphs and meshes are ready when it comes."""
        presenter, screen = self.workspace.presenter, self.workspace.screen
        if presenter:
            first, screen.blank = presenter.index, True
            for index in (*range(len(presenter.talk.slides)), first):
                presenter.open(index)
                self.compose(LONG_ENOUGH, advance=False)
                self.display.draw()
            screen.blank = False
            self.workspace.camera.arrive()

    def close(self) -> None:
        self.workspace.close()
        self._bridge.close()
        self.display.close()
