"""Draws a file dialog inside the window. The desktop's own would block the app, and hide behind a fullscreen window."""

import os
from pathlib import Path

from imgui_bundle import imgui

from ...control.export_formats import FORMATS, ExportFormat
from ...control.workspace import Workspace
from ...formats import foreign, image, log_types
from ...formats.errors import InputError
from ...formats.files import user_path
from ...shapes.readers import SUFFIXES
from ..kit.painter import printable
from ..kit.widgets import FIXED, Widgets
from .export_form import ExportForm

# Each purpose has the dialog's heading, and the suffixes of the files that it lists.
_PURPOSES = {
    "open": (
        "Open a scene, a talk, a part list, a mesh, a model or a log",
        (".toml", *SUFFIXES, ".py", *log_types.SUFFIXES),
    ),
    "model": ("Put your code or a log in this lane. Python will be run", (".py", *log_types.SUFFIXES)),
    "picture": ("Put a picture on this slide", image.SUFFIXES),
    "save talk": ("Save the talk", (".toml",)),
    "save body": ("Save the body as a part list", (".toml",)),
    "save": ("Save the scene", (".toml",)),
    "export": ("Export", ()),
}
_READING = ("open", "model", "picture")
_SAVING = ("save", "save talk")
_MOST_ENTRIES = 400


