"""Gives a talk: one click at a time, forwards and back."""

from math import inf
from pathlib import Path
from typing import NamedTuple

from ..physics.solvers.source import MOST_WORK
from ..scene.talk import Slide, Talk, read_talk
from ..simulation.run import Run
from .camera import Camera
from .player import Player

_INSTANT = 1e-6


class Script(NamedTuple):
    """A talk with every slide's opening already simulated, so that none has to wait."""

    talk: Talk
    openings: tuple[Run, ...]


def prepare(path: Path, most_work: float = MOST_WORK) -> Script:
    talk = read_talk(path)
    openings: list[Run] = []
    for index, slide in enumerate(talk.slides):
        if slide.fresh:
            run = Run(slide.scene.setup, most_work)
        else:
            run = openings[-1].fork()
            run.go_to(max((run.time, *talk.slides[index - 1].pause_at)))
            run.continue_as(slide.scene.setup)
        run.go_to(max(run.time, slide.start_at))
        openings.append(run)
    return Script(talk, tuple(openings))


class Presenter:
    def __init__(self, script: Script, player: Player, camera: Camera, index: int = 0) -> None:
        self.talk = script.talk
        self.elapsed = 0.0
        self._player, self._camera = player, camera
        self._openings = list(script.openings)
        self.open(index)

    @property
    def slide(self) -> Slide:
        return self.talk.slides[self.index]

    def open(self, index: int) -> None:
        """At the state in which the slide last began."""
        self._enter(index, self._openings[index].fork())

    def _enter(self, index: int, run: Run) -> None:
        self.index, self._run = index, run
        player, slide = self._player, self.slide
        player.open(slide.scene, run)
        player.slow_flips = slide.slow_flips
        player.clock.playing = all(abs(time - run.time) > _INSTANT for time in slide.pause_at)
        self._camera.home = slide.scene.viewpoint
        self._camera.go_home()

    @property
    def strayed(self) -> bool:
        """Whether the speaker has left the slide's run for another."""
        return self._player.run is not self._run

    @property
    def next_pause(self) -> float:
        if self.strayed:
            return inf
        return next((time for time in self.slide.pause_at if time > self._run.time + _INSTANT), inf)

    def come_back(self) -> None:
        self._camera.go_home()
        if self.strayed:
            self.open(self.index)

    def forward(self) -> None:
        """Come back to the slide, or resume from a pause, or run ahead to the next, or go on to the next slide."""
        clock, strayed = self._player.clock, self.strayed
        self.come_back()
        if strayed:
            return
        if clock.hurrying and self.next_pause < inf:
            clock.hurry(self._run, self.next_pause, within=_INSTANT)  # A second click goes as fast as it can.
        elif not clock.playing:
            clock.playing = True
        elif self.next_pause < inf:
            clock.hurry(self._run, self.next_pause)
        elif self.index + 1 < len(self.talk.slides):
            self._advance()

    def _advance(self) -> None:
        index = self.index + 1
        slide = self.talk.slides[index]
        # A run that has already passed the slide's first pause would miss it.
        if not slide.fresh and slide.start_at <= self._run.time <= min(slide.pause_at, default=inf) + _INSTANT:
            self._run.continue_as(slide.scene.setup)
            self._openings[index] = self._run.fork()
            self._enter(index, self._run)
        else:
            self.open(index)

    def back(self) -> None:
        self.open(max(self.index - 1, 0))

    def tick(self, seconds: float) -> None:
        self.elapsed += seconds
        self._player.clock.hold_at = self.next_pause

    def revise(self, script: Script) -> None:
        """Take an edited talk, and stay in place. The run goes on unless the edit changed how it began."""
        old, playing = self.slide, self._player.clock.playing
        self.talk, self._openings = script.talk, list(script.openings)
        index = min(self.index, len(self.talk.slides) - 1)
        new = self.talk.slides[index]
        if self.strayed or not new.scene.setup.continues(old.scene.setup) or new.start_at != old.start_at:
            self.open(index)
        else:
            self._run.continue_as(new.scene.setup)
            self._enter(index, self._run)
            self._player.clock.playing = playing
