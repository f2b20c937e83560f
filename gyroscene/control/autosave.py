"""Autosaves a talk as a draft, and saves it to its file without ever losing a version.

There may be three kinds of version at once: the editor's, the file's, and drafts that were left behind. When two have
both changed, the user chooses, and the other is set aside as a talk of its own.
"""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from ..formats.errors import InputError
from ..formats.files import MEGABYTE, is_bundled, read_bytes
from ..formats.table import read_toml
from ..formats.writing import protect_inputs, write_text
from ..scene.talk_text import moved
from .drafts import Draft, claim_abandoned_drafts, drafts_of, write_kept_copy
from .editor import UNTITLED, Editor
from .notices import Notices

_SECONDS_BETWEEN_DRAFTS = 0.5


class Autosave:
    """An autosave keeps a draft of the editor's text on disk, and reconciles that text with the talk's file."""

    def __init__(self, editor: Editor, notices: Notices) -> None:
        self.editor = editor
        self.other_drafts: list[Draft] = []  # The abandoned drafts that the user has not yet chosen or declined.
        self.set_aside: list[Path] = []  # The files in which the rejected versions are kept.
        self.fault = ""  # The reason why the last draft was not written.
        self._notices = notices
        self._base = "" if self._path == UNTITLED else self._text  # The file's text when the edits began.
        self.on_disk = self._base  # The file's text when it was last read.
        self._draft: Draft | None = None
        self._drafted = (self._base, self._text if self._base else "")  # The base and the text at the last draft.
        self._drafted_at = 0.0
        self._looked_for_drafts = False
        self._adopted = False  # Whether the editor's text came from a draft.

    @property
    def _path(self) -> Path:
        return self.editor.talk.path

    @property
    def _text(self) -> str:
        return self.editor.talk.source

    @property
    def unsaved(self) -> bool:
        return self._text != self._base

    @property
    def is_behind(self) -> bool:
        """Return whether only the file has changed, so that it can simply be read again."""
        return not self.unsaved and self.on_disk != self._base

    @property
    def clashes(self) -> bool:
        """Return whether the file and the editor have both changed."""
        return self.unsaved and self.on_disk not in (self._base, self._text)

    # The file

    def read_the_file(self) -> None:
        """Read the talk's file into `on_disk`. A missing file counts as unchanged, since it has nothing to lose."""
        if not self.editor.has_a_file:
            return
        self.on_disk = read_toml(self._path) if self._path.exists() else self._base
        if self.on_disk == self._text:
            self._base = self._text

    def mark_in_sync(self) -> None:
        """Note that the editor now holds the file's text."""
        self._base = self._text

    def save(self, path: Path) -> None:
        if is_bundled(path):
            raise InputError(f"{path}: a bundled talk is saved as a copy. Choose another folder.")
        protect_inputs(path, self.editor.talk.files[1:])
        if path.resolve() == self._path.resolve():
            self._save_in_place()
        else:
            self._write(path)
            self._release_rivals()

    def _save_in_place(self) -> None:
        """Save to the talk's own file, or say that there is nothing to save.

        Raise an InputError if the file has changed too.
        """
        self.read_the_file()
        if self.clashes:
            raise InputError(f"Not saved: {self._path.name} has changed too. Choose a version in the Talk tab.")
        if self.unsaved or not self._path.exists():
            self._write(self._path)
        elif self.other_drafts or (not self._looked_for_drafts and drafts_of(self._path)):
            self._notices.tell("There is nothing here to save. A draft is waiting in the Talk tab.")
        else:
            self._notices.tell("There is nothing to save.")

    def _write(self, path: Path) -> None:
        """Write the talk, even if a file that it names is broken. Its paths become relative, so its folder can move."""
        source = moved(self._text, self._path.parent, path.parent)
        write_text(path, source)
        self.editor.saved_as(path, source)
        self._base = self.on_disk = self._text
        self.write_draft()
        self._notices.tell(f"Saved {self._path}")
        if problem := self.editor.problem_on_disk():
            self._notices.warn(f"The talk is saved, but it will not open again until this is mended. {problem}")

    # This window's draft

    @property
    def draft_is_due(self) -> bool:
        changed = (self._base, self._text) != self._drafted or bool(self.fault)
        return changed and monotonic() - self._drafted_at >= _SECONDS_BETWEEN_DRAFTS

    def write_draft(self) -> None:
        """Write the draft. A failure is reported once, stays in `fault`, and is tried again later."""
        self._drafted_at = monotonic()
        try:
            self._write_draft()
        except InputError as error:
            if not self.fault:
                self._notices.warn(str(error))
            self.fault = str(error)
        else:
            self._drafted = (self._base, self._text)
            self.fault = ""

    def _write_draft(self) -> None:
        """Write any unsaved edits to a draft, and then remove the old draft if it is no longer the one in use."""
        old = self._draft
        if not self.unsaved:
            self._draft = None
        else:
            # A draft's name records the talk's path and the text that it began from, so a change to either needs a new
            # draft.
            if old and old.belongs_to(self._path) and old.began_from(self._base):
                draft = old
            else:
                draft = Draft.new(self._path, self._base)
            try:
                draft.write(self._text)
            except InputError:
                if draft is not old:
                    draft.remove()
                raise
            self._draft = draft
        if old and old is not self._draft:
            old.remove()

    def close(self, discard: bool = False) -> None:
        """Leave the draft for a later window, or raise an InputError if it cannot be written.

        With `discard`, the edits count as saved, so the draft is removed instead.
        """
        if discard:
            self._base = self._text
        self.write_draft()
        if self.fault:
            raise InputError(self.fault)
        if self._draft:
            self._draft.release()
        self._release_rivals()

    # Drafts that were left behind

    def recover(self) -> None:
        """Look once for drafts of this talk that were left behind.

        The newest is restored without asking only if that replaces nothing but the version that it began from.
        """
        if self._looked_for_drafts:
            return
        self._looked_for_drafts = True
        with suppress(InputError):
            self.read_the_file()
        drafts = claim_abandoned_drafts(drafts_of(self._path))
        self.other_drafts = [draft for draft in drafts if not self._remove_if_redundant(draft)]
        if not self.other_drafts or self._adopted or self.editor.can_undo or self.on_disk != self._base:
            return
        newest = self.other_drafts[0]
        if newest.began_from(self._base) or not self.editor.has_a_file:
            with suppress(InputError):  # A draft that does not open stays in `other_drafts`, with its problem.
                self._restore_draft(newest, self._read_and_check(newest))
                self._notices.tell("These edits were never saved. Undo goes back to before them.")

    def _remove_if_redundant(self, draft: Draft) -> bool:
        """Remove a draft that has the same text as the talk's file, and return whether it was removed."""
        with suppress(InputError):
            if draft.read() == self.on_disk:
                draft.remove()
                return True
        return False

    def _read_and_check(self, draft: Draft) -> str:
        try:
            text = draft.read()
            self.editor.check(text)
        except InputError as error:
            draft.problem = str(error)
            raise
        return text

    def _restore_draft(self, draft: Draft, text: str) -> None:
        self.editor.replace(text)
        self.adopt(draft)

    def adopt(self, draft: Draft) -> None:
        """Make a claimed draft this window's own. The editor must already hold the draft's text."""
        self.other_drafts = [rival for rival in self.other_drafts if rival is not draft]
        if self._draft:
            self._draft.remove()
        self._draft = draft
        self._adopted = True
        self.write_draft()

    def _release_rivals(self) -> None:
        for draft in self.other_drafts:
            draft.release()
        self.other_drafts = []
        self._looked_for_drafts = False

    # The user's choices. Each first sets aside the version that loses.

    def use_draft(self, draft: Draft) -> None:
        text = self._read_and_check(draft)
        self._set_the_file_aside()
        if self.unsaved:
            self._set_the_edits_aside()
        self._restore_draft(draft, text)

    def decline_draft(self, draft: Draft) -> None:
        self._set_aside(read_bytes(draft.path, MEGABYTE), "The draft")
        self.other_drafts.remove(draft)
        draft.remove()

    def use_the_file(self) -> None:
        self.read_the_file()
        self.editor.check(self.on_disk)
        self._set_the_edits_aside()
        self.editor.replace(self.on_disk)
        self.mark_in_sync()
        self.write_draft()

    def save_over_the_file(self) -> None:
        self._set_the_file_aside()
        self._save_in_place()

    def _set_the_edits_aside(self) -> None:
        self._set_aside(self._text.encode(errors="replace"), "What was in this window")

    def _set_the_file_aside(self) -> None:
        """Keep a copy of the talk's file, so that a save may replace it."""
        self.read_the_file()
        if self.editor.has_a_file and self._path.exists():
            self._set_aside(read_bytes(self._path, MEGABYTE), "The file's version")
        self._base = self.on_disk

    def _set_aside(self, data: bytes, what: str) -> None:
        """Write a version beside the talk, where the relative paths in it still hold."""
        path = write_kept_copy(data, self._path.stem, self._path.parent if self.editor.has_a_file else None)
        self.set_aside.append(path)
        self._notices.tell(f"{what} is kept in {path}")
