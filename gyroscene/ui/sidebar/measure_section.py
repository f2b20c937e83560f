"""Draws the sidebar's section for markers and curves."""

from imgui_bundle import imgui

from ...control.measuring import add_a_curve, change_row
from ...control.workspace import Workspace
from ...explain.measures import column_names
from ...formats.errors import InputError
from ...scene.measures import MARKER_SHOWS, CurveTable, MarkerTable
from ..kit.widgets import Actions, Widgets

_SHOW_LABELS = {"path": "Path", "velocity": "Velocity", "acceleration": "Accel."}
_FORMULA_TIP = "Use numbers, + - * / ^, functions such as sqrt and hypot, earlier curves, and these columns: {}."


class MeasureSection:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        # A text that was refused stays in its box with the reason, while the last good text stays in the scene. The key
        # is a field, given as (table, index, key), and the value is (text, reason).
        self._refused: dict[tuple[str, int, str], tuple[str, str]] = {}
        self._scene_path: object = None

    def draw(self) -> None:
        """Draw the section that adds markers and curves, followed by the controls for each of the scene's own."""
        ui = self._ui
        workspace = self._workspace
        if not ui.collapsing_header("Measure", "Mark a point, or plot a formula of your own beside a prediction."):
            return
        scene = workspace.player.scene
        if scene.path != self._scene_path:
            self._scene_path = scene.path
            self._refused = {}
        actions: Actions = {
            "Place a marker": (
                "Press this, and then click on the body where the marker should go.",
                lambda: workspace.arrange(placing_a_marker=True),
            ),
            "Add a curve": ("Add a formula, which is plotted as you type it.", lambda: add_a_curve(workspace.player)),
        }
        ui.actions(actions)
        if workspace.screen.placing_a_marker:
            ui.words("Click on the body to place the marker. Esc cancels.")
        for index, marker in enumerate(scene.markers):
            with ui.scope(f"marker {index}"):
                self._draw_marker(index, marker)
        for index, curve in enumerate(scene.curves):
            with ui.scope(f"curve {index}"):
                self._draw_curve(index, curve)

    def _draw_text_box(self, field: tuple[str, int, str], text: str, tip: str, width: float = -1) -> None:
        table, index, key = field
        typed = self._refused[field][0] if field in self._refused else text
        label = f"{table} {index + 1} {key}"
        if (changed := self._ui.line_box(label, typed, key, tip, width)) is not None:
            self._ui.later(self._apply_text, field, changed)

    def _apply_text(self, field: tuple[str, int, str], text: str) -> None:
        table, index, key = field
        try:
            change_row(self._workspace.player, table, index, {key: text})
            self._refused.pop(field, None)
        except InputError as error:
            problem = error.problem or str(error)
            self._refused[field] = (text, problem[:1].upper() + problem[1:])

    def _draw_problems(self, table: str, index: int) -> None:
        for field, (_, problem) in self._refused.items():
            if field[:2] == (table, index):
                self._ui.words(problem, "torque")

    def _draw_remove_button(self, table: str, index: int) -> None:
        imgui.same_line()
        if self._ui.button(f"Remove##{table} {index + 1}", f"Take the {table} away.", -1):
            self._refused = {}
            self._ui.later(change_row, self._workspace.player, table, index, None)

    def _draw_marker(self, index: int, marker: MarkerTable) -> None:
        ui = self._ui
        player = self._workspace.player
        tip = f"A formula can use {marker.name}.x to {marker.name}.vz."
        self._draw_text_box(("marker", index, "name"), marker.name, tip, -ui.painter.px(130))
        self._draw_remove_button("marker", index)
        self._draw_problems("marker", index)
        for position, name in enumerate(MARKER_SHOWS):
            if position:
                imgui.same_line()
            if ui.checkbox(_SHOW_LABELS[name], name in marker.show, f"Draw its {name}."):
                toggled = sorted({*marker.show} ^ {name})
                ui.later(change_row, player, "marker", index, {"show": toggled})
        farthest = max(map(abs, marker.at or (0,)))
        reach = ui.slider_limit(f"marker {index}", farthest, least=0.8 * player.lane.setup.figure.radius)
        if marker.at and (at := ui.vector("r", marker.at, (-reach, reach), "Where it is along the body's own {}.")):
            ui.later(change_row, player, "marker", index, {"at": at})

    def _draw_curve(self, index: int, curve: CurveTable) -> None:
        ui = self._ui
        player = self._workspace.player
        tip = "This name is used on the plot and in the CSV."
        self._draw_text_box(("curve", index, "name"), curve.name, tip, -ui.painter.px(230))
        imgui.same_line()
        tip = "Curves with the same unit share a chart."
        self._draw_text_box(("curve", index, "unit"), curve.unit, tip, ui.painter.px(92))
        self._draw_remove_button("curve", index)
        marker_columns = [f"{marker.name}.x to {marker.name}.vz" for marker in player.scene.markers]
        columns = ", ".join([*column_names(player.lane.system), *marker_columns])
        self._draw_text_box(("curve", index, "formula"), curve.formula, _FORMULA_TIP.format(columns))
        self._draw_problems("curve", index)
        if ui.checkbox(f"Dashed##{index + 1}", curve.dashed, "A dashed line suits a prediction."):
            ui.later(change_row, player, "curve", index, {"dashed": not curve.dashed})
        ui.second_column()
        readouts = player.scene.readouts
        if ui.checkbox(f"Large number##{index + 1}", curve.name in readouts, "Show its value now, over each lane."):
            toggled = [name for name in readouts if name != curve.name]
            if curve.name not in readouts:
                toggled.append(curve.name)
            ui.later(player.change, {"readouts": toggled})
