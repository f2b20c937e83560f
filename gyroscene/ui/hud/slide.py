"""A slide's own parts: its title, text, picture, equations and caption."""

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
_ALL_REVEALED = 10**6  # more steps than any slide has


class SlideView:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self.sheet = EquationSheet(painter)
        self._index = -1  # of the slide that was drawn last
        self._shown = 0.0  # how many of that slide's blocks have faded in

    def panel(
        self,
        canvas: imgui.ImDrawList,
        layout: Layout,
        presenter: Presenter,
        lanes: tuple[LaneSample, list[LaneSample]],
        seconds: float,
    ) -> None:
        """Draw the slide's words, picture and equations. `lanes` holds the selected lane and all the shown ones."""
        slide = presenter.slide
        rect = layout.panel._replace(bottom=layout.caption.top)
        page = slide.words.page
        revealed = presenter.revealed if slide.reveal else _ALL_REVEALED
        if slide.reveal and presenter.index == self._index:
            self._shown = min(self._shown + seconds / _FADE_SECONDS, revealed)
        else:
            self._shown = revealed
        self._index = presenter.index
        cover(canvas, layout.panel, self._painter.color("panel" if slide.stage else "stage"))
        rest = rect.inset(self._painter.px(40))._replace(top=rect.top + self._painter.px(20), bottom=rect.bottom)
        if page.title or page.blocks or page.aspect:
            rest = (self._words if words.available() else self._plain_words)(canvas, rect, slide)
        if slide.equations:
            self.sheet.large(canvas, rest, slide.equations, *lanes, revealed - len(page.blocks), headed=not page.title)

    def _words(self, canvas: imgui.ImDrawList, rect: Rect, slide: Slide) -> Rect:
        """Draw the typeset title, text and picture, and return the room that is left for equations."""
        painter = self._painter
        found = lay_out_page(slide.words.page, rect.width, rect.height, painter.unit)

        def placed(left: float, top: float, right: float, bottom: float) -> Rect:
            return Rect(rect.left + left, rect.top + top, rect.left + right, rect.top + bottom)

        canvas.push_clip_rect(rect[:2], rect[2:])
        if title := found.title:
            painter.paragraph(canvas, rect.left + title.x, rect.top + title.y, title.paragraph)
        for step, (x, y, paragraph) in enumerate(found.blocks):
            painter.paragraph(
                canvas, rect.left + x, rect.top + y, paragraph, "text", min(max(self._shown - step, 0), 1)
            )
        if found.picture:
            self._picture(canvas, placed(*found.picture), slide)
        canvas.pop_clip_rect()
        return placed(*found.rest)

    def _picture(self, canvas: imgui.ImDrawList, room: Rect, slide: Slide) -> None:
        if image := slide.words.picture:
            rect = room.fitted(image.aspect)
            size = (int(rect.width), int(rect.height))
            self._painter.pictures.sprite((image.data, size), lambda: image.pixels(*size)).draw(canvas, rect)

    def _plain_words(self, canvas: imgui.ImDrawList, rect: Rect, slide: Slide) -> Rect:
        """Draw the words as they were typed, for when the typesetting libraries are missing."""
        painter = self._painter
        page = slide.words.page
        room = rect.inset(self._painter.px(56))
        lines = [(page.title, 68, painter.bold)] if page.title else []
        lines += [(line, 40, painter.regular) for step, line in enumerate(page.typed_lines) if step < self._shown]
        for text, size, font in lines:
            tall = painter.write(canvas, *room[:2], text, painter.px(size), font=font, wrap=max(room.width, 1))[1]
            room = room._replace(top=room.top + tall + painter.px(20))
        self._picture(canvas, room, slide)
        return room

    def title(self, canvas: imgui.ImDrawList, rect: Rect, page: Page) -> None:
        self._band(canvas, rect, page.title, "bold")

    def caption(self, canvas: imgui.ImDrawList, rect: Rect, presenter: Presenter, held: bool) -> None:
        painter = self._painter
        self._band(canvas, rect, presenter.slide.words.caption, "")
        done = (presenter.index + 1) / len(presenter.talk.slides)
        painter.fill(
            canvas, rect._replace(top=rect.bottom - painter.px(5), right=rect.left + done * rect.width), "accent"
        )
        if held:
            x, y = rect.right - painter.px(36), (rect.top + rect.bottom - painter.px(LABEL)) / 2
            painter.write(canvas, x, y, "\uf04c", painter.px(LABEL), "quiet", align=1)

    def _band(self, canvas: imgui.ImDrawList, rect: Rect, text: str, style: str) -> None:
        painter = self._painter
        middle = (rect.left + rect.right) / 2
        canvas.push_clip_rect(rect[:2], rect[2:])
        if words.available() and (style or has_maths(text) or not is_simple(text)):
            paragraph = banner(text, rect.width, rect.height, painter.unit, style)[0]
            top = rect.top + max(rect.height - paragraph.height, 0) / 2
            painter.paragraph(canvas, middle - paragraph.width / 2, top, paragraph)
        else:
            for pixels in map(painter.px, (TITLE, 46, 40, LABEL, 28, SMALL)):
                lines = balanced_lines(painter, text[:1000], pixels, max(rect.width - painter.px(200), 1))
                if 1.1 * pixels * len(lines) <= rect.height - painter.px(16):
                    break
            top = rect.top + max(rect.height - 1.1 * pixels * len(lines), 0) / 2
            for row, line in enumerate(lines):
                line = painter.shortened(line, pixels, rect.width)
                painter.write(canvas, middle, top + 1.1 * pixels * row, line, pixels, align=0.5)
        canvas.pop_clip_rect()
