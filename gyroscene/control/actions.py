"""Every action, listed once with its keys. The keyboard, the buttons and the help card read this table."""

from collections.abc import Callable
from typing import NamedTuple

from ..scene.scene import VIEWS
from .desk import Desk


class Action(NamedTuple):
    group: str
    keys: tuple[str, ...]
    label: str
    do: Callable[[Desk], object] | None = None  # None for a gesture, which only the help card needs
    repeats: bool = False


def _toggle(switch: str, only_in_a_talk: bool = False) -> Callable[[Desk], None]:
    def toggle(desk: Desk) -> None:
        if desk.presenter or not only_in_a_talk:
            setattr(desk.screen, switch, not getattr(desk.screen, switch))

    return toggle


def _request(name: str) -> Callable[[Desk], None]:
    return lambda desk: desk.screen.requests.add(name)


def _view(name: str) -> Callable[[Desk], None]:
    return lambda desk: desk.camera.go_to(VIEWS[name])


def _speed(notches: int) -> Callable[[Desk], None]:
    def change(desk: Desk) -> None:
        desk.player.change_speed(notches)
        desk.notices.shown.clear()
        desk.notices.tell(f"Speed {desk.player.scene.speed:g}×")

    return change


def _equations(desk: Desk) -> None:
    screen = desk.screen
    screen.tab = "simulation" if screen.sidebar and screen.tab == "equations" else "equations"
    screen.sidebar = True


def _auto_orbit(desk: Desk) -> None:
    desk.camera.auto_orbit = not desk.camera.auto_orbit


def _escape(desk: Desk) -> None:
    """Remotes send Esc, so it never quits, and never takes a talk out of fullscreen."""
    screen = desk.screen
    if screen.help or screen.notes or screen.blank:
        screen.help = screen.notes = screen.blank = False
    elif not desk.presenter:
        screen.fullscreen = False


ACTIONS = {
    "pause": Action("Time", ("Space",), "Play or pause", lambda desk: desk.player.toggle_pause()),
    "step": Action("Time", ("N",), "Step once", lambda desk: desk.player.step(), repeats=True),
    "step-back": Action("Time", ("Shift+N",), "Step back", lambda desk: desk.player.step(-1), repeats=True),
    "reset": Action("Time", ("R",), "Reset", Desk.reset),
    "next-flip": Action("Time", ("J",), "Jump to the next flip", lambda desk: desk.player.jump_to_flip()),
    "slower": Action("Time", ("[",), "Slower", _speed(-1)),
    "faster": Action("Time", ("]",), "Faster", _speed(1)),
    "coupling": Action("Physics", ("C",), "Coupling on or off", lambda desk: desk.player.toggle_coupling()),
    "lanes": Action("Physics", ("V",), "One lane or all", lambda desk: desk.player.toggle_side_by_side()),
    "equations": Action("Physics", ("T",), "Equations tab", _equations),
    "flick": Action("Physics", ("Ctrl+drag",), "Flick the body"),
    "orbit": Action("Camera", ("Drag", "wheel"), "Orbit, zoom"),
    "pan": Action("Camera", ("Shift+drag",), "Pan"),
    "fly": Action("Camera", ("W A S D Q E",), "Fly; Shift is faster"),
    "look": Action("Camera", ("Right drag",), "Look around"),
    "home": Action("Camera", ("0",), "Home", lambda desk: desk.camera.go_home()),
    "front": Action("Camera", ("1",), "Front", _view("front")),
    "side": Action("Camera", ("2",), "Side", _view("side")),
    "top": Action("Camera", ("3",), "Top", _view("top")),
    "ride": Action("Camera", ("4",), "Ride on the body", _view("ride")),
    "auto-orbit": Action("Camera", ("O",), "Automatic orbit", _auto_orbit),
    "fullscreen": Action("Window", ("F11", "F"), "Fullscreen", _toggle("fullscreen")),
    "escape": Action("Window", ("Esc",), "Leave fullscreen", _escape),
    "panels": Action("Window", ("H",), "Hide or show the panels", _toggle("sidebar")),
    "halo": Action("Window", ("L",), "Pointer halo", _toggle("halo")),
    "help": Action("Window", ("F1", "?"), "This card", _toggle("help")),
    "frame-time": Action("Window", ("F3",), "Frame time", _toggle("frame_time")),
    "screenshot": Action("Window", ("F12",), "Screenshot", _request("screenshot")),
    "quit": Action("Window", ("Ctrl+Q",), "Quit", _request("quit")),
    "forward": Action("Talk", ("PageDown", "→"), "Next", Desk.forward),
    "back": Action("Talk", ("PageUp", "←"), "Back", Desk.back),
    "blank": Action("Talk", ("B", "."), "Blank the screen", _toggle("blank", only_in_a_talk=True)),
    "notes": Action("Talk", ("P",), "Notes and time", _toggle("notes", only_in_a_talk=True)),
}


def perform(name: str, desk: Desk) -> None:
    if do := ACTIONS[name].do:
        with desk.notices.catching():
            do(desk)
