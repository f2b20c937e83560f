"""The sidebar's sections for the lanes, the stepping, the view, the room and the files."""

from math import inf

from imgui_bundle import imgui

from ...control import lineup, scene_edits
from ...control.actions import ACTIONS, perform
from ...control.player import Player
from ...control.settings import TEXT_SIZES
from ...control.workspace import Workspace
from ...explain.kinds import offered
from ...explain.overlays import OVERLAYS
from ...explain.plots import PLOTS
from ...physics.solvers.models import MODELS
from ...scene.scene import MOST_LANES
from ...scene.toss import flight_keys
from ...view.quality import RESOLUTIONS
from ..kit.events import on_a_mac
from ..kit.widgets import Widgets

_MODELS = {name: (model.title, model.description) for name, model in MODELS.items()} | {
    "file": ("Your code or log…", "A Python file with a step function, or a CSV from your engine.")
}
_PLOTS = {name: (plot.label, plot.description) for name, plot in PLOTS.items()}
_TABLES = {"body": "Body", "start": "Start", "torque": "Torque", "pivot": "Pivot", "pulse": "Pulses"}
_MACHINES = {"damper": "Damper", "wheel": "Wheels", "orbit": "Orbit", "axle": "Axle"}
_PLOT_SPANS = (
    {"auto": ("To suit the motion", "A few dozen turns.")}
    | {f"{span:g}": (f"{span:g} s", "Then it scrolls.") for span in (1, 2, 5, 10, 30, 60, 120, 300, 600)}
    | {"all": ("The whole run", "It never scrolls.")}
)
_INTEGRATORS = {name: (name, MODELS[pair[0]].description) for name, pair in lineup.INTEGRATORS.items()}
_QUALITIES = {
    "auto": ("Automatic", "Best on a GPU that keeps up, and otherwise fast."),
    "best": ("Best", "With shadows on the body, glow and multisampling."),
    "fast": ("Fast", "For a computer with no GPU."),
}
_RESOLUTIONS = {"auto": ("Automatic", "Lowers the 3D resolution when frames run late. Text stays sharp.")} | {
    str(level): (label, f"Pinned at {share:.0%}.") for level, (label, share) in enumerate(RESOLUTIONS.items())
}
_BACKDROPS = {
    "studio": ("Studio", "A floor with a grid."),
    "table": ("Table", "Wood, under a lamp."),
    "orbit": ("Orbit", "Stars, the sun and a planet, with no floor."),
}


def action_buttons(ui: Widgets, workspace: Workspace, labels: dict[str, str], across: int = 0) -> None:
    """Buttons for actions, by name. Each one's tooltip teaches its key."""
    tips = {
        label: f"{ACTIONS[name].label} ({ACTIONS[name].keys_shown(on_a_mac())[0]})" for name, label in labels.items()
    }
    if (index := ui.buttons(tips, across)) is not None:
        ui.later(perform, list(labels)[index], workspace)


def switches(ui: Widgets, player: Player) -> None:
    model = player.lane.spec.model
    tip = "Keep or drop ω × Iω in the selected lane, from this instant (C)."
    if ui.checkbox(
        "Coupling", model.source.coupled, tip if model.twin else "This model has no such switch.", bool(model.twin)
    ):
        ui.later(player.toggle_coupling)
    ui.second_column()
    if ui.checkbox("Side by side", len(player.visible) > 1, "All the lanes, or the selected one alone (V)."):
        ui.later(player.toggle_side_by_side)


def flights(ui: Widgets, player: Player) -> None:
    """Of the log that is open."""
    scene = player.scene
    recording = next((lane.spec.model.recording for lane in scene.lanes if lane.spec.model.recording), None)
    if not (scene.flight and recording):
        return
    options = {
        str(index): (
            f"{index + 1} of {len(scene.flights)}, at {flight.start:.1f} s{', flips' * flight.flips}",
            " ".join([f"Euler's error is {flight.error:.1%}.", *flight.notes]),
        )
        for index, flight in enumerate(scene.flights)
    }
    ui.label("Flight")
    if picked := ui.choice("flight", str(scene.flights.index(scene.flight)), options, "Each free flight in the log."):
        ui.later(player.change, flight_keys(scene.path, recording.track, scene.flights[int(picked)]), True)
    for note in scene.flight.notes:
        ui.words(note, "torque")


