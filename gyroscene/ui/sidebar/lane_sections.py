"""Draws the sidebar's sections for the lanes and how they are stepped."""

from imgui_bundle import imgui

from ...control import lane_list, scene_edits
from ...control.player import Player
from ...control.workspace import Workspace
from ...formats import keys
from ...kinds import KINDS
from ...physics.hints import extra_feature, flip_axis
from ...scene.models import MODELS
from ...scene.scene import MOST_LANES
from ...scene.toss import changes_for_flight
from ..kit.widgets import Widgets

_REMOVE_ICON = "\uf00d"
_MODELS = {
    name: (f"{model.title}, live" if model.live else model.title, model.description) for name, model in MODELS.items()
} | {"file": ("Your code or log…", "A Python file with a step function, or a CSV from your engine.")}
_COMMON = {"body": "Body", "start": "Start", "torque": "Torque", "pulse": "Pulses"}
_TABLES = _COMMON | {kind.name: kind.title for kind in KINDS}
_INTEGRATORS = {name: (name, MODELS[pair[0]].description) for name, pair in lane_list.INTEGRATORS.items()}


def draw_switches(ui: Widgets, player: Player) -> None:
    model = player.lane.spec.model
    tip = "Keep or drop ω × Iω in the selected lane, from this instant (C)."
    if not model.twin:
        tip = "This model has no such switch."
    if ui.checkbox("Coupling", model.source.coupled, tip, enabled=bool(model.twin)):
        ui.later(player.toggle_coupling)
    ui.second_column()
    if ui.checkbox("Side by side", len(player.visible) > 1, "Show all the lanes, or only the selected one (V)."):
        ui.later(player.toggle_side_by_side)


def draw_flight_choice(ui: Widgets, player: Player) -> None:
    """If the scene replays a sensor's log, offer a menu of the stretches of it in which the body flew free."""
    scene = player.scene
    logged = next((lane.spec for lane in scene.lanes if lane.spec.model.recording), None)
    recording = logged.model.recording if logged else None
    if not (scene.flight and logged and recording):
        return
    options = {
        str(index): (
            f"{index + 1} of {len(scene.flights)}, at {flight.start:.1f} s{', flips' if flight.flips else ''}",
            " ".join([f"Euler's error is {flight.error:.1%}.", *flight.notes]),
        )
        for index, flight in enumerate(scene.flights)
    }
    ui.label("Flight")
    tip = "Choose one of the free flights that were found in the log."
    if picked := ui.choice("flight", str(scene.flights.index(scene.flight)), options, tip):
        changes = changes_for_flight(scene.path, recording.track, logged.log_units, scene.flights[int(picked)])
        ui.later(player.change, changes, afresh=True)
    for note in scene.flight.notes:
        ui.words(note, role="torque")  # A warning is shown in the torque's red.


def draw_lanes(ui: Widgets, workspace: Workspace) -> None:
    """Draw the section that adds and removes lanes, and chooses each lane's model."""
    if not ui.collapsing_header("Lanes", "Which physics model runs in each lane."):
        return
    player = workspace.player
    specs = player.lane_list
    button_width = imgui.get_frame_height()
    for index, lane in enumerate(specs):
        ui.label(f"Lane {index + 1}", "text" if index == player.selected else "quiet")
        # The trailing space keeps the title of a user's model from being taken for the name of a built-in model.
        current = lane.model_name if lane.model.built_in else f"{lane.model.title} "
        system = player.scene.lanes[index].system
        # A user's code or log can stand only for one rigid body, with no limbs, wheels or ground.
        own_file = () if extra_feature(system) else ("file",)
        models = {name: _MODELS[name] for name in (*own_file, *lane_list.supported_models(player.scene.lanes[index]))}
        width = -button_width - ui.painter.px(8)  # A negative width is measured from the right edge.
        picked = ui.choice(f"lane {index + 1}", current, models, lane.model.description, width)
        imgui.same_line()
        label = f"{_REMOVE_ICON}##lane {index + 1}"
        if ui.button(label, "Remove this lane, and start again.", button_width, enabled=len(specs) > 1):
            ui.later(player.set_lanes, specs[:index] + specs[index + 1 :])
        elif picked == "file":
            ui.later(player.select, index)
            ui.later(workspace.arrange, dialog="model")
        elif picked:
            ui.later(player.set_lanes, lane_list.with_model(specs, index, picked))
    tip = "Add a lane, up to a total of four. All the lanes restart together."
    if ui.button("Add a lane", tip, width=-1, enabled=len(specs) < MOST_LANES):
        ui.later(player.add_lane)
    _draw_title_box(ui, player)
    _draw_own_tables(ui, player)


