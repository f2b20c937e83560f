"""The timeline: the remembered run with its flips marked, to scrub through."""

from imgui_bundle import imgui

from ..control.actions import ACTIONS, perform
from ..control.desk import Desk
from ..view.rect import Rect
from .ink import SMALL
from .widgets import Widgets, window

_BUTTONS = {"step-back": "\uf048", "next-flip": "\uf050", "help": "?"}


def timeline(ui: Widgets, desk: Desk, rect: Rect) -> None:
    ink, player = ui.ink, desk.player
    with window("timeline", rect, imgui.WindowFlags_.no_scroll_with_mouse):
        side, middle = imgui.get_frame_height(), (rect.top + rect.bottom) / 2
        imgui.set_cursor_screen_pos((rect.left + ink.px(16), middle - side / 2))
        for name, icon in _BUTTONS.items():
            if ui.button(f"{icon}##{name}", f"{ACTIONS[name].label} ({ACTIONS[name].keys[0]})", 1.3 * side):
                perform(name, desk)
            imgui.same_line()
        track = Rect(
            imgui.get_cursor_screen_pos().x + ink.px(16),
            middle - ink.px(3),
            rect.right - ink.px(230),
            middle + ink.px(3),
        )
        imgui.set_cursor_screen_pos((track.left, middle - side / 2))
        imgui.invisible_button("timeline", (max(track.width, 1), side))
        run = player.run
        start = run.earliest
        length = max(run.latest.time - start, run.time - start, run.span)
        if imgui.is_item_active():
            player.clock.playing = False
            player.scrub(start + length * (imgui.get_mouse_pos().x - track.left) / max(track.width, 1))
        ui.tip("Drag to go back, up to ten minutes. Playing on repeats the run exactly, until you change something.")

        def at(time: float) -> float:
            return track.left + track.width * (time - start) / length

        canvas, pixels = imgui.get_window_draw_list(), ink.px(SMALL)
        canvas.push_clip_rect(rect[:2], rect[2:])
        for end, role in ((start + length, "control"), (run.latest.time, "accent"), (run.time, "quiet")):
            ink.fill(canvas, track._replace(right=at(end)), role)
        for lane in run.latest.lanes:
            for time in lane.flips.times if lane.key == player.lane.key else ():
                if time >= start:
                    ink.fill(
                        canvas,
                        Rect(round(at(time)), middle - ink.px(11), round(at(time)) + ink.px(3), middle + ink.px(11)),
                        "text",
                        0.7,
                    )
        canvas.add_circle_filled((at(run.time), middle), ink.px(10), ink.color("text"))
        ink.write(canvas, rect.right - ink.px(96), middle - pixels / 2, f"{run.time:.2f} s", pixels, align=1)
        ink.write(
            canvas, rect.right - ink.px(16), middle - pixels / 2, f"{player.scene.speed:.3g}×", pixels, "quiet", align=1
        )
        canvas.pop_clip_rect()
