"""Plays a page's slides, and answers each request from its script with one frame. `web/messages.d.ts` has both."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..control import grabbing, sections
from ..control.camera import Camera, Point
from ..control.lane_form import LaneForm
from ..control.player import Player
from ..control.prepared_talk import opening_of
from ..control.slide_playback import SlidePlayback
from ..explain.sample import LaneSample
from ..formats.errors import InputError
from ..formats.table import Table
from ..kinds import sliders
from ..physics.changes import CATCH_UP_SECONDS
from ..physics.hints import is_aligned, is_on_a_stand
from ..physics.torques import APPLIED
from ..scene import consent
from ..scene.models import MODELS
from ..scene.scene import SPEEDS, TOP_KEYS, Scene, read_scene
from ..shapes import library
from ..simulation.run import FRAME_WORK
from ..simulation.sampling import samples_of
from ..view.charts import ChartPlanner
from ..view.picking import Pick, picked, shift_across_the_view
from ..view.quality import Quality
from ..view.rect import Rect
from ..view.shot import RenderSettings, Shot
from ..view.shot_builder import ShotBuilder
from .address import changes_between, scene_with
from .bundle import FOLDER, PACKED_MESH, SLIDES, PackedSlide, Tape, TapedEngine, unpacked_mesh
from .charts import packed_charts
from .drawing import Drawing
from .equations import Equations
from .lanes import lane_rects, lane_words, shared_lane_rects, with_course_cropped
from .recorder import Recorder
from .refusals import explain_to_a_student

_SECONDS_BETWEEN_CHARTS = 0.08
_SECONDS_BETWEEN_LISTS = 0.3
_NOTICE_SECONDS = 6.0
_EASING_SECONDS = 0.6
_STUDY_SECONDS = 0.004
_LONGEST_CAMERA_STEP = 0.1
_SECONDS_TO_FINISH_EASING = 60.0


class _Notice(NamedTuple):
    text: str = ""
    expires_at: float = 0.0  # A time on the session's clock, in seconds.


class _Cue(NamedTuple):
    scene: Scene
    fresh: bool
    start_at: float
    pause_at: tuple[float, ...]
    slow_flips: bool


class Session:
    """A session plays the slides of one page. Its working folder must be where the page's archive was unpacked."""

    def __init__(self) -> None:
        """Read the page's bundle. A page can neither run live engines nor load meshes, so the packed ones stand in."""
        self._slides = [PackedSlide(*row) for row in json.loads(SLIDES.read_text(encoding="utf-8"))]
        self._engines = {name: TapedEngine(model) for name, model in MODELS.items() if model.live}
        MODELS.update({name: engine.model for name, engine in self._engines.items()})
        library.measured.update({path.absolute(): unpacked_mesh(path) for path in FOLDER.glob(f"*/*{PACKED_MESH}")})
        self._cues: dict[int, _Cue] = {}
        self._drawing = Drawing()
        self._clock = 0.0
        self._notice = _Notice()
        self._index = -1
        self._size_and_theme: object = None
        self._last_active_at = 0.0

    def _cue(self, index: int) -> _Cue:
        """Return a slide's cue, which is its scene and its timing. The slide is read when it is first wanted."""
        if index not in self._cues:
            slide = self._slides[index]
            with consent.giving(consent.Consent(everything=True)):  # The page's author gave consent at export.
                scene = read_scene(Table(slide.scene, "This slide", TOP_KEYS), Path("slide.toml"))
            for tape in (Tape(*row) for row in slide.tapes):
                lane = scene.lanes[tape.lane]
                engine = self._engines[lane.spec.model_name]
                engine.tapes[lane.system, lane.start, lane.step_length(scene.setup.rate)] = tape
            self._cues[index] = _Cue(scene, slide.fresh, slide.start_at, tuple(slide.pause_at), slide.slow_flips)
        return self._cues[index]

    def _open(self, index: int, changes: str) -> None:
        """Open a slide, and apply the student's `changes`, which are the text from the page's address."""
        # A slide may continue the run of the slides before it, so find the one that began that run.
        first = next(earlier for earlier in range(index, -1, -1) if self._slides[earlier].fresh)
        cue = self._cue(index)
        self._index = index
        self.player = player = Player(cue.scene, FRAME_WORK)
        self.camera = Camera(cue.scene.viewpoint)
        opening = opening_of(list(map(self._cue, range(first, index + 1))), FRAME_WORK)
        self._playback = SlidePlayback(cue, opening, player, self.camera)
        self._builder = ShotBuilder(self.camera)
        self._planner = ChartPlanner()
        self._equations = Equations(self._slides[index].equations)
        self._shots: list[Shot] = []  # The shots of the last frame.
        # The point that the student holds, and the pixel at which it was grabbed.
        self._grip: tuple[Pick, Point] | None = None
        # A time before the clock began makes the charts and the list of controls due at once.
        self._charted_at = self._listed_at = -1.0
        self._has_drawn_the_slide = False
        self._refusal: dict[str, str] | None = None
        self._address = (cue.scene, "")  # The last scene that was written for the address, and its text.
        self._notice = _Notice()
        if changes:
            self._try_action(lambda: player.apply_scene(scene_with(cue.scene, changes)))

    def _address_text(self) -> str:
        """Return the text for the address. It is worked out only when the scene has changed."""
        scene = self.player.scene
        if scene is not self._address[0]:
            self._address = (scene, changes_between(self._cue(self._index).scene, scene))
        return self._address[1]

    def _try_action(self, action: Callable[..., object], *values: Any) -> None:
        try:
            action(*values)
        except InputError as error:
            self._notice = _Notice(str(error), self._clock + _NOTICE_SECONDS)

    def _controls(self, ui: Recorder) -> list[dict[str, Any]]:
        """Run the selected lane's controls through the recorder, and return them as data for the page to draw."""
        player = self.player
        lanes = {str(index): (lane.heading, "") for index, lane in enumerate(player.lane_list)}
        if len(lanes) > 1 and (chosen := ui.choice("Lane", str(player.selected), lanes, "The lane to change.")):
            ui.later(player.select, int(chosen))
        model = player.lane.spec.model
        with ui.scope(f"lane {player.selected + 1}"):
            if model.twin and ui.checkbox("Coupling", model.source.coupled, "The term that a cheap engine drops."):
                ui.later(player.toggle_coupling)
        setup = player.scene.setup
        form = LaneForm(ui, setup, player.selected, player.run.time, player.change_lane, player.change)
        for kind in form.lane.kinds:
            with ui.scope(kind.name):
                sliders.section(kind, form)
        if not any(kind.sidebar.sets_the_start for kind in form.lane.kinds):
            sections.spin(form)
        if is_on_a_stand(form.lane.system):  # Nothing moves a stand, so its moments and torques play no part.
            return ui.controls
        if is_aligned(form.lane.system) and not form.lane.body.given.tensor:
            ui.heading("Moments I (kg·m²)")
            sections.principal_moments(form)
        if sections.can_feel(form, "torque"):
            ui.heading("Torque τ (N·m)")
            for term in APPLIED:
                with ui.scope(term.key):
                    sections.torque(form, term)
        return ui.controls

    def _set_control(self, name: str, value: Any) -> None:
        """Give the control with this id a new value.

        If the value is refused, keep the reason to show under the control.
        """
        # Running the controls through this recorder makes the one with this id queue its edit in `ui.edits`.
        ui = Recorder((name, value))
        labels = {control["id"]: control["label"] for control in self._controls(ui)}
        self._listed_at = -1.0
        self._refusal = None
        poses = self._poses()
        try:
            for edit in ui.edits:
                edit()
        except InputError as error:
            self._refusal = {"control": name, "text": explain_to_a_student(error, labels[name])}
        player = self.player
        if self._poses() != poses and not player.clock.playing:
            # A limb cannot jump, since L is kept as it moves. So a paused run goes on just until the limb arrives.
            player.clock.hurry(player.run, player.run.time + CATCH_UP_SECONDS)

    def _poses(self) -> list[object]:
        return [lane.tables["pose"] for lane in self.player.scene.lanes]

    def _reset(self) -> None:
        self._playback.restart()
        self.camera.rejoin_path()

    def _grab(self, x: float, y: float) -> None:
        """Take hold of the body under this pixel, if there is one. A paused scene plays, so that the pull is felt."""
        if pick := picked(self._shots, (x, y)):
            self._grip = (pick, (x, y))
            grabbing.grab(self.player, pick.shot.lane_index, pick.point)
            self.player.clock.playing = True

    def _drag(self, x: float, y: float, right_deg: float, up_deg: float) -> None:
        if self._grip:
            grabbing.pull(self.player, shift_across_the_view(*self._grip, (x, y)))
        else:
            self.camera.orbit(right_deg, up_deg)

    def _release(self) -> None:
        self._grip = None
        grabbing.release(self.player)

    def _handle_input(self, action: str, *values: Any) -> None:
        """Apply one input from the page's script, which is the name of an action and its arguments."""
        if action == "open":
            self._open(*values)
            return
        player = self.player
        actions: dict[str, Callable[..., object]] = {
            "control": self._set_control,
            "forget": lambda: self._open(self._index, ""),
            "pause": player.toggle_pause,
            "step": player.step,
            "reset": self._reset,
            "scrub": player.scrub,
            "speed": lambda speed: player.change({"speed": min(max(speed, SPEEDS[0]), SPEEDS[1])}),
            "orbit": self.camera.orbit,
            "grab": self._grab,
            "drag": self._drag,
            "release": self._release,
            "zoom": self.camera.zoom,
            "home": self.camera.go_home,
        }
        self._try_action(actions[action], *values)

    def _tick(self, seconds: float) -> None:
        player = self.player
        self._playback.hold_at_the_next_pause()
        if player.has_ended:
            self._playback.play_again()
        player.tick(seconds)
        player.study_convergence(_STUDY_SECONDS)
        self.camera.update(min(seconds, _LONGEST_CAMERA_STEP))

    @property
    def _resting(self) -> bool:
        """Return whether the picture will stay as it is. The page then stops asking for frames, which saves battery."""
        player = self.player
        studying = player.convergence and not player.convergence.done
        busy = player.clock.moving or player.clock.seeking or studying or not self.camera.settled
        if busy:
            self._last_active_at = self._clock
        return self._clock > max(self._last_active_at + _EASING_SECONDS, self._notice.expires_at)

    def _lanes(self, samples: list[LaneSample], request: dict[str, Any], easing: float) -> list[dict[str, Any]]:
        """Return what is drawn and written in each lane. `easing` is the seconds by which fades and glides move on."""
        player = self.player
        scene = player.scene
        lanes = player.run.now.lanes
        stage = Rect(0, 0, *request["size"])
        is_shared = player.layout != "split"
        rects = shared_lane_rects(stage, len(samples))
        if not is_shared:
            rects = lane_rects(stage, len(samples), any(sample.crowd for sample in samples), request["sideBySide"])
            _, first_room = rects[0]
            samples = with_course_cropped(samples, first_room, scene.period)
        keyed = {lane.key: (index, samples[index]) for index, lane in enumerate(lanes)}
        self._builder.fade_toward(scene.overlays, None, easing)
        self._shots = self._builder.shots(stage, rects, keyed, easing, exposure=0.0, scene=scene, layout=player.layout)
        settings = RenderSettings(
            request["theme"], scene.backdrop, self._builder.fades, None, Quality(best=False), stage
        )
        words = lane_words(lanes, self._shots, scene, is_shared, self._slides[self._index].headings)
        return [
            self._drawing.lane(shot, settings) | lane_text for shot, lane_text in zip(self._shots, words, strict=True)
        ]

    def answer(self, request_json: str) -> tuple[str, bytes]:
        """Apply a request's inputs. Return the next frame as JSON, and the buffer of numbers that it points into."""
        request = json.loads(request_json)
        self._clock += request["seconds"]
        if request["inputs"] or (request["size"], request["theme"]) != self._size_and_theme:
            self._size_and_theme = (request["size"], request["theme"])
            self._last_active_at = self._clock
        for action in request["inputs"]:
            self._handle_input(*action)

        if self._has_drawn_the_slide:
            elapsed = easing = request["seconds"]
        else:  # A slide's first frame comes with no time gone, and with all its easing done.
            elapsed = 0.0
            easing = _SECONDS_TO_FINISH_EASING
        self._tick(elapsed)
        self._has_drawn_the_slide = True

        player = self.player
        run = player.run
        scene = player.scene
        samples = samples_of(run)
        self.camera.track(
            scene, run.time, {lane.key: sample for lane, sample in zip(run.now.lanes, samples, strict=True)}
        )
        lanes = self._lanes(samples, request, easing)

        frame = {
            "slide": self._index,
            "time": run.time,
            "history": (run.earliest, max(run.latest.time, run.time)),
            "playing": player.clock.moving,
            "resting": self._resting,
            "speed": scene.speed,
            "lanes": lanes,
            "changes": self._address_text(),
            "refusal": self._refusal,
            "notice": self._notice.text if self._clock < self._notice.expires_at else "",
        }
        frame |= self._panels_that_are_due(samples)
        resources, numbers = self._drawing.finish()
        return json.dumps(frame | resources), numbers

    def _panels_that_are_due(self, samples: list[LaneSample]) -> dict[str, Any]:
        """Return the charts, equations and controls if they are due. They are sent less often than the picture."""
        player = self.player
        slide = self._slides[self._index]
        panels: dict[str, Any] = {}
        elapsed = self._clock - self._charted_at
        if elapsed > _SECONDS_BETWEEN_CHARTS:
            self._charted_at = self._clock
            panels["charts"] = []
            if "plots" in player.scene.show or slide.large_plot:
                panels["charts"] = packed_charts(self._planner, player, samples, elapsed, self._drawing.store)
            if slide.equations:
                panels["equations"] = self._equations.packed(samples[player.selected], samples)
        if self._clock - self._listed_at > _SECONDS_BETWEEN_LISTS:
            self._listed_at = self._clock
            panels["controls"] = self._controls(Recorder())
        return panels
