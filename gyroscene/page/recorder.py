"""Records the controls that a sidebar section asks for, so that a page can show them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import isfinite
from typing import Any

from ..control.sections import vector_sliders
from ..kinds.form import Span
from ..physics.rotation import Vec
from ..view.axes import round_up


class Recorder:
    """A recorder lists controls in place of drawing them, and hands back the one value that the student has set.

    `setting` is the id of a control and its new value. A value of the wrong type is ignored.
    """

    def __init__(self, setting: tuple[str, Any] = ("", None)) -> None:
        self.controls: list[dict[str, Any]] = []
        self.edits: list[Callable[[], object]] = []
        self._setting = setting
        self._scopes: list[str] = []
        self._label = ""  # The last plain label, which names the next choice.

    def later(self, edit: Callable[..., object], *arguments: Any) -> None:
        self.edits.append(partial(edit, *arguments))

    def _add(self, kind: str, label: str, name: str = "", **more: Any) -> Any:
        """List a control. Return the student's new value if it is for this control, and otherwise None."""
        name = "/".join((*self._scopes, name or label))
        self.controls.append({"kind": kind, "id": name, "label": label, **more})
        changed_id, new_value = self._setting
        return new_value if name == changed_id else None

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        self._scopes.append(name)
        yield
        self._scopes.pop()

    def heading(self, text: str) -> None:
        self._add("heading", text)

    def removable(self, heading: str, noun: str) -> bool:
        self.heading(heading)
        return False

    def words(self, text: str, role: str = "text") -> None:
        self._add("words", text)

    def label(self, text: str, role: str = "quiet", width: float = 0, bold: bool = False) -> None:
        if bold:
            self.heading(text)
        else:
            self._label = text

    def buttons(self, tips: Mapping[str, str], across: int = 0) -> int | None:
        pressed = [self._add("button", label.partition("##")[0], label, tip=tip) for label, tip in tips.items()]
        return pressed.index(True) if True in pressed else None

    def checkbox(self, label: str, value: bool, tip: str) -> bool:
        return self._add("checkbox", label, value=value, tip=tip) is (not value)

    def choice(self, name: str, current: str, options: Mapping[str, tuple[str, str]], tip: str) -> str | None:
        labels = {key: label for key, (label, _) in options.items()}
        picked = self._add("choice", self._label or name.capitalize(), name, value=current, options=labels, tip=tip)
        self._label = ""
        return picked if isinstance(picked, str) and picked in options else None

    def slider_limit(self, name: str, size: float, least: float = 0.0) -> float:
        return round_up(max(1.25 * size, least))

    def number(
        self, label: str, value: float, span: Span, tip: str, role: str = "quiet", log: bool = False, indent: float = 0
    ) -> float | None:
        typed = self._add("slider", label, value=value, span=span, tip=tip, role=role, log=log)
        return float(typed) if isinstance(typed, int | float) and isfinite(typed) else None

    def vector(self, symbol: str, value: Vec, reach: Span, tip: str, in_body: bool = True) -> Vec | None:
        return vector_sliders(self, symbol, value, reach, tip, in_body)
