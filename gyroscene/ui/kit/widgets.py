"""Provides the sidebar's controls. Each control takes a tooltip, and shows users' text as plain text."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from math import isfinite, log10

from imgui_bundle import imgui

from ...control.edits import Edits
from ...control.notices import Notices
from ...control.sections import vector_sliders
from ...physics.rotation import AXIS_NAMES, Vec
from ...view.axes import round_up
from ...view.rect import Rect
from .painter import SMALL, Painter, cover, printable
from .throttle import RedrawThrottle

Actions = dict[str, tuple[str, Callable[[], object]]]
"""Actions map each button's label to its tooltip and the function that it calls."""

FIXED = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_saved_settings
_CLEAR = imgui.WindowFlags_.no_background.value
_DOCKED = (FIXED | imgui.WindowFlags_.no_bring_to_front_on_focus).value | _CLEAR
OVERLAID = imgui.WindowFlags_.no_inputs.value | _CLEAR
_SLIDER_STEPS = 200
_AS_TYPED = str.maketrans({",": ".", "−": "-", " ": None})


@contextmanager
def window(name: str, rect: Rect, flags: int = 0) -> Iterator[bool]:
    """Open a fixed window, and yield whether its contents need to be drawn in this frame."""
    imgui.set_next_window_pos(rect[:2])
    imgui.set_next_window_size((max(rect.width, 1), max(rect.height, 1)))
    shown, _ = imgui.begin(name, None, _DOCKED | int(flags))
    if shown and not int(flags) & _CLEAR:
        canvas = imgui.get_window_draw_list()
        canvas.push_clip_rect(rect[:2], rect[2:])
        cover(canvas, rect, imgui.get_color_u32(imgui.Col_.window_bg))
        canvas.pop_clip_rect()
    yield shown
    imgui.end()  # After an error, the guard closes whatever is left open.


def _escape_label(label: str) -> str:
    """Escape a label, since ImGui hides whatever follows ## in a label."""
    return printable(label).replace("##", "#\u200b#")


def _unless_escaped(text: str) -> str | None:
    """Return the text, or None if Esc was pressed. Esc would undo all the typing, and remotes send it."""
    return None if imgui.is_key_pressed(imgui.Key.escape) else text


def _short_number(value: float) -> str:
    """Format a number to fit a field of about seven characters."""
    text = f"{value + 0.0:.4g}" if abs(value) < 1e4 else f"{value:.5g}"  # Adding zero turns −0 into 0.
    if len(text) > 7:
        text = f"{value:.1e}".replace("e+", "e")
    return text.replace("e-0", "e-")


