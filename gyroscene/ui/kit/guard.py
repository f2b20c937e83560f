"""Keeps one part's failure from ending the show."""

import logging
from collections.abc import Callable
from typing import TypeVar

from imgui_bundle import imgui

from ...control.notices import Notices
from ...formats.errors import InputError

Result = TypeVar("Result")

_log = logging.getLogger("gyroscene")


class Guard:
    """A guard shows bad input as a notice. Any other error switches the failed part off, or is raised if `strict`."""

    def __init__(self, notices: Notices, strict: bool) -> None:
        self._switched_off: set[str] = set()
        self._notices = notices
        self._strict = strict
        self._occasion: object = None
        self._context = imgui.get_current_context()
        io = imgui.get_io()
        io.config_error_recovery_enable_assert = strict
        io.config_error_recovery_enable_tooltip = False
        io.config_error_recovery_enable_debug_log = True

    def retry_on_change(self, occasion: object) -> None:
        """Switch the failed parts back on when the scene or the slide changes, since they may work there."""
        if occasion != self._occasion:
            self._occasion = occasion
            self._switched_off.clear()

    def run(self, name: str, part: Callable[..., Result], *arguments: object, essential: bool = False) -> Result | None:
        """Call a part and return its result, or None if it fails.

        An `essential` part, such as a key's action, is never switched off.
        """
        if name in self._switched_off:
            return None
        # Between frames ImGui has no stacks, and asking for them would crash the process.
        stacks = imgui.internal.ErrorRecoveryState() if self._context.within_frame_scope else None
        if stacks:
            imgui.internal.error_recovery_store_state(stacks)
        try:
            return part(*arguments)
        except InputError as error:
            self._notices.warn(str(error))
        except Exception as error:
            if self._strict:
                raise
            _log.exception("The %s failed.", name)
            if not essential:
                self._switched_off.add(name)
            self._notices.warn(
                f"The {name} failed{'' if essential else ' and is switched off'} ({type(error).__name__})."
            )
        if stacks:
            imgui.internal.error_recovery_try_to_recover_state(stacks)
        return None
