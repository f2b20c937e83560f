"""Finds problems with a slide's title, text and caption before the talk starts."""

from collections.abc import Iterator
from typing import NamedTuple

from ..formats.syntax import is_a_language
from . import available
from .delimiters import formulas_in
from .fonts import undrawable
from .formula import formula_of
from .markup import Listing, Prose, converted, has_maths, is_simple, tidied, unsupported_in
from .page import BACK_ROW_SIZE, CAPTION_HEIGHT, MOST_CHARACTERS, READABLE, Page, banner, size_that_fits

NO_EXTRA = 'it is shown as plain text, without the "talks" extra. In the gyroscene folder, run: pip install ".[talks]"'
_MOST_CHECKED = 20_000  # The most characters of a text that are looked up in the fonts.
_MOST_LISTED = 6  # The most missing characters that a message names.
_SURELY_FITS = 200  # A plain caption of up to this many characters always fits.


class WordsProblem(NamedTuple):
    """A problem with a slide's words. A `fatal` problem stops the talk from starting.

    Nothing that an earlier release accepted is fatal.
    """

    key: str
    message: str
    fatal: bool = False


def missing_glyphs(key: str, text: str) -> Iterator[WordsProblem]:
    """Yield a problem if the text has characters that cannot be drawn on this computer."""
    text = tidied(text[:_MOST_CHECKED])
    if is_simple(text):
        return
    if not available():
        yield WordsProblem(key, NO_EXTRA)
    elif missing := undrawable(text):
        listed = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing[:_MOST_LISTED])
        yield WordsProblem(
            key, f"no font on this computer has {listed}. Install one that has, such as Noto, or reword it."
        )


def _check_formulas(key: str, text: str) -> Iterator[WordsProblem]:
    """Yield the problems with a text's formulas. An error is fatal only where earlier releases also refused it.

    `key` is the slide's key that holds the text: "title", "text" or "caption".
    """
    shown = converted(text[:MOST_CHARACTERS]).markdown if key == "text" else tidied(text[:MOST_CHARACTERS])
    for found in formulas_in(shown):
        inline = not found.display
        formula = formula_of(found.latex, inline)
        if isinstance(formula, str):  # A string says why the formula could not be typeset.
            was_always_checked = found.between_dollars and (key == "text" or (key == "title" and not found.display))
            yield WordsProblem(key, f"{formula}.", fatal=was_always_checked)
        else:
            yield from (WordsProblem(key, f"{warning}.") for warning in formula.doubts)


def _check_plain_line(key: str, line: str) -> Iterator[WordsProblem]:
    from .latex_prose import commands_in  # It is imported late, to keep the start quick.

    for command in commands_in(tidied(line[:MOST_CHARACTERS])):
        advice = "Put $ signs round it if it is maths, or remove it"
        yield WordsProblem(key, f"{command} is shown as typed, because a {key} is plain text and formulas. {advice}.")


def check_caption(caption: str) -> Iterator[WordsProblem]:
    """Yield the problems with a slide's caption."""
    yield from missing_glyphs("caption", caption)
    yield from _check_plain_line("caption", caption)
    if not available():
        if has_maths(caption):
            yield WordsProblem("caption", NO_EXTRA)
    elif has_maths(caption) or len(caption) > _SURELY_FITS or caption.count("\n") > 2:
        yield from _check_formulas("caption", caption)
        _, fits = banner(caption, 1920, CAPTION_HEIGHT, unit=1.0, style="")
        if not fits:
            yield WordsProblem(
                "caption", "it does not fit, and is cut short. Move some of it to the text or the notes."
            )


def check_page(page: Page) -> Iterator[WordsProblem]:
    """Yield the problems with a slide's title and text."""
    yield from missing_glyphs("title", page.title)
    yield from missing_glyphs("text", page.text)
    if not (page.title or page.text):
        return
    if not available():
        yield WordsProblem("text", NO_EXTRA)
        return
    yield from _check_plain_line("title", page.title)
    yield from _check_formulas("title", page.title)
    yield from _check_formulas("text", page.text)
    yield from (WordsProblem("text", f"{sentence}.") for sentence in unsupported_in(page.text[:MOST_CHARACTERS]))
    for block in page.blocks:
        if isinstance(block, Listing) and block.language and not is_a_language(block.language):
            yield WordsProblem("text", f"{block.language} is no language that we know, so its code has no colours.")
    is_too_long = len(page.title + page.text) > MOST_CHARACTERS
    size = 0 if is_too_long else size_that_fits(page)  # Zero means that the page fits at no size.
    if size < BACK_ROW_SIZE:
        advice = "Shorten it, split the slide"
        if not page.alone:
            advice += ", or give it the whole screen with stage = false"
        message = f"it cannot fit at a size that the back row can read. {advice}."
        # If the size is still readable, the problem is fatal only for a plain page. Any other page may have fitted in
        # an earlier release, and must still open.
        yield WordsProblem("text" if page.text else "title", message, fatal=size < READABLE or _is_plain(page))


def _is_plain(page: Page) -> bool:
    """Return whether a page holds only plain paragraphs and bullets.

    Earlier releases gave any other content a different amount of room, so such content may fit less well.
    """
    prose = all(isinstance(block, Prose) and not block.marker.endswith(".") for block in page.blocks)
    is_markdown = converted(page.text[:MOST_CHARACTERS]).markdown == tidied(page.text[:MOST_CHARACTERS].expandtabs(4))
    return prose and is_markdown and not has_maths(page.title + page.text)
