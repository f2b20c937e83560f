"""Turns key presses into actions and camera flight. Typing in a box is never a command, but a remote still works."""

from functools import partial

from imgui_bundle import imgui

from ...control.actions import ACTIONS, perform
from ...control.workspace import Workspace
from ...physics.rotation import ZERO, Vec, add, scale
from ..kit.events import Events, Press
from ..kit.widgets import Widgets

_PANDA_KEY_NAMES = {
    **{"Space": "space", "Esc": "escape", "PageDown": "page_down", "PageUp": "page_up"},
    **{"→": "arrow_right", "←": "arrow_left", "↓": "arrow_down", "↑": "arrow_up"},
}
_MODIFIERS = {"": frozenset[str](), "Shift": frozenset({"shift"}), "Ctrl": frozenset({"control"})}
_FLIGHT = {"d": (1, 0, 0), "a": (-1, 0, 0), "w": (0, 1, 0), "s": (0, -1, 0), "e": (0, 0, 1), "q": (0, 0, -1)}
_REMOTE_ACTIONS = ("forward", "back")
_ALLOWED_WHILE_TYPING = ("quit", "save")
_LEFT_AND_RIGHT = ("arrow_left", "arrow_right")
_UP_AND_DOWN = ("arrow_up", "arrow_down")

# Digits and punctuation go by the character typed, since layouts put them on different keys.
_ACTION_OF_SHORTCUT = {
    (_PANDA_KEY_NAMES.get(key, key.lower()), _MODIFIERS[modifier]): name
    for name, action in ACTIONS.items()
    for modifier, _, key in (keys.rpartition("+") for keys in action.keys if action.do)
}


def _action(press: Press) -> str | None:
    name = _ACTION_OF_SHORTCUT.get((press.name, press.modifiers))
    return name if name and (ACTIONS[name].repeats or not press.repeat) else None


def _pressed_actions(events: Events) -> list[tuple[str, str]]:
    """Return each pressed action with its key. A key with no meaning in this layout acts as on a US keyboard."""
    typed = [Press(character, frozenset()) for character in events.characters if not character.isalpha()]
    known = any((press.name, press.modifiers) in _ACTION_OF_SHORTCUT for press in typed)
    presses = [*events.presses, *typed, *([] if known else events.positions)]
    return [(name, press.name) for press in presses if (name := _action(press))]


def handle(events: Events, workspace: Workspace, ui: Widgets) -> Vec:
    """Queue the actions of this frame's keys, and return the direction in which they fly the camera."""
    if not (events.presses or events.characters or events.positions or events.held):
        return ZERO
    io = imgui.get_io()
    in_popup = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
    typing = io.want_text_input or ui.typing or bool(workspace.screen.dialog)  # ImGui's own flag can drop for a frame.
    is_captured = typing or in_popup
    digits = [] if is_captured else _enter_slide_number(events, workspace)
    for name, key in _pressed_actions(events):
        moves_the_cursor = (typing and key in _LEFT_AND_RIGHT) or (ui.writing and key in _UP_AND_DOWN)
        if workspace.presenter and name in _REMOTE_ACTIONS and not moves_the_cursor:
            _release_focus(workspace)  # A remote turns the slide even while a box has the keyboard.
        elif name == "escape" and in_popup:
            _release_focus(workspace)  # Esc closes the popup, and does nothing else.
            continue
        elif (is_captured and name not in _ALLOWED_WHILE_TYPING) or (digits and key.isdigit()):
            continue
        workspace.edits.add(perform, name, workspace)
    return ZERO if is_captured or io.key_ctrl else _flight_direction(events.held, io.key_shift)


def _enter_slide_number(events: Events, workspace: Workspace) -> list[str]:
    """During a talk, take this frame's digits as part of a slide number. Return the digits that were taken."""
    if not workspace.showing_a_slide or workspace.screen.sidebar:
        return []
    digits = [character for character in events.characters if character in "0123456789"]
    for digit in digits:
        # A digit is also a shortcut for a camera view, which runs only if no other digit follows soon.
        view = _action(Press(digit, frozenset()))
        shortcut = partial(perform, view, workspace) if view else None
        workspace.edits.add(workspace.slide_number_entry.press, digit, shortcut)
    return digits


def _release_focus(workspace: Workspace) -> None:
    """Take the keyboard away from the box, the list or the dialog that has it."""
    imgui.internal.clear_active_id()
    if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        imgui.internal.close_popup_to_level(0, True)
    workspace.edits.add(workspace.arrange, dialog=None)


def _flight_direction(held: set[str], fast: bool) -> Vec:
    direction = ZERO
    for key in held & _FLIGHT.keys():
        direction = add(direction, _FLIGHT[key])
    return scale(direction, 3 if fast else 1)
