"""Carries the window's keys and mouse to ImGui, where every other part reads them."""

from string import ascii_lowercase

from imgui_bundle import imgui
from panda3d import core

Key = imgui.Key

_MODIFIERS = {"shift": Key.mod_shift, "control": Key.mod_ctrl, "alt": Key.mod_alt, "meta": Key.mod_super}
_KEYS = {
    **{name: getattr(Key, name) for name in (*ascii_lowercase, *(f"f{n}" for n in range(1, 13)))},
    **{name: getattr(Key, name) for name in ("space", "enter", "escape", "tab", "backspace", "delete", "home", "end")},
    **{name: getattr(Key, name) for name in ("page_up", "page_down")},
    **{f"arrow_{way}": getattr(Key, f"{way}_arrow") for way in ("left", "right", "up", "down")},
    **_MODIFIERS,
}
_MOUSE_BUTTONS = {"mouse1": 0, "mouse3": 1, "mouse2": 2}
_NOWHERE = (-imgui.FLT_MAX, -imgui.FLT_MAX)
_WHEEL = {"wheel_up": 1.0, "wheel_down": -1.0}


class Events:
    """Buttons go by Panda3D's names."""

    def __init__(self) -> None:
        self.held: set[str] = set()  # by position, which suits W A S D on any keyboard layout
        # The modifiers that each key went down with. By the end of a slow frame they may have been let go.
        self.pressed_with: dict[Key, int] = {}
        self.idle = 0.0  # seconds since any event
        self.pointer_idle = 1e9
        self._pointer: tuple[float, float] | None = None
        self._pointer_hidden = False
        self._modifiers = 0
        self._focused = True

    def age(self, seconds: float) -> None:
        self.idle += seconds
        self.pointer_idle += seconds

    def button(self, name: str, down: bool) -> None:
        io, self.idle = imgui.get_io(), 0.0
        if name in _MODIFIERS:
            self._modifiers = self._modifiers | _KEYS[name].value if down else self._modifiers & ~_KEYS[name].value
        if name in _KEYS:
            if down:
                self.pressed_with[_KEYS[name]] = self._modifiers
            io.add_key_event(_KEYS[name], down)
        elif name in _MOUSE_BUTTONS:
            io.add_mouse_button_event(_MOUSE_BUTTONS[name], down)
        elif name in _WHEEL and down:
            io.add_mouse_wheel_event(0.0, _WHEEL[name])

    def position_key(self, name: str, down: bool) -> None:
        self.idle = 0.0
        (self.held.add if down else self.held.discard)(name)

    def character(self, code: int) -> None:
        if code >= 32 and code != 127:
            imgui.get_io().add_input_character(code)
            self.idle = 0.0

    def pointer(self, place: tuple[float, float] | None) -> None:
        if place != self._pointer:
            if self._pointer and place:
                self.pointer_idle = 0.0
            self._pointer, self._pointer_hidden, self.idle = place, False, 0.0
            imgui.get_io().add_mouse_pos_event(*(place or _NOWHERE))

    def hide_pointer(self) -> None:
        """Until it next moves, so that a cursor which nobody can see lights nothing."""
        if not self._pointer_hidden:
            self._pointer_hidden, self.idle = True, 0.0
            imgui.get_io().add_mouse_pos_event(*_NOWHERE)

    def read(self, window: core.GraphicsWindow) -> None:
        pointer = window.get_pointer(0)
        self.pointer((pointer.x, pointer.y) if pointer.in_window else None)
        kinds = core.ButtonEvent
        for event in window.get_input_device(0).get_button_events().events:
            if event.type == kinds.T_keystroke:
                self.character(event.keycode)
            elif event.type in (kinds.T_raw_down, kinds.T_raw_up):
                self.position_key(event.button.name, event.type == kinds.T_raw_down)
            elif event.type in (kinds.T_down, kinds.T_up):
                self.button(event.button.name, event.type == kinds.T_down)
        focused = window.get_properties().get_foreground()
        if focused != self._focused:  # Keys let go in another window never report it.
            self._focused, self.idle = focused, 0.0
            imgui.get_io().add_focus_event(focused)
            self.held.clear()
            self._modifiers = 0
