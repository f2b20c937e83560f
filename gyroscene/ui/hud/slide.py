"""Draws a slide's own parts: the title, text, picture, equations and caption."""

from imgui_bundle import imgui

from ... import words
from ...control.presenter import Presenter
from ...explain.sample import LaneSample
from ...scene.talk import Slide
from ...view.rect import Rect
from ...words.markup import has_maths, is_simple
from ...words.page import Page, banner, lay_out_page
from ..kit.equation_sheet import EquationSheet
from ..kit.layout import Layout
from ..kit.painter import LABEL, SMALL, TITLE, Painter, cover
from .cards import balanced_lines

_FADE_SECONDS = 0.25
_LEADING = 1.1  # The distance between lines, as a multiple of the text's size.
_ALL_REVEALED = 10**6  # This is more steps than any slide has.


class SlideView:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self.sheet = EquationSheet(painter)
        self._index = -1  # The index of the slide that was drawn last.
        self._shown = 0.0  # The number of that slide's blocks that have faded in.

    def draw_panel(
        self,
        canvas: imgui.ImDrawList,
        layout: Layout,
        presenter: Presenter,
        selected: LaneSample,
        visible: list[LaneSample],
        seconds: float,
    ) -> None:
        """Draw the slide's words, picture and equations. The equations take their numbers from the lanes."""
        slide = presenter.slide
        rect = layout.panel._replace(bottom=layout.caption.top)
        page = slide.words.page
        revealed = presenter.revealed if slide.reveal else _ALL_REVEALED
        # `_shown` creeps up to the number of blocks revealed, so that each fades in. On a new slide it jumps.
        if slide.reveal and presenter.index == self._index:
            self._shown = min(self._shown + seconds / _FADE_SECONDS, revealed)
        else:
            self._shown = revealed
        self._index = presenter.index
        cover(canvas, layout.panel, self._painter.color("panel" if slide.stage else "stage"))
        rest = rect.inset(self._painter.px(40))._replace(top=rect.top + self._painter.px(20), bottom=rect.bottom)
        if page.title or page.blocks or page.aspect:
            draw_words = self._draw_typeset_words if words.available() else self._draw_plain_words
            rest = draw_words(canvas, rect, slide)
        if slide.equations:
            # The equations are revealed after the page's own blocks.
            equation_steps = revealed - len(page.blocks)
            self.sheet.draw_fitted(
                canvas, rest, slide.equations, selected, visible, equation_steps, headed=not page.title
            )

    def _draw_typeset_words(self, canvas: imgui.ImDrawList, rect: Rect, slide: Slide) -> Rect:
        """Draw the typeset title, text and picture, and return the room that is left for equations."""
        painter = self._painter
        laid_out = lay_out_page(slide.words.page, rect.width, rect.height, painter.unit)

        def placed(left: float, top: float, right: float, bottom: float) -> Rect:
            return Rect(rect.left + left, rect.top + top, rect.left + right, rect.top + bottom)

        canvas.push_clip_rect(rect[:2], rect[2:])
        if title := laid_out.title:
            painter.paragraph(canvas, rect.left + title.x, rect.top + title.y, title.paragraph)
        for step, (x, y, paragraph) in enumerate(laid_out.blocks):
            opacity = min(max(self._shown - step, 0), 1)
            painter.paragraph(canvas, rect.left + x, rect.top + y, paragraph, "text", opacity)
        if laid_out.picture:
            self._draw_picture(canvas, placed(*laid_out.picture), slide)
        canvas.pop_clip_rect()
        return placed(*laid_out.rest)

    def _draw_picture(self, canvas: imgui.ImDrawList, room: Rect, slide: Slide) -> None:
        if image := slide.words.picture:
            rect = room.fitted(image.aspect)
            size = (int(rect.width), int(rect.height))
            self._painter.pictures.sprite((image.data, size), lambda: image.pixels(*size)).draw(canvas, rect)

    def _draw_plain_words(self, canvas: imgui.ImDrawList, rect: Rect, slide: Slide) -> Rect:
        """Draw the words as they were typed, for when the typesetting libraries are missing."""
        painter = self._painter
        page = slide.words.page
        room = rect.inset(self._painter.px(56))
        lines = [(page.title, 68, painter.bold)] if page.title else []
        lines += [(line, 40, painter.regular) for step, line in enumerate(page.typed_lines) if step < self._shown]
        for text, size, font in lines:
            height = painter.write(canvas, *room[:2], text, painter.px(size), font=font, wrap=max(room.width, 1))[1]
            room = room._replace(top=room.top + height + painter.px(20))
        self._draw_picture(canvas, room, slide)
        return room

    def draw_title(self, canvas: imgui.ImDrawList, rect: Rect, page: Page) -> None:
        self._draw_band(canvas, rect, page.title, "bold")

    def draw_caption(self, canvas: imgui.ImDrawList, rect: Rect, presenter: Presenter, paused: bool) -> None:
        painter = self._painter
        self._draw_band(canvas, rect, presenter.slide.words.caption, "")
        done = (presenter.index + 1) / len(presenter.talk.slides)
        progress_bar = rect._replace(top=rect.bottom - painter.px(5), right=rect.left + done * rect.width)
        painter.fill(canvas, progress_bar, "accent")
        if paused:
            x = rect.right - painter.px(36)
            y = (rect.top + rect.bottom - painter.px(LABEL)) / 2
            painter.write(canvas, x, y, "\uf04c", painter.px(LABEL), "quiet", align=1)

    def _draw_band(self, canvas: imgui.ImDrawList, rect: Rect, text: str, style: str) -> None:
        """Draw a title or a caption in the middle of its band, at the largest size that fits.

        `style` is "bold" for a title, and empty for a caption. A simple caption does not need the typesetter.
        """
        painter = self._painter
        middle = (rect.left + rect.right) / 2
        canvas.push_clip_rect(rect[:2], rect[2:])
        if words.available() and (style or has_maths(text) or not is_simple(text)):
            paragraph, _ = banner(text, rect.width, rect.height, painter.unit, style)
            top = rect.top + max(rect.height - paragraph.height, 0) / 2
            painter.paragraph(canvas, middle - paragraph.width / 2, top, paragraph)
        else:
            for pixels in map(painter.px, (TITLE, 46, 40, LABEL, 28, SMALL)):
                lines = balanced_lines(painter, text[:1000], pixels, max(rect.width - painter.px(200), 1))
                if _LEADING * pixels * len(lines) <= rect.height - painter.px(16):
                    break
            top = rect.top + max(rect.height - _LEADING * pixels * len(lines), 0) / 2
            for row, line in enumerate(lines):
                line = painter.shortened(line, pixels, rect.width)
                painter.write(canvas, middle, top + _LEADING * pixels * row, line, pixels, align=0.5)
        canvas.pop_clip_rect()
