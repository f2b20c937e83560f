"""Gives a talk: one click at a time, forwards and back."""

from difflib import SequenceMatcher
from math import inf

from ..explain.blocks import steps_of
from ..kinds.combined import SECTIONS
from ..scene.talk import Slide, Talk
from ..simulation.run import Run
from ..simulation.sampling import samples_of
from .camera import Camera
from .player import Player
from .prepared_talk import PreparedTalk
from .slide_playback import INSTANT, SlidePlayback

_NEARLY_ALL = 0.9


def _same_slide(old: Talk, index: int, new: Talk) -> int | None:
    """Where a slide is in an edited talk. None if the talk now stops before it, as one that is half saved does."""
    before, after = ([slide.written for slide in talk.slides] for talk in (old, new))
    if len(after) <= index and after[:-1] == before[: len(after) - 1]:
        return None
    for kind, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if not start <= index < end:
            continue
        if kind != "equal" and before[index] in after and before.count(before[index]) == 1:  # It was moved.
            return after.index(before[index])
        if end - start == last - first:
            return first + index - start
        likeness = {
            place: SequenceMatcher(None, before[index], after[place]).quick_ratio() for place in range(first, last)
        }
        return max(likeness, key=likeness.__getitem__, default=min(first, len(after) - 1))
    return None


class Presenter:
    def __init__(self, script: PreparedTalk, player: Player, camera: Camera, index: int = 0) -> None:
        self.script = script
        self.talk = script.talk
        self.elapsed = 0.0
        self._player = player
        self._camera = camera
        self._openings = [script.openings[recipe] for recipe in script.recipes]
        self.open(index)

    @property
    def slide(self) -> Slide:
        return self.talk.slides[self.index]

    def open(self, index: int) -> None:
        """At the state in which the slide last began."""
        self._enter(index, self._openings[index].fork())

    def _enter(self, index: int, run: Run) -> None:
        self.index = index
        self.revealed = 0
        self._playback = SlidePlayback(self.slide, run, self._player, self._camera)

    @property
    def _run(self) -> Run:
        return self._playback.run

    def play_again(self) -> None:
        self._playback.play_again()

    @property
    def reveals(self) -> int:
        """How many clicks it takes to show all of the slide: its text, and then its equations."""
        if not self.slide.reveal:
            return 0
        samples = samples_of(self._player.run)
        sections = (SECTIONS[name].write(samples[self._player.selected], samples) for name in self.slide.equations)
        return len(self.slide.words.page.blocks) + sum(steps_of(blocks)[-1] for blocks in sections)

    @property
    def _hidden(self) -> int:
        """How many clicks would reveal something now. A slide may hold its answer back until its last pause."""
        is_waiting = self.slide.reveals_after and self.next_pause < inf
        return 0 if is_waiting else self.reveals - self.revealed

    def reveal_all(self) -> None:
        self.revealed = self.reveals

    @property
    def has_left_the_slide(self) -> bool:
        """Whether the speaker has left the slide's run for another."""
        return self._playback.has_left_the_slide

    @property
    def next_pause(self) -> float:
        return self._playback.next_pause

    @property
    def _is_held(self) -> bool:
        """Whether a click would let it play. At the end of a scene that loops there is nothing left to see."""
        loop = self.slide.scene.loop
        ended = bool(loop and self.slide.pause_at and self.next_pause == inf and self._run.time > _NEARLY_ALL * loop)
        return not self._player.clock.playing and self.slide.stage and not ended

    @property
    def next_click(self) -> str:
        """What `forward` would do, in words."""
        if self.has_left_the_slide:
            return "back to the slide"
        if (left := self._hidden) > 0:
            return f"reveal ({left} to go)"
        if self._is_held:
            return "play"
        if self.next_pause < inf:
            return f"run ahead to {self.next_pause:g} s"
        return "next slide" if self.index + 1 < len(self.talk.slides) else "nothing. This is the end"

    def come_back(self) -> None:
        self._camera.go_home()
        if self.has_left_the_slide:
            self.open(self.index)

    def forward(self) -> None:
        """Come back to the slide, reveal more, resume from a pause, run ahead to the next, or go to the next slide."""
        clock = self._player.clock
        has_left_the_slide = self.has_left_the_slide
        self.come_back()
        if has_left_the_slide:
            return
        if self._hidden > 0:
            self.revealed += 1
        elif clock.hurrying and self.next_pause < inf:
            clock.hurry(self._run, self.next_pause, within=INSTANT)  # A second click goes as fast as it can.
        elif self._is_held:
            clock.playing = True
        elif self.next_pause < inf:
            clock.hurry(self._run, self.next_pause)
        elif self.index + 1 < len(self.talk.slides):
            self._advance()

    def _advance(self) -> None:
        index = self.index + 1
        slide = self.talk.slides[index]
        # A run that has already passed the slide's first pause would miss it.
        if not slide.fresh and slide.start_at <= self._run.time <= min(slide.pause_at, default=inf) + INSTANT:
            self._run.continue_as(slide.scene.setup)
            self._openings[index] = self._run.fork()
            self._enter(index, self._run)
        else:
            self.open(index)

    def back(self) -> None:
        if self.revealed and not self.has_left_the_slide:
            self.revealed = min(self.revealed, self.reveals) - 1
        elif self.index:
            self.open(self.index - 1)
            self.reveal_all()
        else:
            self.open(0)

    def reword(self, talk: Talk) -> None:
        """Take a talk in which nothing but words has changed."""
        self.script = self.script._replace(talk=talk)
        self.talk = talk
        self.reveal_all()

    def tick(self, seconds: float) -> None:
        self.elapsed += seconds
        self._playback.hold_at_the_next_pause()

    def revise(self, script: PreparedTalk, place: int | None = None) -> bool:
        """Take an edited talk, and stay on the slide or go to this place.

        The run goes on unless the edit changed how it began. Returns False,
        and changes nothing, if the talk now stops before this slide.
        """
        index = _same_slide(self.talk, self.index, script.talk) if place is None else place
        if index is None:
            return False
        old = self.slide
        playing = self._player.clock.playing
        runs = self.script.openings | script.openings
        self.script = script._replace(openings={recipe: runs[recipe] for recipe in script.recipes})
        self.talk = script.talk
        self._openings = [runs[recipe] for recipe in script.recipes]
        new = self.talk.slides[index]
        revealed = self.revealed
        elsewhere = place is not None and place != self.index
        if (
            self.has_left_the_slide
            or elsewhere
            or not new.scene.setup.continues(old.scene.setup)
            or new.start_at != old.start_at
        ):
            self.open(index)
        else:
            self._run.continue_as(new.scene.setup)
            self._enter(index, self._run)
            self._player.clock.playing = playing
            self.revealed = min(revealed, self.reveals)
        return True
