"""Carries the window's keys and mouse to ImGui, and gathers each frame's key presses.

However slow the frames, input takes effect in the order that it came. It waits in one queue, and a frame takes only
one kind from it, so Ctrl+S never overtakes what was typed, and typing never overtakes the click on its box.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from string import ascii_lowercase
from typing import Literal, NamedTuple

from imgui_bundle import imgui
from panda3d import core

Key = imgui.Key

_MODIFIERS = {"shift": Key.mod_shift, "control": Key.mod_ctrl, "alt": Key.mod_alt, "meta": Key.mod_super}
_KEYS = {
    **{name: getattr(Key, name) for name in (*ascii_lowercase, *(f"f{n}" for n in range(1, 13)))},
    **{name: getattr(Key, name) for name in ("space", "enter", "escape", "tab", "backspace", "delete", "home", "end")},
    **{name: getattr(Key, name) for name in ("page_up", "page_down")},
    **{f"arrow_{way}": getattr(Key, f"{way}_arrow") for way in ("left", "right", "up", "down")},
}
_MOUSE_BUTTONS = {"mouse1": 0, "mouse3": 1, "mouse2": 2}
_NOWHERE = (-imgui.FLT_MAX, -imgui.FLT_MAX)
_WHEEL = {"wheel_up": 1.0, "wheel_down": -1.0}
# Panda3D reports the least scroll of a trackpad as a whole notch, a hundred times a second.
_NOTCHES_A_SECOND = 12.0
_NOTCHES_AT_ONCE = 2.0
# When one of these is let go, a dialog may open and its box take the keyboard, each in a frame of its own.
_MOVE_THE_FOCUS = (*_MOUSE_BUTTONS, "enter", "tab", "escape", "control", "meta")
_FRAMES_TO_SETTLE = 4

Kind = Literal["text", "shortcut", "key", "mouse"]


class Press(NamedTuple):
    """A press is a key going down, or repeating while it is held."""

    name: str
    modifiers: frozenset[str]  # The modifiers at the press, which may be let go before a slow frame ends.
    repeat: bool = False


class _Event(NamedTuple):
    kind: Kind | None  # None for an event that may share a frame with any other.
    deliver: Callable[[], object]


def _kind_of(press: Press) -> Kind:
    if "control" in press.modifiers and "alt" not in press.modifiers:
        return "shortcut"
    return "text" if len(press.name) == 1 or press.name == "space" else "key"


def on_a_mac() -> bool:
    return imgui.get_io().config_mac_osx_behaviors


class Events:
    """This holds the input of one window. Buttons have Panda3D's names, and a Mac's Cmd and Ctrl are both `control`."""

    def __init__(self) -> None:
        self.held: set[str] = set()  # The held keys, named by position, which suits W A S D on any layout.
        self.presses: list[Press] = []  # This frame's presses, named as the keyboard's layout names them.
        self.characters: list[str] = []  # This frame's typed characters.
        self.positions: list[Press] = []  # This frame's presses as on a US layout, if none gave a Latin letter.
        self.idle = 0.0  # The seconds since any event.
        self.pointer_idle = 1e9  # The seconds since the pointer moved.
        self.queue: deque[_Event] = deque()
        self._settling = 0  # The frames for which keys must wait, while the focus may still be moving.
        self._down: set[str] = set()
        self._notches = _NOTCHES_AT_ONCE
        self._pointer: tuple[float, float] | None = None
        self._pointer_hidden = False
        self._focused = True
        self._frames_wanted = 0

    @property
    def waiting(self) -> bool:
        """Return whether a key or a button has yet to show its effect."""
        return self._frames_wanted > 0 or any(event.kind for event in self.queue)

    def age(self, seconds: float) -> None:
        """Add these seconds to the idle times."""
        self.idle += seconds
        self.pointer_idle += seconds

    def deliver_events(self, seconds: float) -> None:
        """Deliver the queued events that belong to this frame."""
        self.presses = []
        self.characters = []
        self.positions = []
        self._settling = max(self._settling - 1, 0)
        self._frames_wanted = max(self._frames_wanted - 1, 0)
        if imgui.get_current_context().input_events_queue.size():  # ImGui takes one change of a key in each frame.
            self._frames_wanted = _FRAMES_TO_SETTLE
        else:
            self._deliver_queued()
        if self.queue:
            self.idle = 0.0
        # The keys' positions only stand in for a layout with no Latin letters. Here they would act a second time.
        if any(len(press.name) == 1 and press.name in ascii_lowercase for press in self.presses):
            self.positions = []
        for press in self.positions:
            if press.name in _KEYS and press.modifiers == {"control"}:  # Paste must work on a non-Latin layout.
                imgui.get_io().add_key_event(_KEYS[press.name], True)
                imgui.get_io().add_key_event(_KEYS[press.name], False)
        self._notches = min(self._notches + _NOTCHES_A_SECOND * seconds, _NOTCHES_AT_ONCE)

    def _deliver_queued(self) -> None:
        """Deliver events from the front of the queue, until one is of a second kind or must wait for the focus."""
        taken: Kind | None = None
        while self.queue:
            kind, deliver = self.queue[0]
            if kind:
                if taken not in (None, kind) or (self._settling and kind != "mouse"):
                    return
                taken = kind
                self._frames_wanted = _FRAMES_TO_SETTLE
            self.queue.popleft()
            deliver()

    def _add(self, kind: Kind | None, deliver: Callable[..., object], *arguments: object) -> None:
        self.queue.append(_Event(kind, partial(deliver, *arguments)))
        self.idle = 0.0

    def _settle(self) -> None:
        self._settling = _FRAMES_TO_SETTLE

    def _press(self, press: Press) -> None:
        self._add(_kind_of(press), lambda: self.presses.append(press))

    def ask_to_quit(self) -> None:
        """Queue a request to quit, behind everything that has already been typed."""
        self._press(Press("q", frozenset({"control"})))

    @property
    def _modifiers(self) -> frozenset[str]:
        return frozenset(
            "control" if name == "meta" and on_a_mac() else name for name in self._down & _MODIFIERS.keys()
        )

    def button(self, name: str, down: bool) -> None:
        """Queue a press or a release of a key, a mouse button or the wheel."""
        io = imgui.get_io()
        press = Press(name, self._modifiers, repeat=name in self._down)
        if down:
            self._down.add(name)
        else:
            self._down.discard(name)
        if name in ("control", "meta") and on_a_mac():
            # ImGui takes Cmd for its Ctrl, and would turn a click with the real Ctrl into a right click.
            self._add(None, io.add_key_event, Key.mod_super, "control" in self._modifiers)
        elif name in _MODIFIERS:
            self._add(None, io.add_key_event, _MODIFIERS[name], down)
        elif name in _KEYS:
            if down:
                self._press(press)
            # ImGui takes a frame over each key, so fast typing would fall behind. It needs letters only as shortcuts.
            if not down or _kind_of(press) != "text":
                self._add(None, io.add_key_event, _KEYS[name], down)
        elif name in _MOUSE_BUTTONS:
            self._add("mouse", io.add_mouse_button_event, _MOUSE_BUTTONS[name], down)
        elif name in _WHEEL and down and self._notches > 0:
            fraction = min(self._notches, 1.0)
            self._notches -= fraction
            self._add("mouse", io.add_mouse_wheel_event, 0.0, fraction * _WHEEL[name])
        if name in _MOVE_THE_FOCUS and not down:
            self._add(None, self._settle)

    def position_key(self, name: str, down: bool) -> None:
        """Note a press or a release of a key that is named by its position on a US layout."""
        self.idle = 0.0
        if down and len(name) == 1:
            press = Press(name, self._modifiers, repeat=name in self.held)
            self._add(_kind_of(press), lambda: self.positions.append(press))
        if down:
            self.held.add(name)
        else:
            self.held.discard(name)

    def character(self, code: int) -> None:
        shortcut = "control" in self._modifiers and "alt" not in self._modifiers  # Windows sends AltGr as both.
        if code >= 32 and code != 127 and not shortcut:
            self._add("text", lambda: self.characters.append(chr(code)))
            self._add(None, imgui.get_io().add_input_character, code)

    def pointer(self, place: tuple[float, float] | None) -> None:
        if place != self._pointer:
            if self._pointer and place:
                self.pointer_idle = 0.0
            self._pointer = place
            self._pointer_hidden = False
            self._add(None, imgui.get_io().add_mouse_pos_event, *(place or _NOWHERE))

    def hide_pointer(self) -> None:
        """Hide the pointer from ImGui until it next moves, so that an invisible cursor highlights nothing."""
        if not self._pointer_hidden:
            self._pointer_hidden = True
            self._add(None, imgui.get_io().add_mouse_pos_event, *_NOWHERE)

    def read(self, window: core.GraphicsWindow) -> None:
        """Queue the events that the window has received since the last call, with any change of pointer or focus."""
        device = window.get_input_device(0)
        assert isinstance(device, core.GraphicsWindowInputDevice)
        # The window's own pointer is newer than its events, and so may be ahead of a release that has not arrived.
        pointer = device.get_pointer()
        place = (pointer.x, pointer.y) if pointer.in_window else None
        # Events carry no position. A button that was down is let go where it was, or a quick hand would lose its click.
        if not self._down & _MOUSE_BUTTONS.keys():
            self.pointer(place)
        kinds = core.ButtonEvent
        for event in device.get_button_events().events:
            if event.type == kinds.T_keystroke:
                self.character(event.keycode)
            elif event.type in (kinds.T_raw_down, kinds.T_raw_up):
                self.position_key(event.button.name, event.type == kinds.T_raw_down)
            elif event.type in (kinds.T_down, kinds.T_up):
                self.button(event.button.name, event.type == kinds.T_down)
        self.pointer(place)
        focused = window.get_properties().get_foreground()
        if focused != self._focused:  # A key that is let go in another window sends no release to this window.
            self._focused = focused
            self._add(None, imgui.get_io().add_focus_event, focused)
            self.held.clear()
            self._down.clear()
