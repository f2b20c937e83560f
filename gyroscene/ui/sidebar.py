"""The sidebar: the scene picker, two tabs, and the controls that stay within reach on both."""

from imgui_bundle import imgui

from ..control.desk import Desk
from ..explain.subject import Subject
from ..scene.library import catalogue
from ..view.rect import Rect
from . import body_sections, run_sections
from .equations_panel import EquationsPanel
from .guard import Guard
from .ink import SMALL
from .state_section import state
from .widgets import Widgets, window

_TABS = {
    "simulation": "Set up the body, the torques and the lanes.",
    "equations": "The equations, with live numbers (T).",
}


class Sidebar:
    def __init__(self, ui: Widgets, desk: Desk, equations: EquationsPanel, guard: Guard) -> None:
        self._ui, self._desk, self._equations, self._guard = ui, desk, equations, guard

    def draw(self, rect: Rect, subjects: list[Subject]) -> None:
        ui, desk = self._ui, self._desk
        with window("sidebar", rect, imgui.WindowFlags_.no_scroll_with_mouse):
            picked = self._guard.run("scene picker", self._picker)
            self._tabs()
            footer = 2 * imgui.get_frame_height_with_spacing() + ui.ink.px(14)
            imgui.begin_child(desk.screen.tab, (-0.0, max(imgui.get_content_region_avail().y - footer, 1)))
            if desk.screen.tab == "equations":
                self._guard.run("Equations tab", self._equations.tab, desk.player, desk.screen, subjects)
            else:
                self._simulation()
            imgui.end_child()
            imgui.separator()
            self._guard.run("controls", self._controls)
        if picked:  # Last, since all above is drawn from the present run.
            self._guard.run("scene change", desk.open, picked, essential=True)

    def _simulation(self) -> None:
        ui, desk, player = self._ui, self._desk, self._desk.player
        first = (body_sections.top, body_sections.weight) if player.run.now.system.pivoted else (body_sections.spin,)
        body = (*first, body_sections.moments, body_sections.shape, body_sections.torques)
        for section in (*body, run_sections.lanes, run_sections.integration, run_sections.show, state):
            self._guard.run(f"{section.__name__} section", section, ui, player)
        for desk_section in (run_sections.camera, run_sections.room, run_sections.files):
            self._guard.run(f"{desk_section.__name__} section", desk_section, ui, desk)

    def _picker(self) -> str | None:
        ui, ink, scene = self._ui, self._ui.ink, self._desk.player.scene
        room = imgui.get_content_region_avail().x - ink.px(64)
        pixels = ink.fitting(scene.title, 30, room, ink.bold)
        imgui.push_font(ink.bold, pixels)
        is_open = ui.begin_choice(
            "scene", ink.shortened(scene.title, pixels, room, ink.bold), scene.description or "Pick a scene."
        )
        picked = self._scene_list() if is_open else None
        if is_open:
            imgui.end_combo()
        imgui.pop_font()
        return picked

    def _scene_list(self) -> str | None:
        ink, canvas, group, picked = self._ui.ink, imgui.get_window_draw_list(), None, None
        pixels, width = ink.px(SMALL), min(ink.px(1060), imgui.get_io().display_size.x - ink.px(80))
        for entry in catalogue():
            if entry.group != group:
                group = entry.group
                self._ui.heading(group)
            x, y = imgui.get_cursor_screen_pos()
            wrap = max(width, pixels)
            height = pixels + ink.measure(entry.description, pixels, None, wrap)[1] + ink.px(6)
            if imgui.selectable(f"##{entry.name}", entry.title == self._desk.player.scene.title, 0, (wrap, height))[0]:
                picked = entry.name
            ink.write(canvas, x, y + ink.px(2), entry.title, pixels, font=ink.bold)
            ink.write(canvas, x, y + pixels + ink.px(4), entry.description, pixels, "quiet", wrap=wrap)
        return picked

    def _tabs(self) -> None:
        ui, screen = self._ui, self._desk.screen
        width = max((imgui.get_content_region_avail().x - ui.ink.px(8)) / 2, 1)
        for index, (tab, tip) in enumerate(_TABS.items()):
            if index:
                imgui.same_line()
            imgui.push_style_color(imgui.Col_.button, ui.ink.color("accent" if screen.tab == tab else "panel"))
            if ui.button(tab.capitalize(), tip, width):
                screen.tab = tab
            imgui.pop_style_color()
        imgui.separator()

    def _controls(self) -> None:
        run_sections.switches(self._ui, self._desk.player)
        pause = "\uf04c  Pause###pause" if self._desk.player.clock.moving else "\uf04b  Play###pause"
        run_sections.action_buttons(
            self._ui, self._desk, {"pause": pause, "step": "\uf051  Step", "reset": "\uf2ea  Reset"}
        )
