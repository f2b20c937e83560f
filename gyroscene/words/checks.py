"""What would go wrong with a speaker's words, found before the talk starts."""

from collections.abc import Iterable, Iterator

from . import available
from .fonts import undrawable
from .formula import formula_of
from .markup import Block, has_maths, is_simple, line_of, tidied
from .page import CAPTION_HEIGHT, banner

NO_EXTRA = 'it is shown as plain text, without the "talks" extra. In the gyroscene folder, run: pip install ".[talks]"'
_SURELY_FITS = 200


def broken_formulas(blocks: Iterable[Block]) -> Iterator[str]:
    for text, style in (span for block in blocks for span in block.spans if available()):
        if style in ("maths", "display") and isinstance(problem := formula_of(text, style == "maths"), str):
            yield f"{problem}."


def missing_glyphs(text: str) -> Iterator[str]:
    if is_simple(text := tidied(text[:20_000])):
        return
    if not available():
        yield NO_EXTRA
    elif missing := undrawable(text):
        listed = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing[:6])
        yield f"no font on this computer has {listed}. Install one that has, such as Noto, or reword it."


def doubts_about_caption(caption: str) -> Iterator[str]:
    yield from missing_glyphs(caption)
    if not available():
        yield from [NO_EXTRA] * has_maths(caption)
    elif has_maths(caption) or len(caption) > _SURELY_FITS or caption.count("\n") > 2:
        yield from broken_formulas([line_of(caption[:1000])])
        if not banner(caption, 1920, CAPTION_HEIGHT, 1.0, "")[1]:
            yield "it does not fit, and is cut short. Move some of it to the text or the notes."
