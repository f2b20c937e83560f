"""Lists every action once, with its keys. The keyboard, the buttons and the help card read this table."""

from collections.abc import Callable
from typing import NamedTuple

from ..scene.viewpoint import VIEWS
from . import camera_path, navigation
from .workspace import Workspace


class Action(NamedTuple):
    group: str
    keys: tuple[str, ...]
    label: str
    do: Callable[[Workspace], object] | None = None  # This is None for a gesture, which only the help card needs.
    repeats: bool = False

    def tip(self, mac: bool) -> str:
        return f"{self.label} ({self.keys_shown(mac)[0]})"

    def keys_shown(self, on_a_mac: bool) -> tuple[str, ...]:
        """Return the keys as this system labels them.

        A Mac has Cmd for Ctrl. Its F keys need Fn, and the system keeps F11.
        """
        if not on_a_mac:
            return self.keys
        without_f_keys = [keys.replace("Ctrl", "Cmd") for keys in self.keys if not keys[1:].isdigit()]
        return tuple(without_f_keys or (f"Fn+{keys}" for keys in self.keys))


def _toggle_action(switch: str, only_in_a_talk: bool = False) -> Callable[[Workspace], None]:
    def toggle(workspace: Workspace) -> None:
        if workspace.presenter or not only_in_a_talk:
            workspace.arrange(**{switch: not getattr(workspace.screen, switch)})

    return toggle


def _view_action(name: str) -> Callable[[Workspace], None]:
    return lambda workspace: workspace.camera.go_to(VIEWS[name])


def _speed_action(notches: int) -> Callable[[Workspace], None]:
    def change(workspace: Workspace) -> None:
        workspace.player.change_speed(notches)
        workspace.notices.shown.clear()
        workspace.notices.tell(f"Speed {workspace.player.scene.speed:g}×")

    return change


def _toggle_equations(workspace: Workspace) -> None:
    screen = workspace.screen
    is_shown = screen.sidebar and screen.tab == "equations"
    workspace.arrange(sidebar=True, tab="simulation" if is_shown else "equations")


def _toggle_auto_orbit(workspace: Workspace) -> None:
    workspace.camera.auto_orbit = not workspace.camera.auto_orbit


def _toggle_notes(workspace: Workspace) -> None:
    """Show or hide the notes. With a second display they go to the presenter's window, out of the room's sight."""
    screen = workspace.screen
    if workspace.before_an_audience and workspace.services.has_another_display:
        workspace.arrange(presenter_wanted=True)
    elif workspace.presenter:
        workspace.arrange(notes=not screen.notes)


def _history_action(name: str) -> Callable[[Workspace], None]:
    """Return undo or redo, which go to the talk while it is being edited, and otherwise to the body builder."""
    return lambda workspace: getattr(workspace.editor if workspace.editing else workspace.builder, name)()


def _save(workspace: Workspace) -> None:
    if workspace.builder.shape and not workspace.editing:
        workspace.files.body.save()
    else:
        workspace.files.save_talk()


def _next_layout(workspace: Workspace) -> None:
    workspace.player.next_layout()
    workspace.notices.shown.clear()
    workspace.notices.tell(f"Layout: {workspace.player.scene.layout}")


def _escape(workspace: Workspace) -> None:
    """Close whatever covers the picture, or else leave fullscreen.

    Remotes send Esc, so it never quits, and never takes a talk out of fullscreen.
    """
    screen = workspace.screen
    if screen.help or screen.notes or screen.blank or screen.grid or screen.pen or screen.placing_a_marker:
        workspace.arrange(help=False, notes=False, blank=False, grid=False, pen=False, placing_a_marker=False)
    elif not workspace.presenter:
        workspace.arrange(fullscreen=False)


