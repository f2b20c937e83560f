"""Reads files and tries a user's code, one thing at a time, while the show goes on."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from time import monotonic
from typing import Any

from ..formats.errors import InputError
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..simulation.lane import Stepper, begin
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
            lane = begin(0, setup, judged=False)
            for step in range(_TRIAL_STEPS):
                lane = Stepper(step / rate, 1 / rate, FRAME_WORK).advance(lane)[0]
            if lane.stop and not self._fault:
                self._fault = lane.stop.reason

    def finish(self) -> None:
        """Apply the job or trial that is done, and then watch these files. This raises the work's InputError."""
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

    def try_code(self, scenes: Iterable[Scene], then: Callable[[], Any], or_else: str = "") -> None:
        """Try the scenes' Python models, and then call `then`.

        If a model fails and `or_else` is given, an InputError that ends with those words is raised instead.
        """

        def tried(fault: str | None) -> None:
            if fault and or_else:
                raise InputError(f"{fault.rstrip('.')}. {or_else}")
            then()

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
        """Take up whatever is done, and then watch these files. Raises the work's InputError."""
        job = self.job
        trial = self.trial
        done: Job | _Trial
        if job and job.done:
            done = job
        elif trial and not trial.is_alive():
            done = trial
        else:
            return
        self.job = self.trial = None
        try:
            done.finish()
        finally:
            self.watcher.follow(files(), job.reads if job and job.quiet else {}, forget=bool(job))
