"""Declares the part of the workspace that the file code needs, so that the two need not import each other."""

from typing import Any, Protocol

from ..scene.talk import Slide
from .autosave import Autosave
from .builder import Builder
from .camera import Camera
from .notices import Notices
from .player import Player
from .prepared_talk import PreparedTalk
from .presenter import Presenter
from .screen import Screen
from .settings import Settings


class Host(Protocol):
    player: Player
    camera: Camera
    notices: Notices
    screen: Screen
    settings: Settings
    builder: Builder

    @property
    def presenter(self) -> Presenter | None: ...
    @property
    def autosave(self) -> Autosave | None: ...
    @property
    def slide(self) -> Slide | None: ...
    @property
    def editing(self) -> bool: ...

    def arrange(self, **changes: Any) -> None: ...
    def edit(self, prepared: PreparedTalk | None = None) -> None: ...
