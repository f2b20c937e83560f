"""Plays one slide: how it opens, where it holds, and when it loops. The window and the web page both use this."""

from math import inf
from typing import Protocol

from ..scene.scene import Scene
from ..simulation.run import Run
from .camera import Camera
from .player import Player

TIME_TOLERANCE = 1e-6
"""Two simulated times that are closer than this many seconds are taken to be the same."""


class Playable(Protocol):
    """A playable slide has all that playback needs. A talk's slide and a web page's slide both qualify."""

    @property
    def scene(self) -> Scene: ...
    @property
    def pause_at(self) -> tuple[float, ...]: ...
    @property
    def slow_flips(self) -> bool: ...


class SlidePlayback:
    def __init__(self, slide: Playable, run: Run, player: Player, camera: Camera) -> None:
        """Put the slide on the stage, at the state that this run has reached."""
        self.run = run
        self._pauses = slide.pause_at
        self._player = player
        player.open(slide.scene, run)
        player.slow_flips = slide.slow_flips
        player.clock.playing = all(abs(time - run.time) > TIME_TOLERANCE for time in slide.pause_at)
        camera.home = slide.scene.viewpoint
        camera.go_home()

    @property
    def has_left_the_slide(self) -> bool:
        """Return whether the player now has another run than the slide's. That run plays as any scene does."""
        return self._player.run is not self.run

    @property
    def next_pause(self) -> float:
        """Return the simulated time of the slide's next pause, or infinity if none is left."""
        if self.has_left_the_slide:
            return inf
        return next((time for time in self._pauses if time > self.run.time + TIME_TOLERANCE), inf)

    def hold_at_the_next_pause(self) -> None:
        self._player.clock.hold_at = self.next_pause

    def restart(self) -> None:
        """Go back to t = 0, with the pauses still to come."""
        self._player.restart()
        self.run = self._player.run

    def play_again(self) -> None:
        """Restart a looping slide from t = 0, keeping its words and camera. A slide with pauses plays only once."""
        if self.has_left_the_slide:
            self._player.restart()
        elif not self._pauses:
            self.restart()
