"""All that exists only while a talk is open."""

from typing import NamedTuple

from .autosave import Autosave
from .presenter import Presenter


class TalkSession(NamedTuple):
    presenter: Presenter  # moves through the slides
    autosave: Autosave | None  # holds the editor and autosaves its text. A read-only talk has none.
