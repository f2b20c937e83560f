"""Draws the sidebar's sections for the view, the room and the files."""

from math import inf

from ...control.actions import ACTIONS, perform
from ...control.player import Player
from ...control.settings import TEXT_SIZES
from ...control.slide_capture import copy_slide
from ...control.workspace import Workspace
from ...kinds.combined import OVERLAYS, PLOTS, offered_overlays, offered_plots
from ...scene.scene import FLOORLESS
from ...view.quality import RESOLUTIONS
from ..kit.events import on_a_mac
from ..kit.widgets import Widgets

_PLOTS = {name: (plot.label, plot.description) for name, plot in PLOTS.items()}
_PLOT_SPANS = (
    {"auto": ("To suit the motion", "The plot spans a few dozen turns of the body.")}
    | {
        f"{span:g}": (f"{span:g} s", "The plot scrolls once it spans this time.")
        for span in (1, 2, 5, 10, 30, 60, 120, 300, 600)
    }
    | {"all": ("The whole run", "The plot shows the whole run, and never scrolls.")}
)
_QUALITIES = {
    "auto": ("Automatic", "Use Best if there is a GPU that keeps up, and Fast otherwise."),
    "best": ("Best", "Draw with shadows on the body, glow and multisampling."),
    "fast": ("Fast", "Use simpler drawing, which suits a computer with no GPU."),
}
_RESOLUTIONS = {"auto": ("Automatic", "Lowers the 3D resolution when frames run late. Text stays sharp.")} | {
    str(level): (label, f"Pinned at {fraction:.0%}.") for level, (label, fraction) in enumerate(RESOLUTIONS.items())
}
_LAYOUTS = {
    "split": ("Split", "Each lane has a picture of its own."),
    "abreast": ("Abreast", "The lanes stand side by side on one floor."),
    "overlaid": ("Overlaid", "The lanes start from the same spot, each in its own colour."),
}
_BACKDROPS = {
    "studio": ("Studio", "A floor with a grid."),
    "table": ("Table", "Wood, under a lamp."),
    "ice": ("Ice", "A skating rink."),
    "pool": ("Pool", "Water, with a diving board under a body that starts in the air."),
    "orbit": ("Orbit", "Stars, the sun and a planet, with no floor."),
}


def action_buttons(ui: Widgets, workspace: Workspace, labels: dict[str, str], across: int = 0) -> None:
    """Draw a button for each named action, with a tooltip that gives its keyboard shortcut."""
    tips = {label: ACTIONS[name].tip(on_a_mac()) for name, label in labels.items()}
    if (index := ui.buttons(tips, across)) is not None:
        ui.later(perform, list(labels)[index], workspace)


def draw_camera(ui: Widgets, workspace: Workspace) -> None:
    if ui.collapsing_header("Camera", "One camera serves all the lanes."):
        views = {"home": "Home", "front": "Front", "side": "Side", "top": "Top", "ride": "Ride", "auto-orbit": "Orbit"}
        for kind in workspace.player.lane.setup.kinds:
            views |= kind.display.views
        action_buttons(ui, workspace, views, 3)
        clearing = {"clear-path": "Clear path"} if workspace.player.scene.camera_path else {}
        action_buttons(ui, workspace, {"waypoint": "Add to path"} | clearing)
        ui.words("Drag to orbit, scroll to zoom, and fly with W A S D.", "quiet")


def draw_show(ui: Widgets, player: Player) -> None:
    """Draw the section that chooses the overlays, the layout, the backdrop and the plot."""
    if not ui.collapsing_header("Show", "Arrows, trails, constructions and plots."):
        return
    scene = player.scene
    has_nothing_to_show = {
        "curves": not scene.measures,
        "floor": scene.backdrop in FLOORLESS,
        "ghost": all(lane.spec.model_name == "euler" for lane in scene.lanes),
        "separation": len(scene.lanes) == 1,
    }
    empty = {name for name, is_empty in has_nothing_to_show.items() if is_empty}
    _draw_overlay_checkboxes(ui, player, empty)
    ui.label("Layout")
    if layout := ui.choice("layout", scene.layout, _LAYOUTS, "How the lanes share the picture (Y)."):
        ui.later(player.change, {"layout": layout})
    ui.label("Backdrop")
    if backdrop := ui.choice("backdrop", scene.backdrop, _BACKDROPS, "Choose the surroundings and their lighting."):
        ui.later(player.change, {"backdrop": backdrop})
    _draw_plot_choices(ui, player, empty)