def lanes(ui: Widgets, workspace: Workspace) -> None:
    if not ui.fold("Lanes", "Which physics model runs in each lane."):
        return
    player = workspace.player
    specs, button = player.lineup, imgui.get_frame_height()
    for index, lane in enumerate(specs):
        ui.label(f"Lane {index + 1}", "text" if index == player.selected else "quiet")
        current = lane.model_name if lane.model.built_in else f"{lane.model.title} "
        picked = ui.choice(f"lane {index + 1}", current, _MODELS, lane.model.description, -button - ui.painter.px(8))
        imgui.same_line()
        if ui.button(f"\uf00d##lane {index + 1}", "Remove this lane, and start again.", button, len(specs) > 1):
            ui.later(player.set_lanes, specs[:index] + specs[index + 1 :])
        elif picked == "file":
            ui.later(player.select, index)
            ui.later(workspace.arrange, dialog="model")
        elif picked:
            ui.later(player.set_lanes, lineup.with_model(specs, index, picked))
    if ui.button("Add a lane", "Up to four. All of them start again together.", -1, len(specs) < MOST_LANES):
        ui.later(player.set_lanes, lineup.with_partner(specs))
    ui.heading(f"Lane {player.selected + 1} has its own")
    machines = {name: label for name, label in _MACHINES.items() if name in player.lane.setup.tables.given}
    for index, (name, label) in enumerate((_TABLES | machines).items()):
        if index % 2:
            ui.second_column()
        own = name in specs[player.selected].given
        if ui.checkbox(f"{label}##own", own, "Its own copy to edit, in place of the one that the lanes share."):
            ui.later(player.change, scene_edits.with_own(player.scene.setup, player.selected, name, not own))


def scope(ui: Widgets, player: Player) -> None:
    """Where lanes differ, which one the sections below are about."""
    specs = player.lineup
    if len(specs) == 1 or not any(lane.given or lane.omega for lane in specs):
        return
    ui.label("Editing")
    options = {str(index): (f"{index + 1}  {lane.heading}", "Select this lane.") for index, lane in enumerate(specs)}
    if picked := ui.choice("editing", str(player.selected), options, "A click on a lane's title selects it too."):
        ui.later(player.select, int(picked))
    lane = specs[player.selected]
    own = [(_TABLES | _MACHINES)[name].lower() for name in lane.given] + ["spin"] * bool(lane.omega)
    ui.words(f"Its own: {', '.join(own)}. The rest is shared." if own else "It has the scene's shared set-up.", "quiet")


def integration(ui: Widgets, player: Player) -> None:
    if not ui.fold("Integration", "How the equations are stepped, and how fast they play."):
        return
    ui.label("Integrator")
    current = lineup.integrator_of(player.lineup) or "Each model's own"
    if picked := ui.choice(
        "integrator", current, _INTEGRATORS, "For Euler and the cheap engine. Real engines keep their own."
    ):
        ui.later(player.set_lanes, lineup.with_integrator(player.lineup, picked))
    tip = "Physics steps a second. A real engine's error shrinks as it rises; a missing term's does not."
    if (rate := ui.number("Rate (Hz)", player.scene.setup.rate, (10, 1000), tip, log=True)) is not None:
        ui.later(player.change, {"rate": rate})
    if (
        speed := ui.number(
            "Speed", player.scene.speed, (0.02, 8), "Playback only: the numbers stay the same.", log=True
        )
    ) is not None:
        ui.later(player.change, {"speed": speed})
    if ui.checkbox(
        "Slow motion through flips", player.slow_flips, "Eases down to a quarter speed as the body turns over."
    ):
        ui.later(player.toggle_slow_flips)


def camera(ui: Widgets, workspace: Workspace) -> None:
    if ui.fold("Camera", "One camera serves all the lanes."):
        views = {"home": "Home", "front": "Front", "side": "Side", "top": "Top", "ride": "Ride", "auto-orbit": "Orbit"}
        in_orbit = {"ride-orbit": "Planet below"} if workspace.player.lane.setup.tables.orbit else {}
        action_buttons(ui, workspace, views | in_orbit, 3)
        action_buttons(ui, workspace, {"waypoint": "Add to path", "clear-path": "Clear path"})
        ui.words("Drag to orbit, scroll to zoom, and fly with W A S D.", "quiet")