class Widgets:
    def __init__(self, painter: Painter, notices: Notices, edits: Edits) -> None:
        self.painter = painter
        self.throttle = RedrawThrottle()
        self.later = edits.add  # Panels queue their edits with this, and change nothing while they draw.
        self.warn = notices.warn
        self._typed: tuple[int, str] = (0, "")  # The id of the number field that is being edited, and its text.
        self._ranges: dict[str, float] = {}
        self._text_box_id = 0

    @property
    def typing(self) -> bool:
        """Return whether a text box of any kind has the keyboard."""
        return imgui.get_current_context().input_text_state.id_ == imgui.internal.get_active_id() != 0

    @property
    def writing(self) -> bool:
        """Return whether a text box of several lines has the keyboard."""
        return self._text_box_id == imgui.internal.get_active_id() != 0

    def text_box(self, label: str, text: str, lines: float, tip: str) -> str | None:
        """Draw a box of several lines. Return its text if that has just changed, and otherwise None."""
        self.words(label, "quiet")
        size = (-1, lines * imgui.get_text_line_height() + self.painter.px(12))
        changed, text = imgui.input_text_multiline(
            f"##{label} box", printable(text), size, imgui.InputTextFlags_.word_wrap
        )
        if imgui.is_item_active():
            self._text_box_id = imgui.internal.get_active_id()
        else:
            self.tip(tip)
        return _unless_escaped(text) if changed else None

    def line_box(self, label: str, text: str, hint: str, tip: str, width: float = -1) -> str | None:
        """Draw a box of one line. Return its text if that has just changed, and otherwise None."""
        imgui.set_next_item_width(width)
        changed, text = imgui.input_text_with_hint(f"##{label} box", printable(hint), printable(text))
        if not imgui.is_item_active():
            self.tip(tip)
        return _unless_escaped(text) if changed else None

    def tip(self, text: str) -> None:
        if imgui.begin_item_tooltip():
            self.words(text, wrap=self.painter.px(900))
            imgui.end_tooltip()

    def words(self, text: str, role: str = "text", wrap: float = 0.0) -> None:
        imgui.push_style_color(imgui.Col_.text, self.painter.color(role))
        imgui.push_text_wrap_pos(wrap)
        imgui.text_unformatted(printable(text))
        imgui.pop_text_wrap_pos()
        imgui.pop_style_color()

    def heading(self, text: str) -> None:
        imgui.dummy((0, self.painter.px(2)))
        imgui.push_font(self.painter.bold, 0.0)
        self.words(text, "quiet")
        imgui.pop_font()

    def removable(self, heading: str, noun: str) -> bool:
        """Draw a heading with a Remove button, and return whether the button was pressed."""
        self.label(heading, width=280, bold=True)
        return self.button(f"Remove##{noun}", f"Take the {noun} away.", width=-1)

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        """Keep the controls in this block distinct from others that have the same labels."""
        imgui.push_id(name)
        yield
        imgui.pop_id()

    def collapsing_header(self, label: str, tip: str, opened: bool = False) -> bool:
        """Draw the header of a collapsible section, and return whether the section is open."""
        is_open = imgui.collapsing_header(label, imgui.TreeNodeFlags_.default_open if opened else 0)
        self.tip(tip)
        return is_open

    def button(self, label: str, tip: str, width: float = 0.0, enabled: bool = True) -> bool:
        """Draw a button, and return whether it was pressed. A `width` of 0 fits the label, and −1 fills the row."""
        imgui.begin_disabled(not enabled)
        pressed = self._fitted_button(label, width) if width > 0 else imgui.button(label, (width, 0))
        imgui.end_disabled()
        self.tip(tip)
        return pressed

    def _fitted_button(self, label: str, width: float) -> bool:
        """Draw a button of this width, shrinking its text if that would be clipped."""
        size = (width, imgui.get_frame_height())
        needed = imgui.calc_text_size(label, hide_text_after_double_hash=True).x + self.painter.px(6)
        pixels = imgui.get_style().font_size_base
        imgui.push_font(None, max(int(pixels * width / needed), 1) if needed > width else 0.0)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 0))
        pressed = imgui.button(label, size)
        imgui.pop_style_var()
        imgui.pop_font()
        return pressed

    def buttons(self, tips: Mapping[str, str], across: int = 0) -> int | None:
        """Draw rows of equal buttons from their labels and tooltips. Return the index of the one pressed, if any."""
        across = across or len(tips)
        gap = self.painter.px(8)
        width = max((imgui.get_content_region_avail().x - gap * (across - 1)) / across, 1)
        pressed = None
        for index, (label, tip) in enumerate(tips.items()):
            if index % across:
                imgui.same_line()
            if self.button(label, tip, width):
                pressed = index
        return pressed

    def actions(self, actions: Actions, across: int = 0) -> None:
        """Draw rows of buttons, and queue the function of the button that is pressed."""
        if (index := self.buttons({label: tip for label, (tip, _) in actions.items()}, across)) is not None:
            self.later(list(actions.values())[index][1])

    def checkbox(self, label: str, value: bool, tip: str, enabled: bool = True) -> bool:
        """Draw a checkbox, and return whether it was clicked."""
        imgui.begin_disabled(not enabled)
        clicked, _ = imgui.checkbox(label, value)
        imgui.end_disabled()
        self.tip(tip)
        return clicked

    def second_column(self) -> None:
        imgui.same_line(imgui.get_window_width() / 2)

    def label(self, text: str, role: str = "quiet", width: float = 120, bold: bool = False) -> None:
        imgui.align_text_to_frame_padding()
        imgui.push_font(self.painter.bold if bold else self.painter.regular, 0.0)
        self.words(text, role, wrap=-1)
        imgui.pop_font()
        imgui.same_line(imgui.get_cursor_start_pos().x + self.painter.px(width))

    def begin_choice(self, name: str, shown: str, tip: str, width: float = -1) -> bool:
        """Begin a drop-down list, and return whether it is open. If so, add items and call `imgui.end_combo`."""
        imgui.set_next_item_width(width)
        imgui.set_next_window_size_constraints((0, 0), (imgui.FLT_MAX, 0.85 * imgui.get_io().display_size.y))
        is_open = imgui.begin_combo(f"##{name}", _escape_label(shown))
        if not is_open:
            self.tip(tip)
        return is_open

    def choice(
        self, name: str, current: str, options: Mapping[str, tuple[str, str]], tip: str, width: float = -1
    ) -> str | None:
        """Draw a drop-down list of options, each with a label and a tooltip. Return the key just picked, if any."""
        picked = None
        if self.begin_choice(name, options[current][0] if current in options else current, tip, width):
            for key, (label, description) in options.items():
                if imgui.selectable(_escape_label(label), key == current)[0]:
                    picked = key
                self.tip(description)
            imgui.end_combo()
        return picked

    def slider_limit(self, name: str, size: float, least: float = 0.0) -> float:
        """Return a slider limit that suits a value of this size. The limit stays fixed during a drag."""
        if name not in self._ranges or not imgui.is_any_item_active():
            self._ranges[name] = round_up(max(1.25 * size, least))
        return self._ranges[name]

    def number(
        self,
        label: str,
        value: float,
        span: tuple[float, float],
        tip: str,
        role: str = "quiet",
        log: bool = False,
        indent: float = 120,
    ) -> float | None:
        """Draw a slider beside a field for an exact value. Return the new value if it has just changed.

        `span` is the slider's range, which a typed value may exceed. `indent` is the room for the label.
        """
        field_width = self.painter.px(104)
        low, high = span
        self.label(label, role, indent)
        # The slider runs from 0 to 1, since it holds only single precision.
        start, end = (log10(low), log10(high)) if log else span
        position = log10(max(value, low)) if log else value
        fraction = (position - start) / (end - start)
        # A negative width is measured from the right edge.
        imgui.set_next_item_width(-field_width - self.painter.px(8))
        for part in (imgui.Col_.slider_grab, imgui.Col_.slider_grab_active):
            imgui.push_style_color(part, self.painter.color(role))
        clamped = min(max(fraction, 0), 1)
        moved, dragged_to = imgui.slider_float(f"##{label}", clamped, 0, 1, "", imgui.SliderFlags_.no_input)
        imgui.pop_style_color(2)
        self.tip(tip)
        imgui.same_line()
        typed = self.field(label, value, tip)
        if not moved:
            return typed
        snapped = start + round(dragged_to * _SLIDER_STEPS) / _SLIDER_STEPS * (end - start)
        rounded = float(f"{10**snapped if log else snapped:.3g}")  # This keeps three figures.
        chosen = min(max(rounded, low), high)
        return chosen if chosen != value else None

    def field(self, label: str, value: float, tip: str, width: float = -1) -> float | None:
        """Draw a box for a number. Return the number when the user has finished typing it, and otherwise None."""
        imgui.set_next_item_width(width)
        shown = _short_number(value)
        edited, text = imgui.input_text(f"##{label} value", shown, imgui.InputTextFlags_.auto_select_all)
        # The box is handed the old value in every frame, so what is typed is kept here until the typing ends.
        if edited:
            self._typed = (imgui.get_item_id(), text)
        finished = imgui.is_item_deactivated() and self._typed[0] == imgui.get_item_id()
        self.tip(tip)
        if not finished:
            return None
        text = self._typed[1]
        self._typed = (0, "")
        try:
            number = float(text.translate(_AS_TYPED))
        except ValueError:
            number = float("nan")
        if not isfinite(number):
            self.warn(f"{label}: “{text[:30]}” is not a number. Type one such as 0.05 or 1e-6.")
        return number if isfinite(number) and text != shown else None

    def vector(self, symbol: str, value: Vec, reach: tuple[float, float], tip: str, in_body: bool = True) -> Vec | None:
        return vector_sliders(self, symbol, value, reach, tip, in_body)

    def matrix(self, symbol: str, rows: list[list[float]], tip: str) -> tuple[int, int, float] | None:
        """Draw a 3×3 grid of fields. Return the row, column and number just typed. `tip` has a {} for the entry."""
        typed = None
        gap = self.painter.px(8)
        for row, row_name in enumerate(AXIS_NAMES):
            self.label(row_name, role=row_name, width=44)
            width = max((imgui.get_content_region_avail().x - 2 * gap) / 3, 1)
            for column, name in enumerate(f"{symbol}{row_name}{other}" for other in AXIS_NAMES):
                if column:
                    imgui.same_line()
                if (value := self.field(name, rows[row][column], tip.format(name), width)) is not None:
                    typed = (row, column, value)
        return typed

    def row(self, label: str, cells: list[str], role: str = "text", cell_width: float = 84) -> None:
        """Draw a label, followed by numbers in columns of fixed width."""
        painter = self.painter
        x, y = imgui.get_cursor_screen_pos()
        width = imgui.get_content_region_avail().x
        pixels = painter.px(SMALL)
        canvas = imgui.get_window_draw_list()
        imgui.dummy((max(width, 1), pixels - painter.px(2)))
        if imgui.is_item_visible():
            painter.write(canvas, x, y, label, pixels, "quiet" if role == "text" else role)
            for place, cell in enumerate(reversed(cells)):
                painter.write(canvas, x + width - place * painter.px(cell_width), y, cell, pixels, align=1)
