"""What the window hands to the desktop: screenshots, the clipboard and the terminal."""

import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import strftime

from imgui_bundle import imgui

from ..control.notices import Notices
from ..formats.png import save_png
from ..view.display import Display, Pixels

_CLIPBOARD_TOOLS = (("pbcopy",), ("xclip", "-selection", "clipboard"), ("xsel", "--clipboard", "--input"), ("wl-copy",))


class Desktop:
    def __init__(self, display: Display, notices: Notices) -> None:
        self._display, self._notices = display, notices
        self._screenshot_wanted = False

    def take_screenshot(self) -> None:
        self._screenshot_wanted = True

    def copy(self, text: str) -> bool:
        tell_terminal(text)
        return _to_clipboard(text)

    def draw(self) -> None:
        """The composed frame, which is also saved if that was asked for."""
        if self._screenshot_wanted:
            self._screenshot_wanted = False
            _save_screenshot(self._display.draw_and_capture(), self._notices)
        else:
            self._display.draw()


def _save_screenshot(pixels: Pixels, notices: Notices) -> None:
    """Compressed on another thread, so that the picture never hesitates."""
    stem = strftime("gyroscene-%Y%m%d-%H%M%S")
    path = next(path for n in count(1) if not (path := Path(f"{stem}-{n}.png")).exists())

    def save() -> None:
        with notices.catching():
            save_png(pixels, path)
            notices.tell(f"Saved {path.absolute()}")

    threading.Thread(target=save).start()


def tell_terminal(text: str) -> None:
    """Without control characters, which a terminal would obey. A terminal that has gone is no reason to stop."""
    with suppress(OSError, ValueError):
        print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text), file=sys.stderr, flush=True)


def _to_clipboard(text: str) -> bool:
    """ImGui reaches the desktop's clipboard only on Windows."""
    imgui.set_clipboard_text(text)
    for command in _CLIPBOARD_TOOLS:
        if shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=1, check=True)
                return True
    return sys.platform == "win32"
