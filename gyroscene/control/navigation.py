"""Moves through a talk in answer to the keys and the remote."""

from ..formats.errors import InputError
from .workspace import Mode, Workspace


def forward(workspace: Workspace) -> None:
    if workspace.presenter and workspace.editing and not workspace.screen.presenter_open:
        workspace.go_to_slide(min(workspace.presenter.index + 1, len(workspace.presenter.talk.slides) - 1))
    elif workspace.presenter and not _resume(workspace):
        workspace.presenter.forward()


def back(workspace: Workspace) -> None:
    if workspace.presenter and workspace.editing and not workspace.screen.presenter_open:
        workspace.go_to_slide(max(workspace.presenter.index - 1, 0))
    elif workspace.presenter and not _resume(workspace):
        workspace.presenter.back()


def _resume(workspace: Workspace) -> bool:
    """Bring the slide back from a blank screen or from behind the panels. Return whether that used up the click."""
    audience = workspace.screen.for_the_audience
    workspace.arrange(blank=False, help=False, grid=False, sidebar=workspace.screen.sidebar and not audience.sidebar)
    if workspace.presenter and (audience.sidebar or audience.help):
        workspace.presenter.return_to_slide()
    return audience.blank or audience.sidebar or audience.help or audience.grid


def jump(workspace: Workspace, index: int) -> None:
    """Go straight to a slide. Before an audience, an answer that waits for the slide's last pause stays hidden."""
    workspace.go_to_slide(index)
    presenter = workspace.presenter
    if presenter and presenter.is_holding_its_answer and not workspace.editing:
        presenter.revealed = 0


def go_to_the_typed_slide(workspace: Workspace) -> None:
    if workspace.presenter and (number := workspace.slide_number_entry.take()) is not None:
        count = len(workspace.presenter.talk.slides)
        if not 1 <= number <= count:
            raise InputError(f"This talk has slides 1 to {count}, not {number}.")
        jump(workspace, number - 1)


def reset(workspace: Workspace) -> None:
    """Restart the slide, or else the scene."""
    if workspace.presenter and not workspace.presenter.has_left_the_slide and workspace.mode is not Mode.DIGRESSING:
        workspace.presenter.open(workspace.presenter.index)
    else:
        workspace.player.restart()
        workspace.camera.rejoin_path()
