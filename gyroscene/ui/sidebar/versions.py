"""The top of the Talk tab, which asks when a talk has two versions. The one that loses is kept."""

from functools import partial

from imgui_bundle import imgui

from ...control.drafts import Draft
from ...control.keeper import Keeper
from ..kit.widgets import Actions, Widgets

_MOST_LISTED = 3


def questions(ui: Widgets, keeper: Keeper) -> None:
    """One at a time."""
    if keeper.fault:
        ui.words(keeper.fault, "torque")
    if keeper.clashes:
        _file_or_edits(ui, keeper)
    elif keeper.rivals:
        _draft_or_this(ui, keeper, keeper.rivals[0])
    for path in keeper.set_aside[-_MOST_LISTED:]:
        ui.words(f"Another version is kept in {path.name}", "quiet")
        ui.tip(str(path.absolute()))
    if keeper.fault or keeper.clashes or keeper.rivals:
        imgui.separator()


def _file_or_edits(ui: Widgets, keeper: Keeper) -> None:
    name = keeper.editor.talk.path.name
    ui.words(f"{name} has changed on disk, and you have edits here. The one that you leave is kept too.", "torque")
    actions: Actions = {
        "Save my edits": ("The file's version is copied beside it first.", keeper.save_over_the_file),
        "Use the file": ("Your edits are written beside it first.", keeper.use_the_file),
    }
    ui.actions(actions)


def _draft_or_this(ui: Widgets, keeper: Keeper, draft: Draft) -> None:
    when = f"{draft.written_at:%d %B at %H:%M}".lstrip("0")
    if draft.problem:
        ui.words(f"A draft of {when} cannot be opened. {draft.problem}", "torque")
    else:
        ui.words(f"A draft of {when} was never saved. The version that you leave is kept too.", "torque")
    actions: Actions = {
        "Use the draft": (f"It is {draft.path}", partial(keeper.use_draft, draft)),
        "Use this one": ("The draft is kept as a talk of its own.", partial(keeper.decline_draft, draft)),
    }
    ui.actions(actions)
