"""Draws the timeline, which marks the run's flips and pulses, and can be dragged to go back in time."""

from typing import NamedTuple

from imgui_bundle import imgui

from ...control.actions import ACTIONS, perform
from ...control.player import Player
from ...control.workspace import Workspace
from ...view.rect import Rect
from ..kit.events import on_a_mac
from ..kit.painter import SMALL, Painter
from ..kit.throttle import READOUT_INTERVAL
from ..kit.widgets import Widgets, window

_BUTTONS = {"step-back": "\uf048", "next-flip": "\uf050", "help": "?"}


class _Track(NamedTuple):
    """A track is the timeline's bar, with the stretch of simulated time that the bar covers."""

    rect: Rect
    start: float
    duration: float

    @property
    def end(self) -> float:
        return self.start + self.duration

    def x_at(self, time: float) -> float:
        return self.rect.left + self.rect.width * (time - self.start) / self.duration

    def time_at(self, x: float) -> float:
        return self.start + self.duration * (x - self.rect.left) / max(self.rect.width, 1)


def timeline(ui: Widgets, workspace: Workspace, rect: Rect) -> None:
    """Draw the playback buttons, the bar that scrubs through the run, and the time and the speed."""
    painter = ui.painter
    player = workspace.player
    ui.throttle.limit_redraws(READOUT_INTERVAL, "timeline")
    with window("timeline", rect, imgui.WindowFlags_.no_scroll_with_mouse) as needs_drawing:
        if not needs_drawing:
            return
        side = imgui.get_frame_height()
        middle = (rect.top + rect.bottom) / 2
        imgui.set_cursor_screen_pos((rect.left + painter.px(16), middle - side / 2))
        for name, icon in _BUTTONS.items():
            if ui.button(f"{icon}##{name}", ACTIONS[name].tip(on_a_mac()), width=1.3 * side):
                ui.later(perform, name, workspace)
            imgui.same_line()

        run = player.run
        left = imgui.get_cursor_screen_pos().x + painter.px(16)
        bar = Rect(left, middle - painter.px(3), rect.right - painter.px(230), middle + painter.px(3))
        # The bar covers all that has been played, and is never shorter than the run's natural span.
        seconds_shown = max(run.latest.time - run.earliest, run.time - run.earliest, run.span)
        track = _Track(bar, run.earliest, seconds_shown)
        imgui.set_cursor_screen_pos((bar.left, middle - side / 2))
        imgui.invisible_button("timeline", (max(bar.width, 1), side))
        if imgui.is_item_active():
            ui.later(player.scrub, track.time_at(imgui.get_mouse_pos().x))
        ui.tip("Drag to go back, up to ten minutes. Playing on repeats the run exactly, until you change something.")

        canvas = imgui.get_window_draw_list()
        canvas.push_clip_rect(rect[:2], rect[2:])
        # Three bars lie on one another: the whole track, what has been simulated, and what has been played.
        for end, role in ((track.end, "control"), (run.latest.time, "accent"), (run.time, "quiet")):
            painter.fill(canvas, bar._replace(right=track.x_at(end)), role)
        _draw_events(painter, canvas, track, middle, player)
        _draw_flips(painter, canvas, track, middle, player)
        canvas.add_circle_filled((track.x_at(run.time), middle), painter.px(10), painter.color("text"))
        _draw_time_and_speed(painter, canvas, rect.right, middle, player)
        canvas.pop_clip_rect()


def _draw_events(painter: Painter, canvas: imgui.ImDrawList, track: _Track, y: float, player: Player) -> None:
    """Draw a band over each pulse or other timed event of the selected lane."""
    for begins, ends in player.lane.setup.events:
        if ends >= track.start and begins < track.end:
            left = track.x_at(max(begins, track.start))
            right = max(track.x_at(min(ends, track.end)), left + painter.px(3))
            painter.fill(canvas, Rect(left, y - painter.px(8), right, y + painter.px(8)), "torque", 0.8, 3)


def _draw_flips(painter: Painter, canvas: imgui.ImDrawList, track: _Track, y: float, player: Player) -> None:
    """Draw a tick at each flip of the selected lane."""
    for lane in player.run.latest.lanes:
        if lane.key != player.lane.key:
            continue
        for time in lane.record.flips.times:
            if time >= track.start:
                x = round(track.x_at(time))
                painter.fill(canvas, Rect(x, y - painter.px(11), x + painter.px(3), y + painter.px(11)), "text", 0.7)


def _draw_time_and_speed(painter: Painter, canvas: imgui.ImDrawList, right: float, y: float, player: Player) -> None:
    pixels = painter.px(SMALL)
    top = y - pixels / 2
    painter.write(canvas, right - painter.px(96), top, f"{player.run.time:.2f} s", pixels, align=1)
    painter.write(canvas, right - painter.px(16), top, f"{player.scene.speed:.3g}×", pixels, "quiet", align=1)