def _draw_overlay_checkboxes(ui: Widgets, player: Player, empty: set[str]) -> None:
    scene = player.scene
    suited = [name for name in offered_overlays(scene.lanes) if name not in empty]
    for index, name in enumerate(name for name in OVERLAYS if name in suited or name in scene.show):
        if index % 2:
            ui.second_column()
        if ui.checkbox(OVERLAYS[name].label, name in scene.show, OVERLAYS[name].description):
            ui.later(player.toggle_overlay, name)


def _draw_plot_choices(ui: Widgets, player: Player, empty: set[str]) -> None:
    """Draw the choice of plot and of its time span. A plot named in `empty` is listed only if it is shown."""
    scene = player.scene
    ui.label("Plot")
    plots = {
        name: _PLOTS[name]
        for name in (*offered_plots(scene.lanes), scene.plot)
        if name == scene.plot or name not in empty
    }
    if plot := ui.choice("plot", scene.plot, plots, PLOTS[scene.plot].description):
        ui.later(player.change, {"plot": plot, "show": [*scene.show, "plots"]})
    if not scene.shown_plot.panels:
        return
    ui.label("Across")
    # A scene holds the span "auto" as 0, and "all" as infinity.
    current = {0.0: "auto", inf: "all"}.get(scene.plot_span, f"{scene.plot_span:g}")
    if span := ui.choice("plot span", current, _PLOT_SPANS, "How many seconds a plot shows."):
        ui.later(player.change, {"plot_span": span if span.isalpha() else float(span)})


def draw_room(ui: Widgets, workspace: Workspace) -> None:
    """Draw the section that sets the theme, the display, the size of text and the quality of the picture."""
    if not ui.collapsing_header("Room", "Suit the picture to the projector and the hall."):
        return
    settings = workspace.settings
    screen = workspace.screen
    tip = "Use a light background, which suits a projector with poor contrast."
    if ui.checkbox("Light theme", settings.theme == "light", tip):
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
    smallest, largest = TEXT_SIZES
    sizes = {
        f"{size:g}": (f"{size:.0%}", "This size is remembered the next time you start.")
        for size in (smallest, 0.9, 1, 1.15, 1.3, largest)
    }
    if size := ui.choice("text size", f"{settings.text_size:g}", sizes, "Scales all text. It is remembered."):
        ui.later(workspace.prefer, text_size=float(size))
    _draw_quality_choices(ui, workspace)


def _draw_quality_choices(ui: Widgets, workspace: Workspace) -> None:
    screen = workspace.screen
    ui.label("Quality")
    tip = "Choose between a better picture and a faster one."
    if quality := ui.choice("quality", screen.quality or "auto", _QUALITIES, tip):
        ui.later(workspace.arrange, quality=None if quality == "auto" else quality)
    ui.label("Resolution")
    pinned = "auto" if screen.resolution is None else str(screen.resolution)
    if level := ui.choice("resolution", pinned, _RESOLUTIONS, "Choose the resolution of the 3D picture."):
        ui.later(workspace.arrange, resolution=None if level == "auto" else int(level))


def draw_file_buttons(ui: Widgets, workspace: Workspace) -> None:
    tips = {
        "Open…": "Open a scene, a talk, a Python model, a toss's log, or a mesh: STL, OBJ, PLY, OFF, glTF or 3MF.",
        "Save…": "Save the present set-up as a scene file.",
        "Export…": "Export this view as a picture or a video, the talk as a PDF or a deck, or this run as CSV.",
        "Slide": "Copies this view as a [[slide]], to paste into a talk.",
    }
    index = ui.buttons(tips)
    if index == 3:
        ui.later(copy_slide, workspace)
    elif index is not None:
        ui.later(workspace.arrange, dialog=("open", "save", "export")[index])
