"""The sidebar's sections for the lanes, the stepping, the view, the room and the files."""

from imgui_bundle import imgui

from ...control import lineup
from ...control.actions import ACTIONS, perform
from ...control.player import Player
from ...control.settings import TEXT_SIZES
from ...control.workspace import Workspace
from ...explain.overlays import OVERLAYS
from ...explain.plots import PLOTS
from ...physics.solvers.models import MODELS
from ...scene.scene import MOST_LANES
from ...view.stage import QUALITIES
from ..kit.widgets import Widgets

_MODELS = {name: (model.title, model.description) for name, model in MODELS.items()}
_PLOTS = {name: (plot.label, plot.description) for name, plot in PLOTS.items()}
_INTEGRATORS = {name: (name, MODELS[pair[0]].description) for name, pair in lineup.INTEGRATORS.items()}
_QUALITIES = {"auto": ("Automatic", "Lowers the 3D resolution when frames run late. Text stays sharp.")} | {
    str(level): (quality.label, f"Pinned at {quality.resolution:.0%} of the resolution.")
    for level, quality in enumerate(QUALITIES)
}


def action_buttons(ui: Widgets, workspace: Workspace, labels: dict[str, str], across: int = 0) -> None:
    """Buttons for actions, by name. Each one's tooltip teaches its key."""
    tips = {label: f"{ACTIONS[name].label} ({ACTIONS[name].keys[0]})" for name, label in labels.items()}
    if (index := ui.buttons(tips, across)) is not None:
        perform(list(labels)[index], workspace)


def switches(ui: Widgets, player: Player) -> None:
    model = player.lane.spec.model
    tip = "Keep or drop ω × Iω in the selected lane, from this instant (C)."
    if ui.checkbox(
        "Coupling", model.coupled, tip if model.twin else "This model has no such switch.", bool(model.twin)
    ):
        player.toggle_coupling()
    ui.second_column()
    if ui.checkbox("Side by side", len(player.visible) > 1, "All the lanes, or the selected one alone (V)."):
        player.toggle_side_by_side()


def lanes(ui: Widgets, player: Player) -> None:
    if not ui.fold("Lanes", "Which physics model runs in each lane."):
        return
    specs, button = player.lineup, imgui.get_frame_height()
    for index, lane in enumerate(specs):
        ui.label(f"Lane {index + 1}", "text" if index == player.selected else "quiet")
        picked = ui.choice(
            f"lane {index + 1}", lane.model_name, _MODELS, lane.model.description, -button - ui.painter.px(8)
        )
        imgui.same_line()
        if ui.button(f"\uf00d##lane {index + 1}", "Remove this lane, and start again.", button, len(specs) > 1):
            player.set_lanes(specs[:index] + specs[index + 1 :])
        elif picked:
            player.set_lanes(lineup.with_model(specs, index, picked))
    if ui.button("Add a lane", "Up to four. All of them start again together.", -1, len(specs) < MOST_LANES):
        player.set_lanes(lineup.with_partner(specs))


def integration(ui: Widgets, player: Player) -> None:
    if not ui.fold("Integration", "How the equations are stepped, and how fast they play."):
        return
    ui.label("Integrator")
    current = lineup.integrator_of(player.lineup) or "Each model's own"
    if picked := ui.choice(
        "integrator", current, _INTEGRATORS, "For Euler and the cheap engine. Real engines keep their own."
    ):
        player.set_lanes(lineup.with_integrator(player.lineup, picked))
    tip = "Physics steps a second. A real engine's error shrinks as it rises; a missing term's does not."
    if (rate := ui.number("Rate (Hz)", player.scene.rate, (10, 1000), tip, log=True)) is not None:
        player.amend({"rate": rate})
    if (
        speed := ui.number(
            "Speed", player.scene.speed, (0.02, 8), "Playback only: the numbers stay the same.", log=True
        )
    ) is not None:
        player.amend({"speed": speed})
    if ui.checkbox(
        "Slow motion through flips", player.slow_flips, "Eases down to a quarter speed as the body turns over."
    ):
        player.slow_flips = not player.slow_flips


def camera(ui: Widgets, workspace: Workspace) -> None:
    if ui.fold("Camera", "One camera serves all the lanes."):
        views = {"home": "Home", "front": "Front", "side": "Side", "top": "Top", "ride": "Ride", "auto-orbit": "Orbit"}
        action_buttons(ui, workspace, views, 3)
        ui.words("Drag to orbit, scroll to zoom, and fly with W A S D.", "quiet")


def show(ui: Widgets, player: Player) -> None:
    if not ui.fold("Show", "Arrows, trails, constructions and plots."):
        return
    for index, (name, overlay) in enumerate(OVERLAYS.items()):
        if index % 2:
            ui.second_column()
        if ui.checkbox(overlay.label, name in player.scene.show, overlay.description):
            player.toggle_overlay(name)
    ui.label("Plot")
    if plot := ui.choice("plot", player.scene.plot, _PLOTS, PLOTS[player.scene.plot].description):
        player.adjust(plot=plot, show=tuple(dict.fromkeys((*player.scene.show, "plots"))))


def room(ui: Widgets, workspace: Workspace) -> None:
    if not ui.fold("Room", "Suit the picture to the projector and the hall."):
        return
    settings, screen = workspace.settings, workspace.screen
    if ui.checkbox("Light theme", settings.theme == "light", "For a projector that washes out."):
        workspace.settings = settings._replace(theme="dark" if settings.theme == "light" else "light")
    ui.second_column()
    if ui.checkbox("Pointer halo", screen.halo, "A large ring round the pointer, for the back row (L)."):
        perform("halo", workspace)
    if ui.checkbox("Fullscreen", screen.fullscreen, "At the display's own resolution (F11)."):
        perform("fullscreen", workspace)
    ui.second_column()
    if ui.checkbox("Frame time", screen.frame_time, "How long each frame takes (F3)."):
        perform("frame-time", workspace)
    ui.label("Text size")
    sizes = {
        f"{size:g}": (f"{size:.0%}", "It is remembered.") for size in (TEXT_SIZES[0], 0.9, 1, 1.15, 1.3, TEXT_SIZES[1])
    }
    if size := ui.choice("text size", f"{settings.text_size:g}", sizes, "Scales all text. It is remembered."):
        workspace.settings = settings._replace(text_size=float(size))
    ui.label("Quality")
    if level := ui.choice(
        "quality", "auto" if screen.quality is None else str(screen.quality), _QUALITIES, "The 3D resolution."
    ):
        screen.quality = None if level == "auto" else int(level)


def files(ui: Widgets, workspace: Workspace) -> None:
    if not ui.fold("Files", "Open your own scene or mesh, and keep what you have set up."):
        return
    tips = {
        "Open…": "A scene file, or a mesh: STL, OBJ, PLY, OFF, GLB or 3MF.",
        "Save scene…": "The present set-up, as a file that reopens identically.",
        "Export CSV…": "Every step of this run so far, up to its last ten minutes.",
        "Copy as slide": "This view as a [[slide]], to paste into a talk.",
    }
    index = ui.buttons(tips, 2)
    if index == 3:
        workspace.screen.requests.add("copy-slide")
    elif index is not None:
        workspace.screen.dialog = ("open", "save", "export")[index]
