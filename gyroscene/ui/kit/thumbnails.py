"""Draws small pictures of slides, singly or in a grid to jump from."""

from math import ceil, sqrt
from pathlib import Path

from imgui_bundle import imgui

from ...control.navigation import jump
from ...control.workspace import Workspace
from ...formats.image import Picture
from ...view.rect import Rect
from .painter import SMALL, Painter
from .widgets import FIXED, Widgets


def thumbnail(painter: Painter, canvas: imgui.ImDrawList, workspace: Workspace, index: int, rect: Rect) -> None:
    """Draw a slide's thumbnail, or its heading until the thumbnail has been rendered."""
    assert workspace.presenter
    size = (round(rect.width), round(rect.height))
    pad = painter.px(10)
    if jpeg := workspace.services.thumbnail(index):
        picture = painter.pictures.sprite((jpeg, size), lambda: Picture(Path(), jpeg, 0).pixels(*size))
        left = round(rect.left)
        top = round(rect.top)
        picture.draw(canvas, Rect(left, top, left + picture.width, top + picture.height))
        return
    painter.fill(canvas, rect, "control")
    pixels = painter.px(SMALL)
    room = max(rect.width - 2 * pad, 1)
    heading = painter.shortened(workspace.presenter.talk.slides[index].words.heading, pixels, 1.6 * room)
    painter.write(canvas, rect.left + pad, rect.top + pad, heading, pixels, "quiet", wrap=room)


def slide_button(ui: Widgets, workspace: Workspace, index: int, width: float) -> bool:
    """Draw a numbered thumbnail, and return whether it was clicked."""
    assert workspace.presenter
    painter = ui.painter
    canvas = imgui.get_window_draw_list()
    x, y = imgui.get_cursor_screen_pos()
    rect = Rect(x, y, x + max(width, 1), y + max(width * 9 / 16, 1))
    clicked = imgui.invisible_button(f"slide {index + 1}", (rect.width, rect.height))
    if imgui.is_item_visible():
        thumbnail(painter, canvas, workspace, index, rect)
        current = index == workspace.presenter.index
        broken = workspace.presenter.talk.slides[index].words.problems
        if broken:
            edge = "torque"
        elif current:
            edge = "text"
        else:
            edge = "quiet" if imgui.is_item_hovered() else "hover"
        canvas.add_rect(rect[:2], rect[2:], painter.color(edge), rounding=0, thickness=painter.px(4 if current else 2))
        pixels = painter.px(SMALL)
        number = str(index + 1)
        number_width, _ = painter.measure(number, pixels)
        badge = Rect(x, rect.bottom - 1.2 * pixels, x + number_width + 0.7 * pixels, rect.bottom)
        painter.fill(canvas, badge, "accent")
        painter.write(canvas, x + 0.35 * pixels, badge.top + 0.1 * pixels, number, pixels)
    return clicked


def grid(ui: Widgets, workspace: Workspace, window: Rect) -> None:
    """Fill the window with every slide's thumbnail, and jump to the slide that is clicked."""
    assert workspace.presenter
    count = len(workspace.presenter.talk.slides)
    imgui.set_next_window_pos(window[:2])
    imgui.set_next_window_size((window.width, window.height))
    imgui.set_next_window_focus()
    imgui.begin("grid", None, FIXED & ~imgui.WindowFlags_.no_scrollbar)
    columns = min(max(ceil(sqrt(count * 0.68 * window.width / window.height)), 3), 7)
    gap = ui.painter.px(14)
    width = (imgui.get_content_region_avail().x - gap * (columns - 1)) / columns
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (gap, gap))
    for index in range(count):
        if index % columns:
            imgui.same_line()
        if slide_button(ui, workspace, index, width):
            ui.later(jump, workspace, index)
    imgui.pop_style_var()
    imgui.end()
