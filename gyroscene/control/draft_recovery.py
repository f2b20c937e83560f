"""Opens a draft that no talk claims, either as a new talk or in place of the open one."""

from ..formats.errors import InputError
from ..scene.talk import read_talk
from .drafts import Draft
from .editor import UNTITLED
from .prepared_talk import prepare
from .workspace import Workspace


def open_draft(workspace: Workspace, draft: Draft) -> None:
    """Open an unclaimed draft as a new talk, which has no file until it is saved."""
    with workspace.unclaimed_drafts.claiming(draft):
        try:
            talk = read_talk(UNTITLED, draft.read(), lenient=True)
        except InputError as error:
            raise InputError(
                f"{draft.path} does not open by itself. If it names files beside its talk, open that talk and "
                f"choose “Use for this talk”. The problem is: {error.problem or error}"
            ) from None
        workspace.present(prepare(talk, workspace.player.most_work), 0)
    assert workspace.autosave
    workspace.autosave.adopt(draft)
    workspace.edit()


def use_draft(workspace: Workspace, draft: Draft) -> None:
    """Put an unclaimed draft in place of the open talk's text, as when that talk has been renamed."""
    if workspace.autosave:
        with workspace.unclaimed_drafts.claiming(draft):
            workspace.autosave.use_draft(draft)
