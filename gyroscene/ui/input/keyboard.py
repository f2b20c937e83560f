"""Keys: actions by name, and flight by position."""

from imgui_bundle import imgui

from ...control.actions import ACTIONS
from ...control.camera import Camera
from ...physics.rotation import ZERO, add, scale
from ..kit.bridge import items
from ..kit.events import Events

_NAMED = {
    "Space": "space",
    "Esc": "escape",
    "PageDown": "page_down",
    "PageUp": "page_up",
    "→": "right_arrow",
    "←": "left_arrow",
}
_MODIFIERS = {"": 0, "Shift": imgui.Key.mod_shift.value, "Ctrl": imgui.Key.mod_ctrl.value}
_FLIGHT = {"d": (1, 0, 0), "a": (-1, 0, 0), "w": (0, 1, 0), "s": (0, -1, 0), "e": (0, 0, 1), "q": (0, 0, -1)}
_FLIGHT_SPEED = 2.5  # body radii a second


def _bindings() -> tuple[dict[str, str], list[tuple[imgui.Key, int, str]]]:
    """Digits and punctuation go by the character typed, since layouts put them on different keys."""
    characters, chords = {}, []
    for name, action in ACTIONS.items():
        for keys in action.keys if action.do else ():
            modifier, _, key = keys.rpartition("+")
            if key in _NAMED or key[0].isalpha():
                chords.append((imgui.Key[_NAMED.get(key, key.lower())], _MODIFIERS[modifier], name))
            else:
                characters[key] = name
    return characters, chords


_CHARACTERS, _CHORDS = _bindings()


def busy() -> bool:
    """While a text field or a popup has the keyboard, no key acts."""
    return imgui.get_io().want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def pressed_actions(events: Events) -> list[str]:
    io = imgui.get_io()
    typed = [_CHARACTERS[chr(code)] for code in items(io.input_queue_characters) if chr(code) in _CHARACTERS]
    return typed + [
        name
        for key, wanted, name in _CHORDS
        if events.pressed_with.get(key) == wanted and imgui.is_key_pressed(key, ACTIONS[name].repeats)
    ]


def fly(camera: Camera, held: set[str], seconds: float) -> None:
    io, way = imgui.get_io(), ZERO
    for key in held & _FLIGHT.keys():
        way = add(way, _FLIGHT[key])
    if any(way) and not io.key_ctrl:
        camera.move(scale(way, _FLIGHT_SPEED * min(seconds, 0.1) * (3 if io.key_shift else 1)))