def _draw_title_box(ui: Widgets, player: Player) -> None:
    lane = player.lane.spec
    ui.label(f"Title {player.selected + 1}")
    title = ui.line_box("Lane title", lane.title, lane.heading, "This title is shown over the selected lane.")
    if title is not None:
        retitled = lane_list.with_title(player.lane_list, player.selected, title)
        ui.later(player.change, {"lane": list(map(keys.written, retitled))})


def _draw_own_tables(ui: Widgets, player: Player) -> None:
    """Draw a checkbox for each table that the selected lane can have its own copy of.

    A lane can give up its copy only if the scene has one to share, or if the table is optional.
    """
    setup = player.scene.setup
    if len(setup.lanes) == 1:
        return
    own = player.lane.spec.given
    names = [*_COMMON, *(kind.name for kind in player.lane.setup.kinds if kind.name in own or setup[kind.name])]
    ui.heading(f"Lane {player.selected + 1} has its own")
    for index, name in enumerate(names):
        if index % 2:
            ui.second_column()
        optional = name in setup.given or name not in ("body", "start")
        tip = (
            "Give this lane its own copy of these settings, in place of the shared ones."
            if optional
            else "The scene has no shared settings for this lane to use instead."
        )
        if ui.checkbox(f"{_TABLES[name]}##own", name in own, tip, optional):
            ui.later(player.change, scene_edits.with_own_table(setup, player.selected, name, name not in own))


def draw_lane_choice(ui: Widgets, player: Player) -> None:
    """Show which lane the sections below will edit, if the lanes have different settings."""
    specs = player.lane_list
    if len(specs) == 1 or not any(lane.given or lane.omega for lane in specs):
        return
    ui.label("Editing")
    options = {str(index): (f"{index + 1}  {lane.heading}", "Select this lane.") for index, lane in enumerate(specs)}
    if picked := ui.choice("editing", str(player.selected), options, "A click on a lane's title selects it too."):
        ui.later(player.select, int(picked))
    lane = specs[player.selected]
    own = [_TABLES[name].lower() for name in lane.given]
    if lane.omega:
        own.append("spin")
    ui.words(f"Its own: {', '.join(own)}. The rest is shared." if own else "It has the scene's shared set-up.", "quiet")


def draw_integration(ui: Widgets, player: Player) -> None:
    """Draw the section that sets the integrator, the rate of stepping and the speed of playback."""
    if not ui.collapsing_header("Integration", "How the equations are stepped, and how fast they play."):
        return
    current = lane_list.integrator_of(player.lane_list)
    if current and not any(extra_feature(lane.system) for lane in player.scene.lanes):
        ui.label("Integrator")
        tip = "Choose the integrator for Euler and the cheap engine. Real engines use their own."
        if picked := ui.choice("integrator", current, _INTEGRATORS, tip):
            ui.later(player.set_lanes, lane_list.with_integrator(player.lane_list, picked))
    tip = "Set the steps per second. A higher rate shrinks an engine's error, but cannot restore a missing term."
    if (rate := ui.number("Rate (Hz)", player.scene.setup.rate, (10, 1000), tip, log=True)) is not None:
        ui.later(player.change, {"rate": rate})
    tip = "Set the speed of playback. The results stay the same."
    if (speed := ui.number("Speed", player.scene.speed, (0.02, 8), tip, log=True)) is not None:
        ui.later(player.change, {"speed": speed})
    can_flip = any(flip_axis(lane.system) is not None for lane in player.scene.lanes)
    tip = "Slow the playback to a quarter of its speed while the body turns over."
    if can_flip and ui.checkbox("Slow motion through flips", player.slow_flips, tip):
        ui.later(player.toggle_slow_flips)
