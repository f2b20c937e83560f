"""Draws the cards that lie over the stage: the hint, notes, notices, the help card and the pointer's halo."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from textwrap import wrap
from time import monotonic

from imgui_bundle import imgui

from ...control.actions import ACTIONS
from ...control.presenter import Presenter
from ...control.workspace import Workspace
from ...scene.setup import LaneSetup
from ...view.rect import Rect
from ..kit.events import on_a_mac
from ..kit.painter import Painter

_HELP_COLUMNS = (("Time", "Physics", "Editor"), ("Camera",), ("Window", "Talk"))
_KEY_WIDTHS = (130, 170, 215)  # The room for the keys in each of those columns, in pixels at 1080 lines.
_SILENT_WAIT = 0.5  # A wait of fewer seconds than this needs no notice.
_HELP_WIDTH = 1660  # The help card shrinks in a window that is smaller than this, in pixels at 1080 lines.
_HELP_HEIGHT = 980
_HEADING_ROWS = 1.5  # The rows that a group of keys takes for its heading and for the gap after it.


def balanced_lines(painter: Painter, text: str, pixels: int, room: float) -> list[str]:
    """Wrap text into as few lines as fit, of about equal length."""
    lines = []
    for paragraph in text.splitlines():
        count = ceil(painter.measure(paragraph, pixels)[0] / room)
        # The 8 spare characters leave room for breaking at whole words.
        lines += wrap(paragraph, len(paragraph) // count + 8) if count > 1 else [paragraph]
    return lines


def hint(painter: Painter, canvas: imgui.ImDrawList, rect: Rect, text: str) -> None:
    """Draw the hint that says what to watch, on one line if it fits and otherwise on two."""
    text = " ".join(text[:400].split())
    room = max(rect.width - painter.px(32), 1)
    pixels = painter.size_to_fit(text, 30, room)
    first, *rest = balanced_lines(painter, text, pixels, room + 1) or [""]
    lines = [first, " ".join(rest)] if rest else [first]
    for row, line in enumerate(lines):
        middle = (rect.left + rect.right) / 2
        top = rect.top + (rect.height - len(lines) * pixels) / 2 + row * pixels
        painter.write(canvas, middle, top, painter.shortened(line, pixels, room), pixels, align=0.5)


def draw_speaker_notes(painter: Painter, canvas: imgui.ImDrawList, stage: Rect, presenter: Presenter) -> None:
    minutes, seconds = divmod(int(presenter.elapsed), 60)
    heading = f"Slide {presenter.index + 1} of {len(presenter.talk.slides)}   ·   {minutes}:{seconds:02}"
    text = f"{heading}\n{presenter.slide.words.notes[:1500]}".strip()
    middle = (stage.left + stage.right) / 2
    room = min(stage.width, painter.px(1300))
    painter.write_on_a_card(canvas, middle, stage.bottom - painter.px(16), text, 30, room, "accent", up=True)


def _code_names(lanes: Iterable[LaneSetup]) -> str:
    models = [lane.spec.model for lane in lanes if lane.spec.model.code or lane.spec.model.live]
    return ", ".join(dict.fromkeys(model.code.path.name if model.code else model.title for model in models))


def _status_messages(workspace: Workspace) -> list[str]:
    """Return a line for each thing that the speaker is waiting for, or is part of the way through typing."""
    lines = []
    if (job := workspace.files.loader.job) and not job.quiet:
        lines.append(f"{job.label}… {monotonic() - job.started:.0f} s")
    if workspace.slide_number_entry.typed:
        lines.append(f"Slide {workspace.slide_number_entry.typed}: press Enter")
    if workspace.showing_a_slide and not workspace.screen.presenter_open:
        return lines  # The audience need not see the other messages.
    clock = workspace.player.clock
    trial = workspace.files.loader.trial
    if trial and monotonic() - trial.started > _SILENT_WAIT:
        lines.append(f"Starting {_code_names(trial.lanes)}… {monotonic() - trial.started:.0f} s")
    elif workspace.stage_is_visible and clock.waited > _SILENT_WAIT and workspace.player.scene.setup.workers:
        lines.append(f"Waiting for {_code_names(workspace.player.scene.lanes)}… {clock.waited:.0f} s")
    elif workspace.lagging:
        percent = round(clock.speed_reached * 20) * 5  # It is rounded to the nearest 5%.
        lines.append(f"The computer cannot keep up, so time runs at {percent or 'under 5'}%.")
    return lines


def notices(painter: Painter, canvas: imgui.ImDrawList, stage: Rect, workspace: Workspace) -> None:
    """Draw a card for each notice and status message, stacked down from near the top of the stage."""
    lines = [(notice.text[:600], "torque" if notice.is_problem else "accent") for notice in workspace.notices.shown]
    lines += [(text, "accent") for text in _status_messages(workspace)]
    y = stage.top + min(painter.px(130), stage.height / 6)
    middle = (stage.left + stage.right) / 2
    room = min(stage.width, painter.px(1200))
    for text, edge in lines:
        y += painter.write_on_a_card(canvas, middle, y, text, 28, room, edge) + painter.px(10)


def draw_help_card(painter: Painter, canvas: imgui.ImDrawList, window: Rect) -> None:
    """Dim the window, and draw a card in its middle that lists every action with its keys."""
    groups = {group: list(actions) for group, actions in groupby(ACTIONS.values(), key=lambda action: action.group)}
    unit = min(painter.unit, window.width / _HELP_WIDTH, window.height / _HELP_HEIGHT)
    pixels = max(round(27 * unit), 1)
    line_height = 37 * unit
    column_width = 510 * unit
    rows = max(sum(len(groups[group]) + _HEADING_ROWS for group in names) for names in _HELP_COLUMNS)
    left = (window.width - 3 * column_width) / 2
    top = (window.height - rows * line_height) / 2
    painter.fill(canvas, window, "stage", opacity=0.75)
    card = Rect(
        left - line_height, top - line_height, window.width - left + line_height, window.height - top + line_height / 2
    )
    painter.fill(canvas, card, "panel", opacity=1, rounding=16)
    for index, names in enumerate(_HELP_COLUMNS):
        x = left + index * column_width
        y = top
        for group in names:
            painter.write(canvas, x, y, group, pixels, "quiet", painter.bold)
            for action in groups[group]:
                y += line_height
                painter.write(canvas, x, y, ", ".join(action.keys_shown(on_a_mac())), pixels, font=painter.bold)
                painter.write(canvas, x + _KEY_WIDTHS[index] * unit, y, action.label, pixels)
            y += _HEADING_ROWS * line_height


def halo(painter: Painter, canvas: imgui.ImDrawList) -> None:
    """Draw a ring round the pointer, so that an audience can find it."""
    if imgui.is_mouse_pos_valid():
        canvas.add_circle_filled(imgui.get_mouse_pos(), painter.px(52), painter.color("text", 0.14), 48)
        canvas.add_circle(imgui.get_mouse_pos(), painter.px(52), painter.color("text", 0.9), 48, painter.px(5))
