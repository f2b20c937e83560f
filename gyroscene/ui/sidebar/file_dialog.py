"""Asks for a file, inside the window. The desktop's own dialog would stop the show, and hide behind fullscreen."""

import os
from pathlib import Path

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...formats import image, log
from ...formats.errors import InputError
from ...formats.files import user_path
from ...shapes.readers import SUFFIXES
from ..kit.painter import printable
from ..kit.widgets import FIXED, Widgets

_PURPOSES = {
    "open": ("Open a scene, a talk, a mesh, a model or a log", (".toml", *SUFFIXES, ".py", *log.SUFFIXES)),
    "model": ("Put your code or a log in this lane. Python will be run", (".py", *log.SUFFIXES)),
    "picture": ("Put a picture on this slide", image.SUFFIXES),
    "save talk": ("Save the talk", (".toml",)),
    "save": ("Save the scene", (".toml",)),
    "export": ("Export the run", (".csv",)),
}
_READING, _MOST_ENTRIES = ("open", "model", "picture"), 400


class FileDialog:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui, self._workspace = ui, workspace
        self._folder = Path.cwd()
        self._entries: list[str] = []
        self._name = self._problem = ""
        self._confirming: Path | None = None

    def draw(self) -> None:
        ui, purpose = self._ui, self._workspace.screen.dialog
        if purpose is None:
            if imgui.is_popup_open("file") and imgui.begin_popup_modal("file", None, FIXED)[0]:
                imgui.close_current_popup()
                imgui.end_popup()
            return
        title, suffixes = _PURPOSES[purpose]
        if not imgui.is_popup_open("file"):
            editor = self._workspace.editor
            stem = (editor.talk if editor and purpose == "save talk" else self._workspace.player.scene).path.stem
            self._name = "" if purpose in _READING else f"my-{stem}{suffixes[0]}"
            self._enter(self._folder, suffixes)
            imgui.open_popup("file")
        screen = imgui.get_io().display_size
        imgui.set_next_window_pos((screen.x / 2, screen.y / 2), 0, (0.5, 0.5))
        imgui.set_next_window_size((min(ui.painter.px(900), screen.x), min(ui.painter.px(680), screen.y)))
        if not imgui.begin_popup_modal("file", None, FIXED)[0]:
            return
        ui.heading(title)
        ui.words(str(self._folder), "quiet")
        chosen = self._list(suffixes)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, self._name = imgui.input_text_with_hint(
            "##file name", "A name, or a whole path", printable(self._name), flags
        )
        replacing = self._confirming == self._path(purpose)
        ui.words(f"{self._name} exists. Replace it?" if replacing else self._problem or " ", "torque")
        pressed = ui.buttons(
            {
                "Replace"
                if replacing
                else "Open"
                if purpose in _READING
                else purpose.split()[0].capitalize(): f"{title}.",
                "Cancel": "Change nothing (Esc).",
            }
        )
        if pressed == 1:
            ui.later(self._workspace.arrange, dialog=None)
        elif pressed == 0 or chosen or entered:
            # Only the button replaces a file, so that pressing Enter twice cannot.
            ui.later(self._accept, purpose, suffixes, may_replace=replacing and pressed == 0)
        imgui.end_popup()

    def _enter(self, folder: Path, suffixes: tuple[str, ...]) -> None:
        self._confirming, self._problem = None, ""
        try:
            with os.scandir(folder) as found:
                names = [entry.name + "/" * entry.is_dir() for entry in found if not entry.name.startswith(".")]
        except OSError as error:
            self._problem = f"Cannot list {folder}: {error.strerror}."
            return
        wanted = [name for name in names if name.lower().endswith(("/", *suffixes))]
        self._folder = folder.resolve()
        self._entries = [
            "../",
            *sorted(wanted, key=lambda name: (not name.endswith("/"), name.lower()))[:_MOST_ENTRIES],
        ]

    def _list(self, suffixes: tuple[str, ...]) -> bool:
        """Whether a file was double-clicked."""
        imgui.begin_child("entries", (0, -3 * imgui.get_frame_height_with_spacing()), imgui.ChildFlags_.borders)
        chosen = False
        for index, name in enumerate(self._entries):
            start = imgui.get_cursor_pos()
            if imgui.selectable(
                f"##entry {index}",
                name == self._name,
                imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.no_auto_close_popups,
            )[0]:
                if name.endswith("/"):
                    self._enter(self._folder / name, suffixes)
                else:
                    self._name, chosen = name, imgui.is_mouse_double_clicked(0)
            imgui.set_cursor_pos(start)
            self._ui.words(name, "quiet" if name.endswith("/") else "text", wrap=-1)
        imgui.end_child()
        return chosen

    def _path(self, purpose: str) -> Path:
        path, suffix = user_path(self._name.strip().strip('"'), self._folder), _PURPOSES[purpose][1][0]
        as_typed = purpose in _READING or os.path.isdir(path) or path.suffix.lower() == suffix  # noqa: PTH112
        return path if as_typed else Path(f"{path}{suffix}")

    def _accept(self, purpose: str, suffixes: tuple[str, ...], may_replace: bool) -> None:
        path = self._path(purpose)
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            self._name = ""
            self._enter(path, suffixes)
        elif purpose not in _READING and os.path.lexists(path) and not may_replace:
            self._confirming = path
        else:
            try:
                self._use(purpose, path)
            except InputError as error:
                self._problem, self._confirming = str(error), None
            else:
                self._workspace.arrange(dialog=None)

    def _use(self, purpose: str, path: Path) -> None:
        files, editor = self._workspace.files, self._workspace.editor
        if purpose in ("open", "model"):
            (files.open if purpose == "open" else files.put_in_lane)(str(path))
        elif purpose != "picture":
            {"save": files.save, "save talk": files.save_talk, "export": files.export}[purpose](path)
        elif editor:
            editor.set_picture(image.load_picture(path).path)
