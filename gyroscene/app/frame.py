"""Makes each frame: reads the input, updates the workspace once, and then draws the stage and the panels."""

from math import inf

from ..control.prepared_talk import Progress, no_progress
from ..control.workspace import Workspace
from ..explain.sample import LaneSample
from ..physics.rotation import ZERO, add
from ..simulation.sampling import samples_of
from ..ui.input import keyboard
from ..ui.input.pointer import Pointer
from ..ui.interface import Interface
from ..ui.kit.bridge import Bridge
from ..ui.kit.events import Events
from ..ui.kit.guard import Guard
from ..ui.kit.layout import Layout
from ..view.display import Display
from ..view.quality import Quality
from ..view.shot import RenderSettings, Shot
from ..view.shot_builder import ShotBuilder
from ..view.stage import Stage
from .services import Services

_SETTLE_SECONDS = 60.0  # A frame of this many seconds lets every fade and glide finish.
_STUDY_SECONDS = 0.003  # The real time that a frame gives to the convergence study.
_START_SECONDS = 1.0  # The longest wait for a user's model to start, for each slide that is warmed up.


class App:
    """The app makes the frames of one workspace on one display.

    With `strict`, an unexpected error is raised. Otherwise the part that failed is switched off.
    """

    def __init__(self, display: Display, workspace: Workspace, strict: bool = True) -> None:
        self.display = display
        self.workspace = workspace
        self.events = Events()
        # These two set the quality, unless the speaker has chosen a quality or a resolution.
        self.best_by_default = not display.in_software
        self.level = 0
        self.readout = ""  # The text that reports the frame time.
        self.shots: list[Shot] = []  # The last frame's shots.
        try:
            self._bridge = Bridge(display)
            self._stage = Stage(display)
        except BaseException:
            display.close()  # Panda3D aborts at exit if a display is left open.
            raise
        self.guard = Guard(workspace.notices, strict)
        self._shot_builder = ShotBuilder(workspace.camera, self.guard.run)
        self._interface = Interface(workspace, self.guard, self._bridge.pictures)
        self._pointer = Pointer(workspace)
        self.services = workspace.services = Services(display, workspace)
        self.other_thrust = ZERO  # The camera's thrust from the keys of the presenter's window.
        self.other_highlighted: str | None = None  # The colour role under the pointer in the presenter's window.

    def throttle_redraws(self) -> None:
        """Let panels that change slowly be kept from one frame to the next, as suits a window but not a file."""
        self._interface.throttle.enabled = True

    def activate(self) -> None:
        """Make this window's ImGui context current again, after another window has used its own."""
        self._bridge.activate()

    def compose(self, seconds: float, advance: bool = True, settling: bool = False) -> None:
        """Make the next picture ready for the display. `seconds` is the real time since the last picture.

        If `advance` is false, the simulation stays where it is, and only animations such as fades move on.
        If `settling` is true, the picture is a finished still: its convergence plot is complete, and nothing blurs.

        The guard switches off a part that fails, unless it is marked `essential` because the app is no use without it.
        """
        # Apply what the panels queued in the last frame. That may change the fonts, so it precedes ImGui's frame.
        self._apply_edits()
        self._interface.panels.prepare(self.display.size)
        self.events.deliver_events(seconds)
        self._bridge.begin(seconds)
        self._handle_input()
        self._apply_edits()  # Apply what this frame's input has just queued, so that it shows without a frame's delay.

        if advance:
            self.guard.run("simulation", self.workspace.tick, seconds, essential=True)
        study_seconds = inf if settling else _STUDY_SECONDS
        self.guard.run("convergence plot", self.workspace.player.study_convergence, study_seconds)

        samples = samples_of(self.workspace.player.run)
        self._aim_the_camera(samples)
        self._draw(samples, seconds, settling)
        self._bridge.end()
        self._report_shader_problems()

    def _report_shader_problems(self) -> None:
        while self.display.shaders.problems:
            problem = self.display.shaders.problems.pop(0)
            self.services.console.tell(f"gyroscene: warning: {problem}")
            self.workspace.notices.warn(problem[0].upper() + problem[1:])

    def _aim_the_camera(self, samples: list[LaneSample]) -> None:
        player = self.workspace.player
        lanes = {lane.key: sample for lane, sample in zip(player.run.now.lanes, samples, strict=True)}
        self.workspace.camera.track(player.scene, player.run.time, lanes)

    def _handle_input(self) -> None:
        workspace = self.workspace
        thrust = keyboard.handle(self.events, workspace, self._interface.panels.widgets)
        workspace.camera.thrust = add(self.other_thrust, thrust)
        self.guard.run("pointer", self._pointer.handle, essential=True)

    def _apply_edits(self) -> None:
        for edit in self.workspace.edits.take():
            self.guard.run("change", edit, essential=True)

    def _draw(self, samples: list[LaneSample], seconds: float, settling: bool) -> None:
        """Draw the stage and the panels. The workspace does not change, since the panels only queue their edits."""
        workspace = self.workspace
        guard = self.guard
        interface = self._interface
        player = workspace.player
        layout = interface.layout(self.display.size)
        guard.retry_on_change((player.scene.path, workspace.presenter and workspace.presenter.index))
        self._shot_builder.fade_toward(player.scene.overlays, self.highlighted, seconds)
        shown = player.visible if layout.lanes else ()  # A layout with no stage has no place for any lane.
        lanes = {player.run.now.lanes[index].key: (index, samples[index]) for index in shown}
        exposure = 0.0 if settling else seconds * player.speed  # The simulated seconds that the motion blur covers.
        rects = [(lane.picture, lane.room) for lane in layout.lanes]
        shots = self._shot_builder.shots(layout.window, rects, lanes, seconds, exposure, player.scene, player.layout)
        fades = self._shot_builder.fades
        self.shots = shots
        settings = RenderSettings(
            workspace.settings.theme, player.scene.backdrop, fades, self.highlighted, self.quality, layout.clear
        )
        guard.run("stage", self._stage.show, shots, settings, essential=True)
        if workspace.screen.frame_time:
            interface.draw_frame_time(layout, self.readout)
        interface.draw(layout, samples, shots, fades, seconds)
        self._pointer.draw(interface.painter, layout, shots)

    @property
    def quality(self) -> Quality:
        screen = self.workspace.screen
        best = screen.quality == "best" if screen.quality else self.best_by_default
        return Quality(best, self.level if screen.resolution is None else screen.resolution)

    @property
    def layout(self) -> Layout:
        return self._interface.layout(self.display.size)

    @property
    def highlighted(self) -> str | None:
        """Return the role of the equation term under the pointer, which the picture highlights."""
        return self._interface.highlighted or self.other_highlighted

    def settle(self) -> None:
        """Compose the present instant with nothing still easing. ImGui needs two frames to size its panels."""
        self._aim_the_camera(samples_of(self.workspace.player.run))
        self.workspace.camera.jump_to_goal()
        for _ in range(2):
            self.compose(_SETTLE_SECONDS, advance=False, settling=True)

    def warm_up(self, progress: Progress = no_progress) -> None:
        """Draw each kind of slide once, unseen, so that its shaders, glyphs and meshes are ready in advance."""
        if presenter := self.workspace.presenter:
            first = presenter.index
            kinds = {slide.resource_key: index for index, slide in enumerate(presenter.talk.slides)}
            self.workspace.arrange(blank=True)
            # The slide that was open comes last, which leaves it open again with nothing revealed.
            for index in progress([*kinds.values(), first], len(kinds) + 1, "Drawing the slides"):
                presenter.open(index)
                presenter.revealed = 0 if index == first else presenter.reveal_count
                self.workspace.player.run.ready(_START_SECONDS)  # This starts the process of a user's model.
                self.compose(_SETTLE_SECONDS, advance=False, settling=True)
                self.display.draw()
            self.workspace.arrange(blank=False)
            self.workspace.camera.jump_to_goal()

    def close(self) -> None:
        """Close the display and then the files. The window goes first, since an export may take a while to finish."""
        self._bridge.close()
        self.display.close()
        try:
            self.workspace.files.close(self.services.console.tell)
        finally:
            self.services.close()
