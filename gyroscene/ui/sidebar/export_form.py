"""The part of the file dialog that asks what to export, and the sidebar's list of exports under way."""

from imgui_bundle import imgui

from ...control.export_formats import FORMATS, PICTURE_SIZE, VIDEO_SECONDS, ExportFormat, ExportOptions
from ...control.workspace import Workspace
from ...formats.errors import InputError
from ..kit.widgets import Widgets

_SIZES = {
    f"{size[0]}×{size[1]}": (size, tip)
    for size, tip in (
        ((640, 360), "For a GIF, or a quick look."),
        ((1280, 720), "Half the work of the usual size."),
        (PICTURE_SIZE, "That of most projectors."),
        ((3840, 2160), "For print. A video takes four times as long."),
    )
}
# seconds of video
_SHORTEST = 0.04
_LONGEST = 600.0


class ExportForm:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._size = next(name for name, (size, _) in _SIZES.items() if size == PICTURE_SIZE)
        self._seconds = VIDEO_SECONDS
        self._from_now = False
        self._notes = {suffix: format.has_notes for suffix, format in FORMATS.items()}

    def options(self, format: ExportFormat) -> ExportOptions:
        options = ExportOptions(_SIZES[self._size][0], notes=self._notes[format.suffix])
        if "length" not in format.choices:
            return options
        if not _SHORTEST <= self._seconds <= _LONGEST:
            raise InputError(f"A video lasts from {_SHORTEST:g} to {_LONGEST:g} s, not {self._seconds:g}.")
        slide = self._workspace.slide
        beginning = slide.start_at if slide else 0.0
        return options._replace(seconds=self._seconds, start=None if self._from_now else beginning)

    def draw(self, chosen: ExportFormat) -> ExportFormat | None:
        """Returns the format that was just picked."""
        picked = self._formats(chosen)
        self._ui.words(chosen.description)
        top = imgui.get_cursor_pos_y()
        if "size" in chosen.choices:
            self._size_choice()
        if "length" in chosen.choices:
            self._length()
        if "notes" in chosen.choices and self._workspace.presenter:
            if "size" in chosen.choices:
                imgui.same_line(0, self._ui.painter.px(24))
            left_out = not self._notes[chosen.suffix]
            if self._ui.checkbox("Leave out the notes", left_out, "For students, who should not see your cues."):
                self._notes[chosen.suffix] = left_out
        imgui.set_cursor_pos_y(top + imgui.get_frame_height_with_spacing())  # The row stays, even if it is empty.
        return picked

    def _formats(self, chosen: ExportFormat) -> ExportFormat | None:
        ui = self._ui
        formats = list(FORMATS.values())
        gaps = ui.painter.px(8) * (len(formats) - 1)
        width = max((imgui.get_content_region_avail().x - gaps) / len(formats), 1)
        picked = None
        for index, format in enumerate(formats):
            if index:
                imgui.same_line()
            possible = format.subject != "talk" or bool(self._workspace.presenter)
            tip = format.description if possible else "It needs a talk. Begin one in the Talk tab."
            imgui.push_style_color(imgui.Col_.button, ui.painter.color("accent" if format is chosen else "control"))
            if ui.button(format.label, tip, width, possible):
                picked = format
            imgui.pop_style_color()
        return picked

    def _size_choice(self) -> None:
        sizes = {name: (name, tip) for name, (_, tip) in _SIZES.items()}
        self._size = self._ui.choice("size", self._size, sizes, "In pixels.", self._ui.painter.px(200)) or self._size

    def _length(self) -> None:
        ui = self._ui
        imgui.same_line(0, ui.painter.px(24))
        if (seconds := ui.field("Length", self._seconds, "How long it plays.", ui.painter.px(90))) is not None:
            self._seconds = seconds
        imgui.same_line()
        ui.words("seconds", "quiet", wrap=-1)
        imgui.same_line(0, ui.painter.px(24))
        if ui.checkbox("From this moment", self._from_now, "Otherwise it plays from the start."):
            self._from_now = not self._from_now


def under_way(ui: Widgets, workspace: Workspace) -> None:
    exports = workspace.files.exports
    for index, (path, job) in enumerate(exports.jobs.items()):
        if ui.button(f"Stop##export {index}", "Drops this export, and leaves whatever was there."):
            ui.later(exports.stop, path)
        imgui.same_line()
        ui.words(f"{job.label}… {job.percent or 0}%")
