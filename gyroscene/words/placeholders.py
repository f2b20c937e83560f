"""Defines placeholders: Unicode noncharacters that stand for what Markdown would misread or cannot express."""

import re

from .delimiters import FoundFormula, formulas_in

ALL = "\ufdd0-\ufdef"
"""The range of all the placeholders, which are removed from whatever a speaker types."""

FORMULA = re.compile("\ufdd0(\\d+)\ufdd1")
"""Matches the placeholder for a formula, whose signs would mean other things in Markdown, and captures its number."""

# Markdown's asterisks fail beside spaces and punctuation, so LaTeX's fonts are marked with these instead.
BEGIN_STYLE = {"bold": "\ufdd2", "italic": "\ufdd3", "code": "\ufdd4", "plain": "\ufdd5"}
END_STYLE = "\ufdd6"

LINE_BREAK = "\ufdd8"

END_OF_MARKER = "\ufdd7"
"""In an item of a list, the text before this is the item's own marker, such as "(a)"."""


def with_formulas_hidden(text: str) -> tuple[str, list[FoundFormula]]:
    """Return the text with a placeholder for each formula, and the formulas."""
    formulas = list(formulas_in(text))
    for number, found in reversed(list(enumerate(formulas))):
        text = f"{text[: found.start]}\ufdd0{number}\ufdd1{text[found.end :]}"
    return text, formulas


def with_formulas_restored(text: str, formulas: list[FoundFormula]) -> str:
    return FORMULA.sub(lambda found: formulas[int(found[1])].typed, text)
