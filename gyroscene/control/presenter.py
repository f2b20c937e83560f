"""Moves through a talk one click at a time, forwards and back."""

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
from .slide_playback import TIME_TOLERANCE, SlidePlayback

_END_OF_LOOP = 0.9  # A pause that comes after this fraction of a scene's loop counts as its end.


def _index_after_edit(old: Talk, index: int, new: Talk) -> int | None:
    """Return the index in the `new` talk of the slide that had this index in the `old` one.

    Return None if the new talk stops before that slide, as a file that is only half saved does.
    """
    before = [slide.written for slide in old.slides]
    after = [slide.written for slide in new.slides]
    # The new talk's last slide is not compared, since the file may break off in the middle of it.
    is_truncated = len(after) <= index and after[:-1] == before[: len(after) - 1]
    if is_truncated:
        return None
    text = before[index]
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in opcodes:
        if not old_start <= index < old_end:
            continue
        was_moved = tag != "equal" and text in after and before.count(text) == 1
        if was_moved:
            return after.index(text)
        if old_end - old_start == new_end - new_start:  # These slides were kept, or edited one for one.
            return new_start + index - old_start
        # The slide was rewritten or deleted, so take the most similar of those that replaced it, or else the next.
        return max(
            range(new_start, new_end),
            key=lambda candidate: SequenceMatcher(None, text, after[candidate]).quick_ratio(),
            default=min(new_start, len(after) - 1),
        )
    return None


class Presenter:
    """A presenter tracks the present slide of a talk, and how much of that slide has been revealed."""

    def __init__(self, prepared: PreparedTalk, player: Player, camera: Camera, index: int = 0) -> None:
        self.prepared = prepared
        self.talk = prepared.talk
        self.elapsed = 0.0  # The real time since the talk began, in s.
        self._player = player
        self._camera = camera
        self._openings = [prepared.openings[digest] for digest in prepared.digests]
        self.open(index)

    @property
    def slide(self) -> Slide:
        return self.talk.slides[self.index]

    def open(self, index: int) -> None:
        """Open a slide, with its run in the state in which that slide last began."""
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
    def reveal_count(self) -> int:
        """Return how many clicks it takes to reveal the whole slide: first its text, and then its equations."""
        if not self.slide.reveal:
            return 0
        samples = samples_of(self._player.run)
        sections = (SECTIONS[name].write(samples[self._player.selected], samples) for name in self.slide.equations)
        return len(self.slide.words.page.blocks) + sum(steps_of(blocks)[-1] for blocks in sections)

    @property
    def is_holding_its_answer(self) -> bool:
        """Return whether the slide's words wait for its last pause, which the run has not yet reached."""
        return self.slide.reveals_after and self.next_pause < inf

    @property
    def _reveals_left(self) -> int:
        """Return how many clicks would reveal something now."""
        return 0 if self.is_holding_its_answer else self.reveal_count - self.revealed

    def reveal_all(self) -> None:
        self.revealed = self.reveal_count

    @property
    def has_left_the_slide(self) -> bool:
        """Return whether the speaker has replaced the slide's run with another."""
        return self._playback.has_left_the_slide

    @property
    def next_pause(self) -> float:
        return self._playback.next_pause

    @property
    def _can_resume(self) -> bool:
        """Return whether a click would resume the run. At the end of a scene that loops, nothing is left to see."""
        loop = self.slide.scene.loop
        is_past_the_last_pause = bool(self.slide.pause_at) and self.next_pause == inf
        has_ended = bool(loop and is_past_the_last_pause and self._run.time > _END_OF_LOOP * loop)
        return not self._player.clock.playing and self.slide.stage and not has_ended

    @property
    def next_click(self) -> str:
        """Return a few words that say what `forward` would do."""
        if self.has_left_the_slide:
            return "back to the slide"
        if (left := self._reveals_left) > 0:
            return f"reveal ({left} to go)"
        if self._can_resume:
            return "play"
        if self.next_pause < inf:
            return f"run ahead to {self.next_pause:g} s"
        return "next slide" if self.index + 1 < len(self.talk.slides) else "nothing. This is the end"

    def return_to_slide(self) -> None:
        """Send the camera home, and reopen the slide if the speaker has left its run."""
        self._camera.go_home()
        if self.has_left_the_slide:
            self.open(self.index)

    def forward(self) -> None:
        """Take one click: return to the slide, reveal more, resume, run ahead to a pause, or go to the next slide."""
        clock = self._player.clock
        has_left_the_slide = self.has_left_the_slide
        self.return_to_slide()
        if has_left_the_slide:
            return
        if self._reveals_left > 0:
            self.revealed += 1
        elif clock.hurrying and self.next_pause < inf:
            clock.hurry(self._run, self.next_pause, within=TIME_TOLERANCE)  # A second click goes as fast as it can.
        elif self._can_resume:
            clock.playing = True
        elif self.next_pause < inf:
            clock.hurry(self._run, self.next_pause)
        elif self.index + 1 < len(self.talk.slides):
            self._enter_next_slide()

    def _enter_next_slide(self) -> None:
        """Go to the next slide.

        The present run goes on if that slide continues it and the run's time suits the slide.
        """
        index = self.index + 1
        slide = self.talk.slides[index]
        # A run that has already passed the slide's first pause would miss it.
        first_pause = min(slide.pause_at, default=inf)
        if not slide.fresh and slide.start_at <= self._run.time <= first_pause + TIME_TOLERANCE:
            self._run.continue_as(slide.scene.setup)
            # Keep this state, so that coming back to the slide shows it as it began this time.
            self._openings[index] = self._run.fork()
            self._enter(index, self._run)
        else:
            self.open(index)

    def back(self) -> None:
        if self.revealed and not self.has_left_the_slide:
            self.revealed = min(self.revealed, self.reveal_count) - 1
        elif self.index:
            self.open(self.index - 1)
            self.reveal_all()
        else:
            self.open(0)

    def reword(self, talk: Talk) -> None:
        """Replace the talk with a version in which only the words have changed."""
        self.prepared = self.prepared._replace(talk=talk)
        self.talk = talk
        self.reveal_all()

    def tick(self, seconds: float) -> None:
        self.elapsed += seconds
        self._playback.hold_at_the_next_pause()

    def revise(self, prepared: PreparedTalk, new_index: int | None = None) -> bool:
        """Replace the talk with an edited version, and go to the slide at `new_index` or else stay on this slide.

        The run goes on unless the edit changed how it began. If the talk now stops before this slide, return False
        and change nothing.
        """
        index = _index_after_edit(self.talk, self.index, prepared.talk) if new_index is None else new_index
        if index is None:
            return False
        old_slide = self.slide
        was_playing = self._player.clock.playing
        revealed = self.revealed
        # The new talk may lack the opening runs that the old one already had. Keep those that it still uses.
        runs = self.prepared.openings | prepared.openings
        self.prepared = prepared._replace(openings={digest: runs[digest] for digest in prepared.digests})
        self.talk = prepared.talk
        self._openings = [runs[digest] for digest in prepared.digests]
        new_slide = self.talk.slides[index]
        is_another_slide = new_index is not None and new_index != self.index
        if (
            self.has_left_the_slide
            or is_another_slide
            or not new_slide.scene.setup.continues(old_slide.scene.setup)
            or new_slide.start_at != old_slide.start_at
        ):
            self.open(index)
        else:
            self._run.continue_as(new_slide.scene.setup)
            self._enter(index, self._run)
            self._player.clock.playing = was_playing
            self.revealed = min(revealed, self.reveal_count)
        return True