class FileDialog:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._folder = Path.cwd()
        self._entries: list[str] = []
        self._name = ""
        self._problem = ""
        self._confirming: Path | None = None  # The existing file that the user is being asked about replacing.
        self._form = ExportForm(ui, workspace)
        self._export_suffix = ".png"

    def draw(self) -> None:
        """Open, draw or close the popup, so that it follows the workspace's `dialog`."""
        ui = self._ui
        purpose = self._workspace.screen.dialog
        if purpose is None:
            # ImGui closes a popup only from inside it. The first result says whether it is open.
            if imgui.is_popup_open("file") and imgui.begin_popup_modal("file", None, FIXED)[0]:
                imgui.close_current_popup()
                imgui.end_popup()
            return
        if not imgui.is_popup_open("file"):
            self._begin(purpose)
            imgui.open_popup("file")
        screen = imgui.get_io().display_size
        height = ui.painter.px(800 if purpose == "export" else 680)
        imgui.set_next_window_pos((screen.x / 2, screen.y / 2), cond=0, pivot=(0.5, 0.5))
        imgui.set_next_window_size((min(ui.painter.px(900), screen.x), min(height, screen.y)))
        if imgui.begin_popup_modal("file", None, FIXED)[0]:
            self._draw_contents(purpose)
            imgui.end_popup()

    def _draw_contents(self, purpose: str) -> None:
        ui = self._ui
        heading, _ = _PURPOSES[purpose]
        ui.heading(heading)
        if purpose == "export":
            self._choose_a_format()
        ui.words(str(self._folder), "quiet")
        replacing = self._confirming == self._path(purpose)
        problem = self._problem[:400] or " "  # A space keeps the message's line, so the buttons stay still.
        message = f"{self._path(purpose).name} exists. Replace it?" if replacing else problem
        chosen = self._draw_entries(self._suffixes(purpose), message)
        entered = self._draw_name_box()
        ui.words(message, "torque")
        verb = "Open" if purpose in _READING else purpose.split()[0].capitalize()
        tips = {"Replace" if replacing else verb: f"{heading}.", "Cancel": "Change nothing (Esc)."}
        pressed = ui.buttons(tips)
        confirmed = pressed == 0
        cancelled = pressed == 1
        if cancelled:
            ui.later(self._workspace.arrange, dialog=None)
        elif confirmed or chosen or entered:
            # Only the button replaces a file, so that pressing Enter twice cannot.
            ui.later(self._accept, purpose, may_replace=replacing and confirmed)

    def _begin(self, purpose: str) -> None:
        """Suggest a file name for this purpose, and list the folder."""
        workspace = self._workspace
        presenter = workspace.presenter if purpose in ("save talk", "export") else None
        subject = presenter.talk if presenter else workspace.player.scene
        stem = subject.path.stem
        if purpose == "export":
            self._export_suffix = ".pdf" if presenter else ".png"
            self._name = f"{stem}{self._export_suffix}"
        elif purpose == "save body":
            self._name = "my-body.toml"
        else:
            self._name = "" if purpose in _READING else f"my-{stem}.toml"
        self._list_folder(self._folder, self._suffixes(purpose))

    def _suffixes(self, purpose: str) -> tuple[str, ...]:
        return (self._export_suffix,) if purpose == "export" else _PURPOSES[purpose][1]

    def _unquoted_name(self) -> str:
        return self._name.strip().strip('"')

    def _typed_path(self) -> Path:
        return user_path(self._unquoted_name(), self._folder)

    def _typed_format(self) -> ExportFormat | None:
        return FORMATS.get(Path(self._unquoted_name()).suffix.lower())

    def _choose_a_format(self) -> None:
        """Draw the export form, and keep its format in step with the suffix of the typed name."""
        before = self._export_suffix
        typed = self._typed_format()
        format = typed or FORMATS[before]
        if picked := self._form.draw(format):
            format = picked
            stem = self._unquoted_name()
            if typed:
                stem = stem[: -len(typed.suffix)]
            self._name = stem and stem + picked.suffix
        self._export_suffix = format.suffix
        if format.suffix != before:
            self._list_folder(self._folder, (format.suffix,))

    def _draw_name_box(self) -> bool:
        """Draw the box for the file name, and return whether Enter was pressed in it."""
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, self._name = imgui.input_text_with_hint(
            "##file name", "A name, or a whole path", printable(self._name), flags
        )
        return entered

    def _list_folder(self, folder: Path, suffixes: tuple[str, ...]) -> None:
        """Make this the dialog's folder, and list its subfolders and its files that have these suffixes."""
        self._confirming = None
        self._problem = ""
        try:
            with os.scandir(folder) as found:
                visible = (entry for entry in found if not entry.name.startswith("."))
                names = [f"{entry.name}/" if entry.is_dir() else entry.name for entry in visible]
        except OSError as error:
            self._problem = f"Cannot list {folder}: {error.strerror}."
            return
        wanted = [name for name in names if name.lower().endswith(("/", *suffixes))]
        self._folder = folder.resolve()
        folders_first = sorted(wanted, key=lambda name: (not name.endswith("/"), name.lower()))
        self._entries = ["../", *folders_first[:_MOST_ENTRIES]]

    def _draw_entries(self, suffixes: tuple[str, ...], message: str) -> bool:
        """Draw the folder's entries, and return whether a file was double-clicked.

        Room is left below for the name, the message and the buttons.
        """
        message_height = imgui.calc_text_size(printable(message), wrap_width=imgui.get_content_region_avail().x).y
        below = 2 * imgui.get_frame_height_with_spacing() + message_height + imgui.get_style().item_spacing.y
        imgui.begin_child("entries", (0, -below), imgui.ChildFlags_.borders)
        flags = imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.no_auto_close_popups
        chosen = False
        for index, name in enumerate(self._entries):
            start = imgui.get_cursor_pos()
            clicked, _ = imgui.selectable(f"##entry {index}", name == self._name, flags)
            if clicked:
                if name.endswith("/"):
                    self._list_folder(self._folder / name, suffixes)
                else:
                    self._name = name
                    chosen = imgui.is_mouse_double_clicked(0)
            imgui.set_cursor_pos(start)
            self._ui.words(name, "quiet" if name.endswith("/") else "text", wrap=-1)
        imgui.end_child()
        return chosen

    def _path(self, purpose: str) -> Path:
        """Return the typed path, adding a suffix if it has no known one. A name may hold a dot, as in "week 1.2"."""
        path = self._typed_path()
        suffix = self._suffixes(purpose)[0]
        has_a_suffix = path.suffix.lower() == suffix or self._typed_format() or foreign.type_by_suffix(path)
        as_typed = purpose in _READING or os.path.isdir(path) or has_a_suffix  # noqa: PTH112
        return path if as_typed else Path(f"{path}{suffix}")

    def _accept(self, purpose: str, may_replace: bool) -> None:
        """Act on the typed name: enter a folder, ask before replacing a file, or else open or write the file.

        The dialog closes only if that succeeds. Otherwise it stays open, and shows any problem.
        """
        path = self._path(purpose)
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            self._name = ""
            self._list_folder(path, self._suffixes(purpose))
        elif purpose in _SAVING and self._typed_format():
            # The name asks for an export, so the dialog shows that format's options before it writes.
            self._workspace.arrange(dialog="export")
        elif purpose not in _READING and not self._can_write(purpose, path):
            offered = ", ".join(FORMATS)
            self._problem = f"gyroscene cannot write {path.suffix}. It saves .toml, and exports {offered}."
        elif purpose not in _READING and os.path.lexists(path) and not may_replace:
            self._confirming = path
        else:
            try:
                self._open_or_save(purpose, path)
            except InputError as error:
                self._problem = str(error)
                self._confirming = None
            else:
                self._workspace.arrange(dialog=None)

    def _can_write(self, purpose: str, path: Path) -> bool:
        suffixes = FORMATS if purpose == "export" else self._suffixes(purpose)
        return path.suffix.lower() in suffixes

    def _open_or_save(self, purpose: str, path: Path) -> None:
        files = self._workspace.files
        editor = self._workspace.editor
        if purpose == "open":
            files.open(str(path))
        elif purpose == "model":
            files.put_in_lane(str(path))
        elif purpose == "export":
            files.export(path, self._form.options(FORMATS[path.suffix.lower()]))
        elif purpose == "save body":
            files.body.save(path)
        elif purpose == "save":
            files.save(path)
        elif purpose == "save talk":
            files.save_talk(path)
        elif editor:
            editor.set_picture(image.load_picture(path).path)
