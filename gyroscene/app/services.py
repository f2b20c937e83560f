"""Provides what only the app can do for its workspace: screenshots, thumbnails, the clipboard and the displays."""

import threading
from itertools import count
from pathlib import Path
from time import strftime

from ..control.notices import Notices
from ..control.workspace import Workspace
from ..desktop import clipboard
from ..desktop.placement import Placement
from ..formats.png import save_png
from ..view.display import Display, Pixels
from .console import Console
from .thumbnails import Thumbnails


class Services:
    def __init__(self, display: Display, workspace: Workspace) -> None:
        self._display = display
        self._notices = workspace.notices
        self.thumbnails = Thumbnails(workspace)
        self.console = Console()
        self.placement: Placement | None = None  # This is None unless there is a window.
        self.warm_up_wanted = False
        self._screenshot_wanted = False

    @property
    def has_another_display(self) -> bool:
        return bool(self.placement and self.placement.other_monitor)

    def thumbnail(self, index: int) -> bytes:
        return self.thumbnails.picture(index)

    def close(self) -> None:
        self.thumbnails.close()
        self.console.close()

    def next_display(self) -> bool:
        return bool(self.placement and self.placement.next_monitor())

    def warm_up(self) -> None:
        self.warm_up_wanted = True

    def take_screenshot(self) -> None:
        self._screenshot_wanted = True

    def copy(self, text: str) -> bool:
        self.console.tell(text)
        return clipboard.copy(text)

    def draw(self) -> None:
        """Draw the composed frame, and save it as a screenshot if one was asked for."""
        if self._screenshot_wanted:
            self._screenshot_wanted = False
            _save_screenshot(self._display.draw_and_capture(), self._notices)
        else:
            self._display.draw()


def _save_screenshot(pixels: Pixels, notices: Notices) -> None:
    """Save a PNG in the working folder. It is compressed on another thread, so that no frame is late."""
    stem = strftime("gyroscene-%Y%m%d-%H%M%S")
    candidates = (Path(f"{stem}-{number}.png") for number in count(1))
    path = next(candidate for candidate in candidates if not candidate.exists())

    def save() -> None:
        with notices.catching():
            save_png(pixels, path)
            notices.tell(f"Saved {path.absolute()}")

    threading.Thread(target=save).start()
