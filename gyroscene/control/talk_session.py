"""All that exists only while a talk is open."""

from typing import NamedTuple

from .keeper import Keeper
from .presenter import Presenter


class TalkSession(NamedTuple):
    presenter: Presenter  # moves through the slides
    keeper: Keeper | None  # holds the editor and autosaves its text. A read-only talk has none.
