"""Reads files and tries a user's code, one thing at a time, while the show goes on."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from time import monotonic
from typing import Any

from ..formats.errors import InputError
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..simulation.lane import Stepper, start_lane
from ..simulation.run import FRAME_WORK
from .background import Job
from .watcher import Watcher

_TRIAL_STEPS = 3


class _Trial(threading.Thread):
    """A trial takes a few steps with each user's function on a thread, to start its process and find its errors."""

    def __init__(self, lanes: list[tuple[LaneSetup, float]], then: Callable[[str | None], None]) -> None:
        super().__init__(daemon=True)
        self.lanes = [lane for lane, _ in lanes]
        self.started = monotonic()
        self._rates = [rate for _, rate in lanes]
        self._then = then
        self._fault: str | None = None
        self.start()

    def run(self) -> None:
        for setup, rate in zip(self.lanes, self._rates, strict=True):
            lane = start_lane(0, setup, with_reference=False)
            for step in range(_TRIAL_STEPS):
                lane = Stepper(step / rate, 1 / rate, FRAME_WORK).advance(lane)[0]
            if lane.stop and not self._fault:
                self._fault = lane.stop.reason

    def finish(self) -> None:
        """Call `then` with the reason why the first failing lane stopped, or with None if no lane failed."""
        self._then(self._fault)


class Loader:
    def __init__(self, files: Iterable[Path]) -> None:
        self.job: Job | None = None
        self.watcher = Watcher(files)
        self.trial: _Trial | None = None

    @property
    def busy(self) -> bool:
        return bool(self.job or self.trial)

    def saved(self) -> set[Path]:
        """Return the files that were edited. An edit may fix code that hangs, so this does not wait for a trial."""
        return set() if self.job else self.watcher.saved()

    def load(self, job: Job | None) -> None:
        """Cancel whatever is being loaded, and follow this job instead."""
        if self.job:
            self.job.cancel()
        self.job = job
        self.trial = None

    def try_code(self, scenes: Iterable[Scene], then: Callable[[], Any], fallback_message: str = "") -> None:
        """Try the scenes' Python models, and then call `then`.

        If a model fails and there is a `fallback_message`, an InputError that ends with it is raised instead.
        """

        def tried(fault: str | None) -> None:
            if fault and fallback_message:
                raise InputError(f"{fault.rstrip('.')}. {fallback_message}")
            then()

        # The lanes are keyed by model, so that each model is tried only once.
        lanes = {
            lane.spec.model: (lane, scene.setup.rate)
            for scene in scenes
            for lane in scene.lanes
            if lane.spec.model.code
        }
        if lanes:
            self.trial = _Trial(list(lanes.values()), tried)
        else:
            then()

    def finish(self, files: Callable[[], Iterable[Path]]) -> None:
        """Apply the job or trial that is done, and then watch these files. This raises the work's InputError."""
        job = self.job
        trial = self.trial
        done: Job | _Trial
        if job and job.done:
            done = job
        elif trial and not trial.is_alive():
            done = trial
        else:
            return
        self.job = None
        self.trial = None
        try:
            done.finish()
        finally:
            # A quiet job is a reload. The files that it tried to read are watched, so that mending one reloads again.
            reads = job.reads if job and job.quiet else {}
            self.watcher.follow(files(), reads, forget=bool(job))
