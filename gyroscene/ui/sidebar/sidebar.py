"""Draws the sidebar: the scene picker, three tabs, and the controls that stay within reach on every tab."""

from functools import partial

from imgui_bundle import imgui

from ...control import sections
from ...control.workspace import Workspace
from ...explain.sample import LaneSample
from ...kinds import sliders
from ...physics.hints import is_on_a_stand
from ...physics.tracing import prepare_for_sliders
from ...view.rect import Rect
from ..kit.guard import Guard
from ..kit.throttle import READOUT_INTERVAL
from ..kit.widgets import Widgets, window
from . import body_sections, lane_sections, talk_tab, torque_sections, view_sections
from .additions import Additions
from .build_section import BuildSection
from .equations_panel import EquationsPanel
from .export_form import draw_running_exports
from .form import Form
from .measure_section import MeasureSection
from .picker import Picker
from .state_section import draw_state

_TABS = {
    "simulation": "Set up the body, the torques and the lanes.",
    "equations": "The equations, with live numbers (T).",
    "talk": "Write a talk, slide by slide.",
}

_TRACING_SECONDS = 0.006  # The time in each frame that may be spent on tracing.
_SECONDS_WHEN_STILL = 0.5  # A tab with no live numbers is still redrawn this often, to show an export's progress.


class Sidebar:
    def __init__(self, ui: Widgets, workspace: Workspace, guard: Guard) -> None:
        self._ui = ui
        self._workspace = workspace
        self._guard = guard
        self.equations = EquationsPanel(ui)
        self._additions = Additions(ui)
        self._build = BuildSection(ui, workspace)
        self._measure = MeasureSection(ui, workspace)
        self._picker = Picker(ui, workspace)
        self._shows_the_state = False

    def draw(self, rect: Rect, samples: list[LaneSample]) -> None:
        ui = self._ui
        workspace = self._workspace
        ui.throttle.limit_redraws(self._seconds_between_redraws(), "sidebar")
        with window("sidebar", rect, imgui.WindowFlags_.no_scroll_with_mouse) as needs_redrawing:
            if not needs_redrawing:
                return
            if imgui.is_window_hovered(imgui.HoveredFlags_.child_windows):
                # Compile now the form of the equations that sliders need, so that a drag does not have to wait.
                prepare_for_sliders(_TRACING_SECONDS)
            self._guard.run("scene picker", self._picker.draw)
            self._guard.run("files", view_sections.draw_file_buttons, ui, workspace)
            self._guard.run("list of exports", draw_running_exports, ui, workspace)
            self._draw_tabs()
            footer_height = 2 * imgui.get_frame_height_with_spacing() + ui.painter.px(14)
            imgui.begin_child(workspace.screen.tab, (-0.0, max(imgui.get_content_region_avail().y - footer_height, 1)))
            if workspace.screen.tab == "equations":
                self._guard.run("Equations tab", self.equations.draw, workspace, samples)
            elif workspace.screen.tab == "talk":
                self._guard.run("Talk tab", talk_tab.draw, ui, workspace)
            else:
                self._draw_simulation_tab()
            imgui.end_child()
            imgui.separator()
            self._guard.run("controls", self._draw_footer)

    def _seconds_between_redraws(self) -> float:
        """Return how often the sidebar needs to be drawn while a scene plays untouched."""
        if self._workspace.screen.tab != "simulation":
            return READOUT_INTERVAL
        sliders_move = bool(self._workspace.player.lane.setup.limbs)
        return 2 * READOUT_INTERVAL if self._shows_the_state or sliders_move else _SECONDS_WHEN_STILL

    def _draw_simulation_tab(self) -> None:
        ui = self._ui
        workspace = self._workspace
        player = self._workspace.player
        form = Form(
            ui,
            player.scene.setup,
            player.selected,
            player.run.time,
            player.change_lane,
            player.change,
        )
        self._guard.run("choice of flight", lane_sections.draw_flight_choice, ui, player)
        self._guard.run("choice of lane", lane_sections.draw_lane_choice, ui, player)
        if form.lane.spec.model.recording:
            ui.words("This lane is a log, which no edit changes.", "quiet")
        is_building = bool(workspace.builder.shape)
        if is_building:
            self._guard.run("build section", self._build.draw)
        self._draw_kind_sections(form)
        has_a_moving_body = not is_on_a_stand(form.lane.system)
        if has_a_moving_body:
            self._draw_body_sections(form, is_building)
        self._guard.run("additions section", self._additions.draw, player)
        self._guard.run("measure section", self._measure.draw)
        if not is_building:
            self._guard.run("build section", self._build.draw)
        if has_a_moving_body and not is_building:
            self._guard.run("matrix section", body_sections.draw_full_matrix, form)
        self._guard.run("lanes section", lane_sections.draw_lanes, ui, workspace)
        self._guard.run("integration section", lane_sections.draw_integration, ui, player)
        self._guard.run("show section", view_sections.draw_show, ui, player)
        self._shows_the_state = bool(self._guard.run("state section", draw_state, ui, player))
        self._guard.run("camera section", view_sections.draw_camera, ui, workspace)
        self._guard.run("room section", view_sections.draw_room, ui, workspace)

    def _draw_kind_sections(self, form: Form) -> None:
        """Draw a section for each of the lane's kinds, with the controls for the starting spin last."""
        kinds = sorted(form.lane.kinds, key=lambda kind: kind.sidebar.sets_the_start)
        for kind in kinds:
            self._guard.run(f"{kind.name} section", sliders.section, kind, form)
        if not any(kind.sidebar.sets_the_start for kind in kinds):
            self._guard.run("spin section", sections.spin, form)

    def _draw_body_sections(self, form: Form, is_building: bool) -> None:
        if not is_building:
            self._guard.run("moments section", body_sections.moments, form)
            self._guard.run("shape section", body_sections.draw_shape, form)
        self._guard.run("torques section", torque_sections.draw_torques, form)
        self._guard.run("pulses section", torque_sections.draw_pulses, form)

    def _draw_tabs(self) -> None:
        ui = self._ui
        screen = self._workspace.screen
        width = max((imgui.get_content_region_avail().x - ui.painter.px(16)) / 3, 1)
        for index, (tab, tip) in enumerate(_TABS.items()):
            if index:
                imgui.same_line()
            imgui.push_style_color(imgui.Col_.button, ui.painter.color("accent" if screen.tab == tab else "panel"))
            if ui.button(tab.capitalize(), tip, width):
                if tab == "talk":
                    ui.later(self._workspace.edit)
                else:
                    ui.later(partial(self._workspace.arrange, tab=tab))
            imgui.pop_style_color()
        imgui.separator()

    def _draw_footer(self) -> None:
        lane_sections.draw_switches(self._ui, self._workspace.player)
        pause = "\uf04c  Pause###pause" if self._workspace.player.clock.moving else "\uf04b  Play###pause"
        view_sections.action_buttons(
            self._ui, self._workspace, {"pause": pause, "step": "\uf051  Step", "reset": "\uf2ea  Reset"}
        )
