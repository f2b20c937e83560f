"""Plays one scene, and takes the speaker's edits to it."""

from dataclasses import replace
from functools import partial
from math import inf

from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document
from ..physics.hints import extra_feature, flip_axis, typical_moments
from ..physics.rotation import Vec, scale
from ..physics.solvers.source import MOST_WORK
from ..physics.theory.free_body import forecast
from ..scene.description import with_valid_description
from ..scene.scene import LAYOUTS, SPEEDS, Scene
from ..scene.write import with_changes
from ..simulation.clock import Clock
from ..simulation.convergence import Convergence
from ..simulation.lane import Lane
from ..simulation.run import Run
from ..simulation.snapshot import Snapshot, next_flip
from ..simulation.task import Task
from . import lane_list, scene_edits
from .lane_list import LaneList

_SPEED_STEPS = (0.01, 0.02, 0.05, 0.1, 0.15, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 8.0, 16.0)
_SLOWEST_IN_A_FLIP = 0.25  # The fraction of the scene's speed that is left in the middle of a flip.
_FLIP_LEAD = 1 / 12  # How long before a flip a jump lands, as a fraction of the run's span.


class Player:
    """A player owns the scene on the stage, with its run, its clock and the selected lane."""

    def __init__(self, scene: Scene, most_work: float = MOST_WORK) -> None:
        self.clock = Clock()
        self.slow_flips = False
        self.most_work = most_work
        self.convergence: Convergence | None = None  # The convergence study, while its plot is shown.
        self._flip_search: tuple[Run, Task[float | None]] | None = None
        self.open(scene)

    def open(self, scene: Scene, run: Run | None = None) -> None:
        self._scene = scene
        self.run = run or Run(scene.setup, self.most_work)
        self.run.measure(scene.measures)
        self._selected = len(scene.lanes) - 1
        self.solo = False
        self.clock.playing = True
        self.clock.stop_hurrying()

    @property
    def lane_list(self) -> LaneList:
        return tuple(lane.spec for lane in self.run.now.lanes)

    @property
    def scene(self) -> Scene:
        """Return the scene with the run's present set-up, which after a rewind is the one that held then."""
        if self._scene.setup is not self.run.now.setup:
            self._scene = with_valid_description(replace(self._scene, setup=self.run.now.setup), self._scene)
        return self._scene

    @property
    def heading(self) -> tuple[str, str]:
        """Return the title and the description to show. After an edit, they say only what is still true."""
        scene = self.scene
        if not (original := scene.original):
            return scene.title, scene.description
        description = f"Changed from “{original.title}”." if original.description else ""
        was_retitled = scene.title != original.title
        if was_retitled or all(body in original.setup.bodies for body in scene.setup.bodies):
            return scene.title, description
        # The old title may name a body that is no longer there, so the new body gives the title.
        shape = self.lane.setup.body.shape
        title = shape.title if shape else "Your own body"
        return title, description

    @property
    def selected(self) -> int:
        return min(self._selected, len(self.run.now.lanes) - 1)

    def select(self, index: int) -> None:
        self._selected = index

    @property
    def lane(self) -> Lane:
        return self.run.now.lanes[self.selected]

    @property
    def visible(self) -> list[int]:
        return [self.selected] if self.solo else list(range(len(self.run.now.lanes)))

    def restart(self, scene: Scene | None = None) -> None:
        self._scene = scene or self.scene
        self.run = Run(self._scene.setup, self.most_work)
        self.run.measure(self._scene.measures)
        self.clock.stop_hurrying()

    def apply_scene(self, scene: Scene) -> None:
        """Continue the run as this scene if that is possible, and otherwise restart it."""
        if scene.setup.continues(self.run.now.setup):
            self._scene = scene
            self.run.continue_as(scene.setup)
            self.run.measure(scene.measures)
        else:
            self.restart(scene)

    def change(self, changes: Document, afresh: bool = False) -> None:
        """Change scene keys, under the same checks as a file. With `afresh`, the run restarts."""
        scene = with_changes(self.scene, changes, "Not changed")
        if afresh:
            self.restart(scene)
        else:
            self.apply_scene(scene)

    def change_lane(self, changes: Document, afresh: bool = False) -> None:
        """Change the selected lane's tables, and so those of every lane that shares them."""
        self.change(scene_edits.routed_to_the_lane(self.scene.setup, self.selected, changes), afresh)

    def toggle_overlay(self, name: str) -> None:
        show = self.scene.show
        self.change({"show": [other for other in show if other != name] if name in show else [*show, name]})

    def next_layout(self) -> None:
        self.change({"layout": LAYOUTS[(LAYOUTS.index(self.scene.layout) + 1) % len(LAYOUTS)]})
        self.solo = False

    @property
    def layout(self) -> str:
        """Return the scene's layout, or "split" if only one lane is shown or any lane has a crowd."""
        scene = self.scene
        is_split = scene.layout == "split" or self.solo or any(lane.members for lane in scene.lanes)
        return "split" if is_split else scene.layout

    def toggle_slow_flips(self) -> None:
        self.slow_flips = not self.slow_flips

    def set_lanes(self, lanes: LaneList) -> None:
        """Replace the lanes. A lane whose model is swapped keeps its state, but adding or removing one restarts all."""
        self.change({"lane": list(map(keys.written, lanes))}, afresh=len(lanes) != len(self.lane_list))

    def add_lane(self) -> None:
        self.set_lanes(lane_list.with_contrasting_lane(self.lane_list, self.scene.lanes[-1]))

    def toggle_coupling(self) -> None:
        model = self.lane.spec.model
        if not model.twin:
            raise InputError(f"“{model.title}” has no switch for the coupling. Pick another model for this lane.")
        self.set_lanes(lane_list.with_model(self.lane_list, self.selected, model.twin))

    def toggle_side_by_side(self) -> None:
        if len(self.lane_list) > 1:
            self.solo = not self.solo
        else:
            self.add_lane()
            self._selected = 1
            self.solo = False

    def flick(self, impulse: Vec, index: int = 0) -> None:
        """Apply an angular impulse to the lane at `index`, and to the others in proportion to their moments."""
        sizes = [sum(typical_moments(lane.system)) for lane in self.run.now.lanes]
        self.run.change(self.run.now.with_impulses([scale(impulse, size / sizes[index]) for size in sizes]))

    def toggle_pause(self) -> None:
        self.clock.playing = not self.clock.moving
        self.clock.stop_hurrying()

    def scrub(self, time: float) -> None:
        self.clock.seek(self.run, min(time, max(self.run.latest.time, self.run.time)))

    def step(self, steps: int = 1) -> None:
        now = self.run.now
        if self.clock.seeking:
            return
        if steps < 0 and self.run.fraction > 0:  # From inside a step, the first step back only goes to its start.
            steps += 1
        self.clock.seek(self.run, (now.step + steps) / now.rate)

    def change_speed(self, notches: int) -> None:
        """Go to the next faster speed if `notches` is positive, or to the next slower speed if it is negative."""
        beyond = [speed for speed in (SPEEDS[0], *_SPEED_STEPS) if (speed - self.scene.speed) * notches > 0]
        if beyond:
            self.change({"speed": beyond[0 if notches > 0 else -1]})

    def jump_to_flip(self) -> None:
        """Search for the next flip, and then fast-forward to just before it."""
        run = self.run
        lanes = [lane for lane in run.now.lanes if flip_axis(lane.system) is not None]
        if not lanes:
            raise InputError("This body has no middle axis to flip about.")
        if self._flip_search and self._flip_search[0] is run:
            return
        # Only the two likeliest lanes are asked, so that the answer comes at once.
        lanes.sort(key=lambda lane: (not lane.spec.model.source.coupled, lane is not self.lane))
        # Look just past the lead, so that a second jump does not find the flip that the first jump landed before.
        after = run.time + 1.01 * _FLIP_LEAD * run.span
        self._flip_search = (run, Task(partial(_first_flip, lanes[:2], run.now, run.latest, after)))
        self._poll_flip_search(self.clock.budget if run.now.setup.workers else inf)

    def _poll_flip_search(self, timeout: float) -> None:
        """Wait at most `timeout` seconds for the search for a flip, and fast-forward if it has found one."""
        if not self._flip_search:
            return
        run, search = self._flip_search
        if not search.done(timeout):
            return
        self._flip_search = None
        # The run was restarted during the search, so the answer is of no use.
        if run is not self.run:
            return
        if (time := search.result()) is None:
            raise InputError("No flip is coming soon.")
        self.clock.hurry(run, time - _FLIP_LEAD * run.span)

    @property
    def speed(self) -> float:
        """Return the playback speed. With `slow_flips`, it falls as a lane's middle axis passes square to L."""
        if not self.slow_flips:
            return self.scene.speed
        least_cosine = 1.0  # The least |cosine| of the angle between a flipping lane's middle axis and L.
        for index in self.visible:
            lane = self.run.now.lanes[index]
            cosine = abs(lane.record.flips.cosine)
            if cosine < least_cosine and _keeps_flipping(lane):
                least_cosine = cosine
        return self.scene.speed * (_SLOWEST_IN_A_FLIP + (1 - _SLOWEST_IN_A_FLIP) * least_cosine**4)

    def tick(self, seconds: float) -> None:
        self.clock.tick(self.run, seconds, self.speed)
        self._poll_flip_search(0.0)

    def study_convergence(self, seconds: float) -> None:
        """Spend this long on the convergence plot, if it is wanted."""
        if self.scene.plot != "convergence":
            self.convergence = None
            return
        if not self.convergence or self.convergence.setup is not self.scene.setup:
            self.convergence = Convergence(self.scene.setup, self.run.span, self.most_work)
        self.convergence.work(seconds)

    @property
    def has_ended(self) -> bool:
        """Return whether a scene that loops has played to its end."""
        period = self.scene.period
        if not (period and self.clock.playing and self.run.time > period):
            return False
        if any(lane.hand for lane in self.run.now.lanes):
            return False
        # The scene also plays on if a [pose] holds the limbs of a body that stays in one place.
        return not any(lane.tables["pose"] and not lane.system.support.travels for lane in self.scene.lanes)

    def time_in_the_loop(self, time: float) -> float:
        """Return the run's time at this time in a video, in which a scene that loops starts again."""
        return time % self.scene.loop if self.scene.loop else time


def _keeps_flipping(lane: Lane) -> bool:
    """Return whether this is a running, coupled lane whose spin the free body's theory expects to flip."""
    if flip_axis(lane.system) is None or not lane.spec.model.source.coupled or lane.stop or extra_feature(lane.system):
        return False
    return bool(forecast(typical_moments(lane.system), lane.state.omega).flip_interval)


def _first_flip(lanes: list[Lane], now: Snapshot, latest: Snapshot, after: float) -> float | None:
    """Return the time of the next flip in the first lane that will flip. A rewound run may have recorded it already."""
    for lane in lanes:
        known = (time for later in latest.lanes if later.key == lane.key for time in later.record.flips.times)
        if time := next((time for time in known if time > after), None) or next_flip(lane, now, after):
            return time
    return None
