"""Lists the drafts that no open talk claims.

A draft is matched to its talk by the talk's path. If the talk or its folder is renamed, only this list leads to it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

from ..formats.errors import InputError
from ..formats.files import MEGABYTE, read_bytes
from .drafts import Draft, claim_abandoned_drafts, write_kept_copy
from .notices import Notices
from .settings import settings_folder

_SECONDS_BETWEEN_SCANS = 1.0


class UnclaimedDrafts:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._drafts: list[Draft] = []
        self._scanned_at = -inf

    def listed(self) -> list[Draft]:
        """Return the drafts, with the newest first. They stay unlocked, so that any window can still take them."""
        if monotonic() - self._scanned_at >= _SECONDS_BETWEEN_SCANS:
            self._scanned_at = monotonic()
            self._drafts = claim_abandoned_drafts((settings_folder() / "drafts").glob("*.toml"))
            for draft in self._drafts:
                draft.release()
        return self._drafts

    def refresh(self) -> None:
        """Have the next call of `listed` scan the folder again."""
        self._scanned_at = -inf

    @contextmanager
    def claiming(self, draft: Draft) -> Iterator[None]:
        """Lock a listed draft for the block to take over. If the block fails, the draft returns to the list."""
        self.refresh()
        if not draft.claim():
            raise InputError(f"Another window has opened the draft of {draft.talk_name}. Go on with it there.")
        try:
            yield
        except InputError:
            draft.release()
            raise

    def set_aside(self, draft: Draft) -> None:
        """Take a draft off the list, and keep its text as a talk in the settings folder."""
        with self.claiming(draft):
            path = write_kept_copy(read_bytes(draft.path, MEGABYTE), draft.talk_name)
        draft.remove()
        self._notices.tell(f"The draft is kept in {path}")