ACTIONS = {
    "pause": Action("Time", ("Space",), "Play or pause", lambda workspace: workspace.player.toggle_pause()),
    "step": Action("Time", ("N",), "Step once", lambda workspace: workspace.player.step(), repeats=True),
    "step-back": Action("Time", ("Shift+N",), "Step back", lambda workspace: workspace.player.step(-1), repeats=True),
    "reset": Action("Time", ("R",), "Reset", navigation.reset),
    "next-flip": Action("Time", ("J",), "Jump to the next flip", lambda workspace: workspace.player.jump_to_flip()),
    "slower": Action("Time", ("[",), "Slower", _speed_action(-1)),
    "faster": Action("Time", ("]",), "Faster", _speed_action(1)),
    "coupling": Action("Physics", ("C",), "Coupling on or off", lambda workspace: workspace.player.toggle_coupling()),
    "lanes": Action("Physics", ("V",), "One lane or all", lambda workspace: workspace.player.toggle_side_by_side()),
    "layout": Action("Physics", ("Y",), "Split, abreast or overlaid", _next_layout),
    "equations": Action("Physics", ("T",), "Equations tab", _toggle_equations),
    "flick": Action("Physics", ("Ctrl+drag",), "Grab the body, or flick it"),
    "orbit": Action("Camera", ("Drag", "wheel"), "Orbit, zoom"),
    "pan": Action("Camera", ("Shift+drag",), "Pan"),
    "fly": Action("Camera", ("W A S D Q E",), "Fly; Shift is faster"),
    "look": Action("Camera", ("Right drag",), "Look around"),
    "home": Action("Camera", ("0",), "Home", lambda workspace: workspace.camera.go_home()),
    "front": Action("Camera", ("1",), "Front", _view_action("front")),
    "side": Action("Camera", ("2",), "Side", _view_action("side")),
    "top": Action("Camera", ("3",), "Top", _view_action("top")),
    "ride": Action("Camera", ("4",), "Ride on the body", _view_action("ride")),
    "ride-orbit": Action("Camera", ("5",), "Ride the orbit's frame", _view_action("orbit")),
    "ride-stand": Action("Camera", ("7",), "Ride a turning stand", _view_action("stand")),
    "flight": Action("Camera", ("6",), "See the whole flight", _view_action("flight")),
    "auto-orbit": Action("Camera", ("O",), "Automatic orbit", _toggle_auto_orbit),
    "waypoint": Action("Camera", ("K",), "Add this view to the path", camera_path.add_waypoint),
    "clear-path": Action("Camera", ("Shift+K",), "Clear the path", camera_path.clear_camera_path),
    "fullscreen": Action("Window", ("F11", "F"), "Fullscreen", _toggle_action("fullscreen")),
    "next-display": Action("Window", ("M",), "Move to the next display", Workspace.next_display),
    "escape": Action("Window", ("Esc",), "Leave fullscreen", _escape),
    "panels": Action("Window", ("H",), "Hide or show the panels", _toggle_action("sidebar")),
    "halo": Action("Window", ("L",), "Pointer halo", _toggle_action("halo")),
    "help": Action("Window", ("F1", "?"), "This card", _toggle_action("help")),
    "frame-time": Action("Window", ("F3",), "Frame time", _toggle_action("frame_time")),
    "screenshot": Action("Window", ("F12",), "Screenshot", lambda workspace: workspace.services.take_screenshot()),
    "quit": Action("Window", ("Ctrl+Q",), "Quit", Workspace.quit),
    "forward": Action("Talk", ("PageDown", "→", "↓"), "Next", navigation.forward),
    "back": Action("Talk", ("PageUp", "←", "↑"), "Back", navigation.back),
    "blank": Action("Talk", ("B", "."), "Blank the screen", _toggle_action("blank", only_in_a_talk=True)),
    "notes": Action("Talk", ("P",), "Notes and time", _toggle_notes),
    "first": Action("Talk", ("Home",), "First slide", lambda workspace: navigation.jump(workspace, 0)),
    "last": Action("Talk", ("End",), "Last slide", lambda workspace: navigation.jump(workspace, -1)),
    "jump": Action("Talk", ("Enter",), "Go to the typed number", navigation.go_to_the_typed_slide),
    "grid": Action("Talk", ("G",), "All the slides", _toggle_action("grid", only_in_a_talk=True)),
    "pen": Action("Talk", ("I",), "Pen", _toggle_action("pen")),
    "wipe": Action("Talk", ("X",), "Wipe the pen's marks", lambda workspace: workspace.pen.wipe()),
    "undo": Action("Editor", ("Ctrl+Z",), "Undo", _history_action("undo")),
    "redo": Action("Editor", ("Ctrl+Y",), "Redo", _history_action("redo")),
    "save": Action("Editor", ("Ctrl+S",), "Save the talk or the body", _save),
}


def perform(name: str, workspace: Workspace) -> None:
    if do := ACTIONS[name].do:
        with workspace.notices.catching():
            do(workspace)
