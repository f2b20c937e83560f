"""Builds a part list in the window.

Each change is written to a draft in the settings folder, and the scene reads its shape from there. So what is built
is checked like any file, and outlives the window until it is saved or dropped.
"""

import secrets
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document, read_document, toml_text
from ..formats.writing import write_text
from ..scene.library import scene_at
from ..scene.write import with_changes
from ..shapes.parts import check_part_list
from ..shapes.shape import Shape
from . import scene_edits
from .drafts import Draft, claim_abandoned_drafts
from .part_edits import FIRST_BODY, MATERIALS, solid
from .player import Player
from .settings import settings_folder

_SHOWN = ("principal-axes", "center-of-mass")
_GESTURE_SECONDS = 1.0  # Changes to one control within this many seconds are undone together.
_MOST_UNDOS = 200


class _Version(NamedTuple):
    document: Document
    picked: int


def _drafts_folder() -> Path:
    return settings_folder() / "body-drafts"


def abandoned_drafts() -> list[Draft]:
    """Return the unsaved bodies that no window is working on, with the newest first."""
    drafts = claim_abandoned_drafts(_drafts_folder().glob("*.toml"))
    for draft in drafts:
        draft.release()
    return drafts


def can_be_built_on(shape: Shape | None) -> bool:
    """Return whether this is a part list of one rigid piece."""
    return bool(shape and shape.table and "limb" not in shape.table)


