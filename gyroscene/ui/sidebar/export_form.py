"""Draws the part of the file dialog that asks what to export, and the sidebar's list of running exports."""

from imgui_bundle import imgui

from ...control.export_formats import FORMATS, PICTURE_SIZE, VIDEO_SECONDS, ExportFormat, ExportOptions
from ...control.workspace import Workspace
from ...formats.errors import InputError
from ..kit.widgets import Widgets

_SIZES = {
    f"{size[0]}×{size[1]}": (size, tip)
    for size, tip in (
        ((640, 360), "This size suits a GIF or a quick preview."),
        ((1280, 720), "This size takes about half as long to export as the usual one."),
        (PICTURE_SIZE, "Most projectors have this size."),
        ((3840, 2160), "This size suits print. A video takes four times as long to export."),
    )
}
# A video's length must be within these limits.
_MIN_SECONDS = 0.04
_MAX_SECONDS = 600.0


class ExportForm:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._size = next(name for name, (size, _) in _SIZES.items() if size == PICTURE_SIZE)
        self._seconds = VIDEO_SECONDS
        self._from_now = False
        self._notes = {suffix: format.has_notes for suffix, format in FORMATS.items()}

    def options(self, format: ExportFormat) -> ExportOptions:
        """Return the form's choices for this format. Raise `InputError` if a video's length is out of range."""
        options = ExportOptions(_SIZES[self._size][0], notes=self._notes[format.suffix])
        if "length" not in format.choices:
            return options
        if not _MIN_SECONDS <= self._seconds <= _MAX_SECONDS:
            raise InputError(f"A video lasts from {_MIN_SECONDS:g} to {_MAX_SECONDS:g} s, not {self._seconds:g}.")
        slide = self._workspace.slide
        beginning = slide.start_at if slide else 0.0
        return options._replace(seconds=self._seconds, start=None if self._from_now else beginning)

    def draw(self, chosen: ExportFormat) -> ExportFormat | None:
        """Draw the form, and return the format that was just picked, if any."""
        picked = self._draw_format_buttons(chosen)
        self._ui.words(chosen.description)
        top = imgui.get_cursor_pos_y()
        if "size" in chosen.choices:
            self._draw_size_choice()
        if "length" in chosen.choices:
            self._draw_length()
        if "notes" in chosen.choices and self._workspace.presenter:
            if "size" in chosen.choices:
                imgui.same_line(0, self._ui.painter.px(24))
            left_out = not self._notes[chosen.suffix]
            tip = "Leave your speaker's notes out of a copy that is meant for students."
            if self._ui.checkbox("Leave out the notes", left_out, tip):
                self._notes[chosen.suffix] = left_out
        imgui.set_cursor_pos_y(top + imgui.get_frame_height_with_spacing())  # The row stays, even if it is empty.
        return picked

    def _draw_format_buttons(self, chosen: ExportFormat) -> ExportFormat | None:
        """Draw a button for each format, and return the format that was just pressed, if any."""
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
            if ui.button(format.label, tip, width, enabled=possible):
                picked = format
            imgui.pop_style_color()
        return picked

    def _draw_size_choice(self) -> None:
        sizes = {name: (name, tip) for name, (_, tip) in _SIZES.items()}
        tip = "Choose the size of the picture, in pixels."
        if picked := self._ui.choice("size", self._size, sizes, tip, self._ui.painter.px(200)):
            self._size = picked

    def _draw_length(self) -> None:
        ui = self._ui
        imgui.same_line(0, ui.painter.px(24))
        seconds = ui.field("Length", self._seconds, "Set the length of the video.", ui.painter.px(90))
        if seconds is not None:
            self._seconds = seconds
        imgui.same_line()
        ui.words("seconds", "quiet", wrap=-1)
        imgui.same_line(0, ui.painter.px(24))
        tip = "Begin the video at the present moment, and not at the start of the run."
        if ui.checkbox("From this moment", self._from_now, tip):
            self._from_now = not self._from_now


def draw_running_exports(ui: Widgets, workspace: Workspace) -> None:
    exports = workspace.files.exports
    for index, (path, job) in enumerate(exports.jobs.items()):
        if ui.button(f"Stop##export {index}", "Cancel this export. An existing file of that name is left as it was."):
            ui.later(exports.stop, path)
        imgui.same_line()
        ui.words(f"{job.label}… {job.percent or 0}%")
