"""Reads a slide's words and picture, and checks them before the talk starts."""

from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.files import user_path
from ..formats.image import Picture, load_picture
from ..formats.table import Table
from ..words import checks
from ..words.checks import WordsProblem
from ..words.macros import Macros, expanded
from ..words.page import MOST_CHARACTERS, Page
from .scene import Scene


class SlideWords(NamedTuple):
    page: Page
    picture: Picture | None
    caption: str
    notes: str
    typed: dict[str, str]  # Each key's text as it was typed, with the macros still in it.
    findings: tuple[WordsProblem, ...]
    problems: tuple[InputError, ...]  # The fatal findings. Only the editor opens a talk that has any.
    warnings: tuple[str, ...]  # The findings that are not fatal.

    @property
    def heading(self) -> str:
        """Return the slide's first words, by which lists name it."""
        return " ".join((self.page.title or self.caption or self.page.text)[:200].split())


def read_words(row: Table, scene: Scene, has_equations: bool, macros: Macros) -> SlideWords:
    """Read a slide's words and picture. Problems are collected in the result, as fatal ones or as warnings."""
    typed = {key: row.text(key, "") for key in ("title", "text", "caption", "notes")}
    shown = dict(typed)
    findings = []
    for key in ("title", "text", "caption"):
        if len(typed[key]) > MOST_CHARACTERS:  # Text that is too long is left as typed, with its macros unexpanded.
            continue
        try:
            shown[key] = expanded(typed[key], macros)
        except InputError as error:
            findings.append(WordsProblem(key, f"{error}."))
    picture = None
    if image := row.text("image", ""):
        try:
            picture = load_picture(user_path(image, row.folder))
        except InputError as error:
            findings.append(WordsProblem("image", str(error), fatal=True))
    aspect = picture.aspect if picture else 0.0
    # The words are `alone` on a slide that has no 3D stage.
    alone = not row.flag("stage", True)
    page = Page(shown["title"], shown["text"], aspect, alone, equations=has_equations, caption=bool(shown["caption"]))
    findings += checks.check_caption(shown["caption"])
    findings += checks.check_page(page)
    findings += checks.missing_glyphs("notes", typed["notes"])
    findings += checks.missing_glyphs("lane titles", "".join(lane.spec.title for lane in scene.lanes))
    located = {finding: row.error(finding.key, finding.message) for finding in findings}
    problems = tuple(error for finding, error in located.items() if finding.fatal)
    warnings = tuple(str(error) for finding, error in located.items() if not finding.fatal)
    return SlideWords(page, picture, shown["caption"], typed["notes"], typed, tuple(located), problems, warnings)