class Builder:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._now = _Version(FIRST_BODY, 0)
        self._undos: list[_Version] = []
        self._redos: list[_Version] = []
        self._gesture: tuple[object, float] = (None, 0.0)  # The part and control that were last changed, and when.
        self._draft: Draft | None = None  # The draft, while there are unsaved changes.
        self._path: Path | None = None  # The file from which the scene reads the shape.
        self.saved_as: Path | None = None

    @property
    def shape(self) -> Shape | None:
        """Return the shape that is being built, or None if the selected lane has another."""
        shape = self._player.lane.setup.body.shape
        return shape if shape and self._path and shape.path.absolute() == self._path.absolute() else None

    @property
    def is_unsaved(self) -> bool:
        """Return whether any lane on the stage shows a body that has no file of its own yet."""
        return bool(self._draft and self._draft.path in self._player.scene.files)

    @property
    def title(self) -> str:
        return str(self._now.document.get("title", ""))

    @property
    def parts(self) -> list[Document]:
        return list(self._now.document["part"])

    @property
    def picked(self) -> int:
        """Return the index of the part that is being edited."""
        return self._now.picked

    def pick(self, index: int) -> None:
        self._now = self._now._replace(picked=index)

    def begin_a_new_body(self, draft: Draft | None = None) -> None:
        """Begin a body, or resume an unsaved draft. The body stands still, so that it is easy to click."""
        if draft and not draft.claim():
            raise InputError("Another window has opened this body. Go on with it there.")
        self._begin(read_document(draft.path) if draft else FIRST_BODY, draft)
        scene = scene_at(self._write(self._now.document))
        still = {"models": ["euler"], "start": {"omega": [0, 0, 0], "orientation": None}, "show": [*_SHOWN, "floor"]}
        self._player.open(with_changes(scene, still | {"description": ""}, "Not changed"))

    def begin_with(self, path: Path) -> None:
        """Begin a body from an existing part list, which is not changed unless the body is saved over it."""
        document = keys.tidied(read_document(path))
        document["part"] = list(map(keys.tidied, document.get("part", ())))
        # The contacts were for the old shape. Without them, the exact shape touches the ground.
        document.pop("contact", None)
        self._begin(document, None)
        self._show(path)
        self._player.change({"show": [*self._player.scene.show, *_SHOWN]})
        self._player.clock.playing = False

    def _begin(self, document: Document, draft: Draft | None) -> None:
        self.close()
        self._now = _Version(document, len(document["part"]) - 1)
        self._undos = []
        self._redos = []
        self._draft = draft
        self.saved_as = None

    def close(self) -> None:
        """Stop building. An unsaved body stays as a draft, to be offered again."""
        if self._draft:
            self._draft.release()
        self._draft = None
        self._path = None

    def _write(self, document: Document) -> Path:
        check_part_list(document)  # A change that would be refused must not reach the draft.
        self._draft = self._draft or Draft(_drafts_folder() / f"body-{secrets.token_hex(4)}.toml")
        self._draft.write(toml_text(document))
        self._path = self._draft.path
        return self._path

    def _show(self, path: Path) -> None:
        """Restart the run with the selected lane's body read from the part list at this path."""
        player = self._player
        lane = player.lane.setup
        changes: Document = {"body": {"shape": str(path), "axes": "own", "mass": None}}
        if lane.tables["pivot"] and lane.body.center_of_mass:
            # Write out where the pivot is, since the new shape may not supply one.
            changes["pivot"] = {"center_of_mass": lane.body.center_of_mass}
        routed = scene_edits.routed_to_the_lane(player.scene.setup, player.selected, changes)
        player.restart(with_changes(player.scene, routed, "Not changed", reread=True))
        self._path = path

    def _go_to(self, version: _Version) -> None:
        before = self._now.document
        try:
            self._show(self._write(version.document))
        except InputError:
            self._show(self._write(before))
            raise
        self._now = version

    def _change(self, parts: list[Document], picked: int, control: object = None) -> None:
        """Show the body with these parts, and record the change for undo. `picked` is the part to edit next.

        `control` identifies the control that made the change, so that a whole drag of it is undone in one step.
        """
        before = self._now
        self._go_to(_Version(before.document | {"part": parts}, picked))
        last_control, last_time = self._gesture
        if control is None or last_control != (picked, control) or monotonic() - last_time > _GESTURE_SECONDS:
            self._undos = [*self._undos[-_MOST_UNDOS:], before]
        self._gesture = ((picked, control), monotonic())
        self._redos = []

    def set_part(self, part: Document, control: object = None) -> None:
        parts = self.parts
        parts[self.picked] = part
        self._change(parts, self.picked, control)

    def add_part(self) -> None:
        """Add a wooden ball on top of the body, where it can be seen."""
        assert self.shape
        size = 0.3 * self.shape.surface.radius
        top = max(float(outline.surface.bounds[1][2]) for outline in self.shape.outlines)
        part = solid("ellipsoid", size) | {"position": [0, 0, float(f"{top:.3g}")]} | MATERIALS["wood"].keys
        self._change([*self.parts, part], len(self.parts))

    def copy_part(self) -> None:
        """Copy the picked part to the opposite side of the origin, so that the copy does not hide inside it."""
        assert self.shape
        part = self.parts[self.picked]
        position = [-value + 0.0 for value in part.get("position", (0, 0, 0))]  # Adding 0.0 turns −0.0 into 0.0.
        if not any(position):
            position[0] = float(f"{0.3 * self.shape.surface.radius:.2g}")
        self._change([*self.parts, part | {"position": position}], len(self.parts))

    def remove_part(self) -> None:
        parts = self.parts
        if len(parts) == 1:
            raise InputError("A body needs at least one part. Change this one, or add another first.")
        del parts[self.picked]
        self._change(parts, min(self.picked, len(parts) - 1))

    def undo(self) -> None:
        self._restore_from(self._undos, self._redos)

    def redo(self) -> None:
        self._restore_from(self._redos, self._undos)

    def _restore_from(self, stack: list[_Version], opposite_stack: list[_Version]) -> None:
        if stack and self.shape:
            before = self._now
            self._go_to(stack[-1])
            stack.pop()
            opposite_stack.append(before)
            self._gesture = (None, 0.0)

    def save(self, path: Path) -> None:
        """Write an ordinary part list, and have the scene name that in place of the draft."""
        document = self._now.document
        if self.title in ("", FIRST_BODY["title"]):
            document = document | {"title": path.stem}
        write_text(path, toml_text(document))
        self._now = self._now._replace(document=document)
        self._show(path.absolute())
        if self._draft and self._player.scene.path == self._draft.path:  # The scene was made up round the draft.
            self._player.restart(replace(self._player.scene, path=path.absolute(), title=self.title))
        if self._draft:
            self._draft.remove()
        self._draft = None
        self.saved_as = path
