"""Groups the objects that exist only while a talk is open."""

from typing import NamedTuple

from .autosave import Autosave
from .presenter import Presenter


class TalkSession(NamedTuple):
    presenter: Presenter
    autosave: Autosave | None  # The autosave, which holds the editor. A read-only talk has none.
