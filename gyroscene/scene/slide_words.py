"""A slide's words and picture, checked before the talk starts."""

from typing import NamedTuple

from .. import words
from ..formats.errors import InputError
from ..formats.files import user_path
from ..formats.image import Picture, load_picture
from ..formats.table import Table
from ..words import checks
from ..words.markup import line_of
from ..words.page import LONGEST, Page, fits_legibly
from .scene import Scene


class SlideWords(NamedTuple):
    page: Page
    picture: Picture | None
    caption: str
    notes: str
    problems: tuple[str, ...]  # Only the editor opens a talk that has any.
    warnings: tuple[str, ...]

    @property
    def heading(self) -> str:
        """Its first words, to know it by."""
        return " ".join((self.page.title or self.caption or self.page.text)[:200].split())


def read_words(row: Table, scene: Scene, has_equations: bool) -> SlideWords:
    """What a talk of 1.0.0 could hold is at worst a warning."""
    title, text, caption, notes = (row.text(key, "") for key in ("title", "text", "caption", "notes"))
    picture, problems = None, list[tuple[str, str]]()
    try:
        picture = load_picture(user_path(image, row.folder)) if (image := row.text("image", "")) else None
    except InputError as error:
        problems.append(("image", str(error).removeprefix(f"{row.where('image')}: ")))
    aspect, alone = picture.aspect if picture else 0.0, not row.flag("stage", True)
    page = Page(title, text, aspect, alone, has_equations, bool(caption))
    warnings = [("caption", doubt) for doubt in checks.doubts_about_caption(caption)]
    headings = "".join(lane.spec.title for lane in scene.lanes)
    for key, written in (("title", title), ("text", text), ("notes", notes), ("lane titles", headings)):
        warnings += [(key, doubt) for doubt in checks.missing_glyphs(written)]
    if (title or text) and not words.available():
        warnings.append(("text", checks.NO_EXTRA))
    elif title or text:
        problems += [("title", problem) for problem in checks.broken_formulas([line_of(title[:LONGEST])])]
        problems += [("text", problem) for problem in checks.broken_formulas(page.blocks)]
        if len(title + text) > LONGEST or not fits_legibly(page):
            mend = "Shorten it, split the slide" + ", or give it the whole screen with stage = false" * (not alone)
            problems.append(
                ("text" if text else "title", f"it cannot fit at a size that the back row can read. {mend}.")
            )
    located = (tuple(f"{row.where(key)}: {message}" for key, message in found) for found in (problems, warnings))
    return SlideWords(page, picture, caption, notes, *located)
