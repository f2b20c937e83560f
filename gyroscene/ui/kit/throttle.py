"""Lets the panels that change slowly keep their triangles for a few frames, as a game's HUD does."""

from imgui_bundle import imgui

READOUT_INTERVAL = 1 / 20
"""Changing numbers are redrawn at this interval, in seconds, which is faster than anyone reads them."""

_IDLE_SECONDS = 0.4
_FRAME = 1 / 60
_KEEP = imgui.internal.WindowRefreshFlags_.try_to_avoid_refresh.value


class RedrawThrottle:
    """A throttle limits how often panels are redrawn.

    The limit applies only while the scene plays untouched, so a paused picture is never stale.
    """

    def __init__(self) -> None:
        self.enabled = False  # An export draws every frame whole.
        self._contents: object = None
        self._now = self._changed_at = 0.0
        self._throttling = False
        self._last_ticks: dict[str, int] = {}
        self._windows_this_frame = 0

    def begin(self, contents: object, playing: bool) -> None:
        """Begin a frame. When `contents` changes, every panel is redrawn at once."""
        context = imgui.get_current_context()
        self._now = imgui.get_time()
        self._windows_this_frame = 0
        # Kept triangles point into the font atlas, so a new atlas counts as a change too.
        contents = (contents, context.io.fonts.tex_data.unique_id)
        touched = len(context.input_events_trail) or context.active_id or len(context.open_popup_stack)
        if touched or context.hovered_id_previous_frame or contents != self._contents:
            self._contents = contents
            self._changed_at = self._now
        self._throttling = self.enabled and playing and self._now > self._changed_at + _IDLE_SECONDS

    def limit_redraws(self, seconds: float, name: str) -> None:
        """Redraw the next window only at this interval. Windows take turns, so all frames cost about the same."""
        self._windows_this_frame += 1
        # A tick numbers the intervals. Each window's ticks are shifted by one more frame than the last window's.
        tick = int((self._now + (self._windows_this_frame + 0.5) * _FRAME) / seconds)
        if self._throttling and self._last_ticks.get(name) == tick:
            imgui.internal.set_next_window_refresh_policy(_KEEP)
        self._last_ticks[name] = tick
