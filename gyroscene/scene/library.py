"""Opens scenes by name or path, and lists and searches the bundled scenes."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.files import assets, bundled, locate
from ..formats.log_types import is_log
from ..formats.table import Document, Table, read_document
from ..physics.inertia import ranked_axes
from ..physics.rotation import UP, add, scale, turn_between
from ..shapes.library import load_shape
from ..shapes.readers import SUFFIXES
from .references import split
from .scene import MOST_LANES, TOP_KEYS, Scene, read_scene
from .setup import LaneSetup
from .toss import find_toss, toss_scene

_GROUP_ORDER = (
    "Turns",
    "Flying",
    "Changing shape",
    "On the ground",
    "Free bodies",
    "Real things",
    "Geometry",
    "Under torque",
    "Heavy tops",
    "Spinning toys",
    "Strikes and pulls",
    "Pendulums and mechanisms",
    "Rotating frames",
    "Spacecraft and machines",
    "Real engines",
    "Crowds",
)
"""The gallery lists its groups in the order in which a course meets them."""

_SHORTEST_PLURAL = 5  # The fewest letters in a word whose final s is dropped.

BEST = (
    "flip",
    "thrown-racket",
    "skater",
    "cat",
    "race",
    "tippe-top",
    "top",
    "poinsot",
    "euler-angles",
    "explorer",
    "engines",
    "crowd",
)
"""The gallery shows these scenes first."""


class GalleryEntry(NamedTuple):
    name: str
    title: str
    description: str
    group: str
    topics: str = ""

    @property
    def picture(self) -> Path:
        return assets("pictures") / f"{self.name}.jpg"


@cache
def catalogue() -> list[GalleryEntry]:
    """Return the bundled scenes, group by group, without loading their shapes."""
    entries = []
    for name in bundled("scenes"):
        document = read_document(assets("scenes") / f"{name}.toml")
        entries.append(
            GalleryEntry(name, document["title"], document["description"], document["group"], document["topics"])
        )
    rank = {group: index for index, group in enumerate(_GROUP_ORDER)}
    return sorted(entries, key=lambda entry: (rank.get(entry.group, len(rank)), entry.group))


@cache
def talk_catalogue() -> list[GalleryEntry]:
    documents = {name: read_document(assets("talks") / f"{name}.toml") for name in bundled("talks")}
    return [
        GalleryEntry(name, talk["title"], f"A talk of {len(talk['slide'])} slides.", "Talks")
        for name, talk in documents.items()
    ]


def gallery() -> list[GalleryEntry]:
    """Return the dozen best scenes, then the talks, and then every scene in its group."""
    by_name = {entry.name: entry for entry in catalogue()}
    return [*(by_name[name]._replace(group="Start here") for name in BEST), *talk_catalogue(), *catalogue()]


def search(query: str) -> list[GalleryEntry]:
    """Return the scenes and talks that have every word of the query, or the whole gallery if the query is blank.

    The entry whose name is the query comes first.
    """
    if not query.strip():
        return gallery()
    words = _search_words(query)
    found = []
    for entry in (*catalogue(), *talk_catalogue()):
        text = " ".join(_search_words(" ".join(entry)))
        if all(_singular(word) in text for word in words):
            found.append(entry)
    return sorted(found, key=lambda entry: entry.name != query.strip().casefold())


def _search_words(text: str) -> list[str]:
    """Split a text into words, ignoring case, hyphens, possessives and the American spelling of "centre"."""
    text = text.casefold().replace("center", "centre")
    return re.sub(r"['’]s?|[-–,]", " ", text).split()


def _singular(word: str) -> str:
    """Drop the s of a plural, so that "moments" finds "moment". A short word keeps its s, to avoid false matches."""
    return word.removesuffix("s") if len(word) >= _SHORTEST_PLURAL else word


def is_mesh(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_toml(path: Path) -> bool:
    """Return whether this file is read as TOML. A scene is made up round a mesh, a Python model or a log."""
    file = split(str(path))
    return not (is_mesh(path) or file.is_code or is_log(file.path))


def open_scene(reference: str) -> Scene:
    """Open a bundled scene, a scene file, a part list, a mesh, a Python model or the log of a toss."""
    return scene_at(locate(reference, "scene", "scenes"))


def scene_at(path: Path, known: Sequence[LaneSetup] = (), **body: object) -> Scene:
    """Read a file as a scene.

    The files of a `known` lane are not read again. `body` adds keys, such as the units, to a mesh's [body].
    """
    if is_mesh(path):
        document = _mesh_document(path, body)
    elif split(str(path)).is_code:
        document = _model_document(path)
    elif not is_toml(path):
        return toss_scene(find_toss(path))
    else:
        document = read_document(path)
    if "slide" in map(str.lower, document):
        raise InputError(f"{path}: this is a talk. Open it with `present`.")
    if "part" in map(str.lower, document):
        document = _part_list_document(path)
    return read_scene(Table(document, str(path), TOP_KEYS, folder=path.parent), path, known)


def _mesh_document(path: Path, body: Document) -> Document:
    return {
        "description": "Your mesh, spun about its middle axis.",
        "body": {"mesh": f"./{path.name}", "axes": "principal", **body},
        "start": {"omega": [0.05, 5, 0.05], "orientation": [1, 1, 0, 0]},
    }


def _part_list_document(path: Path) -> Document:
    """Return a scene that spins a part list about its middle axis, which stands upright. It keeps the file's axes."""
    shape = load_shape(path)
    least, middle, greatest = (shape.axes[axis] for axis in ranked_axes(shape.gyration))
    omega = add(scale(middle, 5), add(least, greatest), 0.05)
    return {
        "title": shape.title,
        "description": "Your body, spun about its middle axis.",
        "body": {"shape": f"./{path.name}", "axes": "own"},
        "start": {"omega": [round(part, 12) for part in omega], "orientation": list(turn_between(middle, UP))},
    }


def _model_document(path: Path) -> Document:
    return read_document(assets("scenes") / "flip.toml") | {
        "title": path.name,
        "description": "Your model beside Euler's equations. Save its file to run it again.",
        "models": [f"./{path.name}", "euler"],
    }


def fit_for_picture(scene: Scene, where: str = "") -> Scene:
    """Return the scene unchanged, or raise an InputError if it has more lanes than a picture can show."""
    if len(scene.lanes) > MOST_LANES:
        where = where or f"{scene.path}: models"
        raise InputError(
            f"{where}: {len(scene.lanes)} lanes are over the limit of {MOST_LANES} "
            "in a picture. Choose fewer, or use `simulate` or `compare`, which take any number."
        )
    return scene