def show(ui: Widgets, player: Player) -> None:
    if not ui.fold("Show", "Arrows, trails, constructions and plots."):
        return
    scene, kinds = player.scene, [lane.dynamics for lane in player.scene.lanes]
    suited = offered(OVERLAYS, "overlays", kinds)
    for index, name in enumerate(name for name in OVERLAYS if name in suited or name in scene.show):
        if index % 2:
            ui.second_column()
        if ui.checkbox(OVERLAYS[name].label, name in scene.show, OVERLAYS[name].description):
            ui.later(player.toggle_overlay, name)
    ui.label("Backdrop")
    if backdrop := ui.choice("backdrop", scene.backdrop, _BACKDROPS, "The place, and its light."):
        ui.later(player.change, {"backdrop": backdrop})
    ui.label("Plot")
    plots = {name: _PLOTS[name] for name in (*offered(PLOTS, "plots", kinds), scene.plot)}
    if plot := ui.choice("plot", scene.plot, plots, PLOTS[scene.plot].description):
        ui.later(player.change, {"plot": plot, "show": [*scene.show, "plots"]})
    ui.label("Across")
    current = {0.0: "auto", inf: "all"}.get(scene.plot_span, f"{scene.plot_span:g}")
    if span := ui.choice("plot span", current, _PLOT_SPANS, "How many seconds a plot shows."):
        ui.later(player.change, {"plot_span": span if span.isalpha() else float(span)})


def room(ui: Widgets, workspace: Workspace) -> None:
    if not ui.fold("Room", "Suit the picture to the projector and the hall."):
        return
    settings, screen = workspace.settings, workspace.screen
    if ui.checkbox("Light theme", settings.theme == "light", "For a projector that washes out."):
        ui.later(workspace.prefer, theme="dark" if settings.theme == "light" else "light")
    ui.second_column()
    if ui.checkbox("Pointer halo", screen.halo, "A large ring round the pointer, for the back row (L)."):
        ui.later(perform, "halo", workspace)
    if ui.checkbox("Fullscreen", screen.fullscreen, "Covers the display that the window is on (F)."):
        ui.later(perform, "fullscreen", workspace)
    ui.second_column()
    if ui.checkbox("Frame time", screen.frame_time, "How long each frame takes (F3)."):
        ui.later(perform, "frame-time", workspace)
    action_buttons(ui, workspace, {"next-display": "Next display"})
    ui.label("Text size")
    sizes = {
        f"{size:g}": (f"{size:.0%}", "It is remembered.") for size in (TEXT_SIZES[0], 0.9, 1, 1.15, 1.3, TEXT_SIZES[1])
    }
    if size := ui.choice("text size", f"{settings.text_size:g}", sizes, "Scales all text. It is remembered."):
        ui.later(workspace.prefer, text_size=float(size))
    ui.label("Quality")
    if quality := ui.choice("quality", screen.quality or "auto", _QUALITIES, "How much work goes into the picture."):
        ui.later(workspace.arrange, quality=None if quality == "auto" else quality)
    ui.label("Resolution")
    pinned = "auto" if screen.resolution is None else str(screen.resolution)
    if level := ui.choice("resolution", pinned, _RESOLUTIONS, "Of the 3D picture."):
        ui.later(workspace.arrange, resolution=None if level == "auto" else int(level))


def files(ui: Widgets, workspace: Workspace) -> None:
    tips = {
        "Open…": "A scene, a talk, a Python model, the log of a toss, or a mesh: STL, OBJ, PLY, OFF, glTF or 3MF.",
        "Save…": "The present set-up, as a scene file that reopens identically.",
        "CSV…": "Exports every step of this run so far, up to its last ten minutes.",
        "Slide": "Copies this view as a [[slide]], to paste into a talk.",
    }
    index = ui.buttons(tips)
    if index == 3:
        ui.later(workspace.copy_slide)
    elif index is not None:
        ui.later(workspace.arrange, dialog=("open", "save", "export")[index])
