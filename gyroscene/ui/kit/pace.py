"""Lets the panels that change slowly keep their triangles for a few frames, as a game's HUD does."""

from imgui_bundle import imgui

NUMBERS = 1 / 20
"""How often running numbers are written, which is faster than anyone reads them."""

_CALM_SECONDS = 0.4
_FRAME = 1 / 60
_KEEP = imgui.internal.WindowRefreshFlags_.try_to_avoid_refresh.value


class Pace:
    """Only while the scene plays and nobody touches anything, so a picture that stays on the screen is never stale."""

    def __init__(self) -> None:
        self.sparing = False  # An export draws every frame whole.
        self._shows: object = None
        self._now = self._changed_at = 0.0
        self._calm = False
        self._beats: dict[str, int] = {}
        self._asked = 0

    def begin(self, shows: object, playing: bool) -> None:
        """When `shows` changes, every panel is filled at once."""
        context = imgui.get_current_context()
        self._now = imgui.get_time()
        self._asked = 0
        shows = (shows, context.io.fonts.tex_data.unique_id)
        touched = len(context.input_events_trail) or context.active_id or len(context.open_popup_stack)
        if touched or context.hovered_id_previous_frame or shows != self._shows:
            self._shows, self._changed_at = shows, self._now
        self._calm = self.sparing and playing and self._now > self._changed_at + _CALM_SECONDS

    def every(self, seconds: float, name: str) -> None:
        """The next window is filled only so often. Each has its turn in another frame, so all frames cost alike."""
        self._asked += 1
        beat = int((self._now + (self._asked + 0.5) * _FRAME) / seconds)
        if self._calm and self._beats.get(name) == beat:
            imgui.internal.set_next_window_refresh_policy(_KEEP)
        self._beats[name] = beat
