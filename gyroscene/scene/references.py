"""Reads and writes a reference to a lane's source of motion: a model's name, FILE.py[:FUNCTION] or FILE.csv[:LANE].

Once it has been read, a reference to a file holds the absolute path.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import choose
from ..formats.files import assets, is_path, reference_to, user_path
from ..formats.log_types import SUFFIXES
from .models import MODELS

EXAMPLE = "example"
"""This names the one Python model that is bundled, and so needs no consent."""
_WITH_A_PART = re.compile(rf"(?is)(.+?\.(?:py|{'|'.join(suffix[1:] for suffix in SUFFIXES)})):(.*)")


class SourceReference(NamedTuple):
    path: Path
    part: str  # The name of a function, or of a lane in a CSV that gyroscene wrote.

    @property
    def is_code(self) -> bool:
        return self.path.suffix.lower() == ".py"

    def after(self, file: str) -> str:
        """Return a reference to the same function or lane, with its file written as `file`."""
        return f"{file}:{self.part}" if self.part else file


def split(reference: str, folder: Path | None = None) -> SourceReference:
    """Split a reference into its file's absolute path and the function or lane that follows the colon."""
    if reference == EXAMPLE:
        return SourceReference(assets("templates") / "model.py", "")
    whole = user_path(reference, folder)
    # A file's own name may have a colon in it, so a reference that names an existing file is not split.
    if not os.path.isfile(whole) and (match := _WITH_A_PART.fullmatch(reference)):  # noqa: PTH113
        file, part = match.groups()
        return SourceReference(user_path(file, folder).absolute(), part.strip())
    return SourceReference(whole.absolute(), "")


def resolved(text: str, folder: Path, where: str) -> str:
    """Return a model's name after checking it, or a reference to a file with its path made absolute."""
    if not is_path(text):
        return choose("model", text, (*MODELS, EXAMPLE), where)
    named = split(text.strip(), folder)
    return named.after(named.path.as_posix())


def relative(reference: str, folder: Path | None) -> str:
    """Return a reference as it is written in a file in this folder."""
    if not is_path(reference):
        return reference
    named = split(reference)
    return named.after(reference_to(named.path, "models", folder))


def is_recording(reference: str) -> bool:
    return is_path(reference) and not split(reference).is_code


def code_in(references: Iterable[object]) -> list[Path]:
    """Return the Python files that these references name."""
    named = (split(text.strip()) for text in references if isinstance(text, str) and is_path(text))
    return [file.path for file in named if file.is_code]


def lane_names(reference: str) -> list[str]:
    """Return the possible names for a lane, from the shortest to the one that no other reference shares."""
    if not is_path(reference):
        return [reference]
    named = split(reference)
    shortest = named.part if named.is_code and named.part else named.path.stem
    return [shortest, named.after(named.path.name), reference]
