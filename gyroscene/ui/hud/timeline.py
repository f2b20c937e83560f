"""The timeline: the remembered run with its flips and pulses marked, to scrub through."""

from imgui_bundle import imgui

from ...control.actions import ACTIONS, perform
from ...control.workspace import Workspace
from ...view.rect import Rect
from ..kit.events import on_a_mac
from ..kit.pace import NUMBERS
from ..kit.painter import SMALL
from ..kit.widgets import Widgets, window

_BUTTONS = {"step-back": "\uf048", "next-flip": "\uf050", "help": "?"}


def timeline(ui: Widgets, workspace: Workspace, rect: Rect) -> None:
    painter = ui.painter
    player = workspace.player
    ui.pace.every(NUMBERS, "timeline")
    with window("timeline", rect, imgui.WindowFlags_.no_scroll_with_mouse) as to_be_filled:
        if not to_be_filled:
            return
        side = imgui.get_frame_height()
        middle = (rect.top + rect.bottom) / 2
        imgui.set_cursor_screen_pos((rect.left + painter.px(16), middle - side / 2))
        for name, icon in _BUTTONS.items():
            if ui.button(f"{icon}##{name}", ACTIONS[name].tip(on_a_mac()), 1.3 * side):
                ui.later(perform, name, workspace)
            imgui.same_line()
        track = Rect(
            imgui.get_cursor_screen_pos().x + painter.px(16),
            middle - painter.px(3),
            rect.right - painter.px(230),
            middle + painter.px(3),
        )
        imgui.set_cursor_screen_pos((track.left, middle - side / 2))
        imgui.invisible_button("timeline", (max(track.width, 1), side))
        run = player.run
        start = run.earliest
        length = max(run.latest.time - start, run.time - start, run.span)
        if imgui.is_item_active():
            ui.later(player.scrub, start + length * (imgui.get_mouse_pos().x - track.left) / max(track.width, 1))
        ui.tip("Drag to go back, up to ten minutes. Playing on repeats the run exactly, until you change something.")

        def at(time: float) -> float:
            return track.left + track.width * (time - start) / length

        canvas = imgui.get_window_draw_list()
        pixels = painter.px(SMALL)
        canvas.push_clip_rect(rect[:2], rect[2:])
        for end, role in ((start + length, "control"), (run.latest.time, "accent"), (run.time, "quiet")):
            painter.fill(canvas, track._replace(right=at(end)), role)
        for begins, ends in player.lane.setup.events:
            if ends >= start and begins < start + length:
                left = at(max(begins, start))
                right = at(min(ends, start + length))
                band = Rect(left, middle - painter.px(8), max(right, left + painter.px(3)), middle + painter.px(8))
                painter.fill(canvas, band, "torque", 0.8, 3)
        for lane in run.latest.lanes:
            for time in lane.record.flips.times if lane.key == player.lane.key else ():
                if time >= start:
                    painter.fill(
                        canvas,
                        Rect(
                            round(at(time)),
                            middle - painter.px(11),
                            round(at(time)) + painter.px(3),
                            middle + painter.px(11),
                        ),
                        "text",
                        0.7,
                    )
        canvas.add_circle_filled((at(run.time), middle), painter.px(10), painter.color("text"))
        painter.write(canvas, rect.right - painter.px(96), middle - pixels / 2, f"{run.time:.2f} s", pixels, align=1)
        painter.write(
            canvas,
            rect.right - painter.px(16),
            middle - pixels / 2,
            f"{player.scene.speed:.3g}×",
            pixels,
            "quiet",
            align=1,
        )
        canvas.pop_clip_rect()
