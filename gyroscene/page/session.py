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


class _Cue(NamedTuple):
    scene: Scene
    fresh: bool
    start_at: float
    pause_at: tuple[float, ...]
    slow_flips: bool


class Session:
    """It works in the folder that the page's archive was unpacked in."""

    def __init__(self) -> None:
        self._slides = [PackedSlide(*row) for row in json.loads(SLIDES.read_text(encoding="utf-8"))]
        self._engines = {name: TapedEngine(model) for name, model in MODELS.items() if model.live}
        MODELS.update({name: engine.model for name, engine in self._engines.items()})
        library.measured.update({path.absolute(): unpacked_mesh(path) for path in FOLDER.glob(f"*/*{PACKED_MESH}")})
        self._cues: dict[int, _Cue] = {}
        self._drawing = Drawing()
        self._clock = 0.0
        self._notice = ("", 0.0)  # with when it goes
        self._index = -1
        self._asked_for: object = None
        self._stirred_at = 0.0

    def _cue(self, index: int) -> _Cue:
        """A slide is read when it is first wanted."""
        if index not in self._cues:
            slide = self._slides[index]
            with consent.giving(consent.Consent(everything=True)):  # Its author gave that at export.
                scene = read_scene(Table(slide.scene, "This slide", TOP_KEYS), Path("slide.toml"))
            for tape in (Tape(*row) for row in slide.tapes):
                lane = scene.lanes[tape.lane]
                self._engines[lane.spec.model_name].tapes[
                    lane.system, lane.start, lane.step_length(scene.setup.rate)
                ] = tape
            self._cues[index] = _Cue(scene, slide.fresh, slide.start_at, tuple(slide.pause_at), slide.slow_flips)
        return self._cues[index]

    def _open(self, index: int, changes: str) -> None:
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
        self._shots: list[Shot] = []  # of the last frame
        self._grip: tuple[Pick, Point] | None = None  # with the pixel at which the student took hold
        self._charted_at = self._listed_at = -1.0
        self._settled = False
        self._refusal: dict[str, str] | None = None
        self._described = (cue.scene, "")  # the last scene that was written for the address, and its text
        self._notice = ("", 0.0)
        if changes:
            self._attempt(lambda: player.apply_scene(scene_with(cue.scene, changes)))

    def _changes(self) -> str:
        """Return the text for the address. It is worked out only when the scene has changed."""
        scene = self.player.scene
        if scene is not self._described[0]:
            self._described = (scene, changes_between(self._cue(self._index).scene, scene))
        return self._described[1]

    def _attempt(self, action: Callable[..., object], *values: Any) -> None:
        try:
            action(*values)
        except InputError as error:
            self._notice = (str(error), self._clock + _NOTICE_SECONDS)

    def _controls(self, ui: Recorder) -> list[dict[str, Any]]:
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
        if is_on_a_stand(form.lane.system):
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

    def _control(self, name: str, value: Any) -> None:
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

    def _take(self, action: str, *values: Any) -> None:
        if action == "open":
            self._open(*values)
            return
        player = self.player
        actions: dict[str, Callable[..., object]] = {
            "control": self._control,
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
        self._attempt(actions[action], *values)

    def _tick(self, seconds: float) -> None:
        player = self.player
        self._playback.hold_at_the_next_pause()
        if player.has_ended:
            self._playback.play_again()
        player.tick(seconds)
        player.study_convergence(_STUDY_SECONDS)
        self.camera.update(min(seconds, 0.1))

    @property
    def _resting(self) -> bool:
        """Whether the picture will stay as it is. The page then stops asking, which spares a phone's battery."""
        player = self.player
        studying = player.convergence and not player.convergence.done
        busy = player.clock.moving or player.clock.seeking or studying or not self.camera.settled
        if busy:
            self._stirred_at = self._clock
        return self._clock > max(self._stirred_at + _EASING_SECONDS, self._notice[1])

    def _lanes(self, samples: list[LaneSample], ask: dict[str, Any], easing: float) -> list[dict[str, Any]]:
        """Return what is drawn and written in each lane."""
        player = self.player
        scene = player.scene
        lanes = player.run.now.lanes
        stage = Rect(0, 0, *ask["size"])
        is_shared = player.layout != "split"
        places = shared_lane_rects(stage, len(samples))
        if not is_shared:
            places = lane_rects(stage, len(samples), any(sample.crowd for sample in samples), ask["sideBySide"])
            samples = with_course_cropped(samples, places[0][1], scene.period)
        keyed = {lane.key: (index, samples[index]) for index, lane in enumerate(lanes)}
        self._builder.fade_toward(scene.overlays, None, easing)
        self._shots = self._builder.shots(stage, places, keyed, easing, 0.0, scene, player.layout)
        look = RenderSettings(ask["theme"], scene.backdrop, self._builder.fades, None, Quality(best=False), stage)
        words = lane_words(lanes, self._shots, scene, is_shared, self._slides[self._index].headings)
        return [self._drawing.lane(shot, look) | own for shot, own in zip(self._shots, words, strict=True)]

    def answer(self, request: str) -> tuple[str, bytes]:
        """The frame as JSON, and the numbers that it points into."""
        ask = json.loads(request)
        self._clock += ask["seconds"]
        if ask["inputs"] or (ask["size"], ask["theme"]) != self._asked_for:
            self._asked_for = (ask["size"], ask["theme"])
            self._stirred_at = self._clock
        for action in ask["inputs"]:
            self._take(*action)
        # A slide's first frame comes with all its easing done, and no time gone.
        easing = ask["seconds"] if self._settled else 60.0
        self._tick(ask["seconds"] if self._settled else 0.0)
        self._settled = True
        player = self.player
        run = player.run
        scene = player.scene
        samples = samples_of(run)
        self.camera.track(scene, run.time, {lane.key: one for lane, one in zip(run.now.lanes, samples, strict=True)})
        lanes = self._lanes(samples, ask, easing)
        drawing = self._drawing
        frame = {
            "slide": self._index,
            "time": run.time,
            "history": (run.earliest, max(run.latest.time, run.time)),
            "playing": player.clock.moving,
            "resting": self._resting,
            "speed": scene.speed,
            "lanes": lanes,
            "changes": self._changes(),
            "refusal": self._refusal,
            "notice": self._notice[0] if self._clock < self._notice[1] else "",
        }
        if (unseen := self._clock - self._charted_at) > _SECONDS_BETWEEN_CHARTS:
            self._charted_at = self._clock
            wanted = "plots" in scene.show or self._slides[self._index].large_plot
            frame["charts"] = packed_charts(self._planner, player, samples, unseen, drawing.numbers) if wanted else []
            if self._slides[self._index].equations:
                frame["equations"] = self._equations.packed(samples[player.selected], samples)
        if self._clock - self._listed_at > _SECONDS_BETWEEN_LISTS:
            self._listed_at = self._clock
            frame["controls"] = self._controls(Recorder())
        shapes, numbers = drawing.finish()
        return json.dumps(frame | shapes), numbers
