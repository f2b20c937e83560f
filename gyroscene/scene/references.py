"""How a file names a lane's source of motion: a model's name, FILE.py[:FUNCTION] or FILE.csv[:LANE].

Once it is read, a reference to a file holds the whole path.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import choose
from ..formats.files import assets, is_path, reference_to, user_path
from ..formats.log import SUFFIXES
from .models import MODELS

EXAMPLE = "example"
"""The name of the one Python model that is bundled, and so needs no consent."""
_WITH_A_PART = re.compile(rf"(?is)(.+?\.(?:py|{'|'.join(suffix[1:] for suffix in SUFFIXES)})):(.*)")


class SourceReference(NamedTuple):
    path: Path
    part: str  # a function, or a lane of our own CSV

    @property
    def is_code(self) -> bool:
        return self.path.suffix.lower() == ".py"

    def after(self, file: str) -> str:
        return f"{file}:{self.part}" if self.part else file


def split(reference: str, folder: Path | None = None) -> SourceReference:
    """Split a reference into its file's whole path and the function or lane that follows the colon."""
    if reference == EXAMPLE:
        return SourceReference(assets("templates") / "model.py", "")
    found = None if os.path.isfile(user_path(reference, folder)) else _WITH_A_PART.fullmatch(reference)  # noqa: PTH113
    return SourceReference(
        user_path(found[1] if found else reference, folder).absolute(), found[2].strip() if found else ""
    )


def resolved(text: str, folder: Path, where: str) -> str:
    if not is_path(text):
        return choose("model", text, (*MODELS, EXAMPLE), where)
    named = split(text.strip(), folder)
    return named.after(named.path.as_posix())


def relative(reference: str, folder: Path | None) -> str:
    if not is_path(reference):
        return reference
    named = split(reference)
    return named.after(reference_to(named.path, "models", folder))


def is_recording(reference: str) -> bool:
    return is_path(reference) and not split(reference).is_code


def code_in(references: Iterable[object]) -> list[Path]:
    named = (split(text.strip()) for text in references if isinstance(text, str) and is_path(text))
    return [file.path for file in named if file.is_code]


def lane_names(reference: str) -> list[str]:
    """Return the possible names for a lane, from the shortest to the one that no other reference shares."""
    if not is_path(reference):
        return [reference]
    named = split(reference)
    return [(named.is_code and named.part) or named.path.stem, named.after(named.path.name), reference]
