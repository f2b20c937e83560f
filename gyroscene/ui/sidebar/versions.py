"""Draws the parts of the Talk tab that ask which version of a talk to use, and that list other talks' drafts."""

from functools import partial

from imgui_bundle import imgui

from ...control.autosave import Autosave
from ...control.draft_recovery import open_draft, use_draft
from ...control.drafts import Draft
from ...control.editor import UNTITLED
from ...control.workspace import Workspace
from ..kit.widgets import Actions, Widgets

_MOST_LISTED = 3


def ask_which_version(ui: Widgets, autosave: Autosave) -> None:
    """Ask which version of the talk to use, one question at a time."""
    if autosave.fault:
        ui.words(autosave.fault, "torque")
    if autosave.clashes:
        _ask_file_or_edits(ui, autosave)
    elif autosave.other_drafts:
        _ask_draft_or_editor(ui, autosave, autosave.other_drafts[0])
    for path in autosave.set_aside[-_MOST_LISTED:]:
        ui.words(f"Another version is kept in {path.name}", "quiet")
        ui.tip(str(path.absolute()))
    if autosave.fault or autosave.clashes or autosave.other_drafts:
        imgui.separator()


def _ask_file_or_edits(ui: Widgets, autosave: Autosave) -> None:
    name = autosave.editor.talk.path.name
    ui.words(f"{name} has changed on disk, and you have edits here. The one that you leave is kept too.", "torque")
    actions: Actions = {
        "Save my edits": ("The file's version is copied beside it first.", autosave.save_over_the_file),
        "Use the file": ("Your edits are written beside it first.", autosave.use_the_file),
    }
    ui.actions(actions)


def _ask_draft_or_editor(ui: Widgets, autosave: Autosave, draft: Draft) -> None:
    when = _written_at(draft)
    if draft.problem:
        ui.words(f"A draft of {when} cannot be opened. {draft.problem}", "torque")
    else:
        ui.words(f"A draft of {when} was never saved. The version that you leave is kept too.", "torque")
    actions: Actions = {
        "Use the draft": (f"It is {draft.path}", partial(autosave.use_draft, draft)),
        "Use this one": ("The draft is kept as a talk of its own.", partial(autosave.decline_draft, draft)),
    }
    ui.actions(actions)


def _written_at(draft: Draft) -> str:
    return f"{draft.written_at:%d %B at %H:%M}".lstrip("0")


def draw_unclaimed_drafts(ui: Widgets, workspace: Workspace) -> None:
    """List the drafts that no open talk claims. Those that began from the open talk's text come first."""
    drafts = workspace.unclaimed_drafts.listed()
    autosave = workspace.autosave
    if not autosave:  # An untitled talk is resumed by the tab's own button, so it is not listed.
        drafts = [draft for draft in drafts if not draft.belongs_to(UNTITLED)]
    related = [draft for draft in drafts if autosave and _began_from_the_open_talk(draft, autosave)]
    others = [draft for draft in drafts if draft not in related]
    for draft in related:
        ui.words("This draft began from the same text as this talk, which may have been renamed or moved.", "torque")
        _draw_unclaimed_draft(ui, workspace, draft)
    if others and autosave:
        tip = "Edits to other talks, or to this one under another name, that were never saved."
        if not ui.collapsing_header(f"Other unsaved drafts ({len(others)})###other drafts", tip):
            others = []  # The section is folded, so none of them is drawn.
    elif others:
        ui.heading("Unsaved drafts")
    for draft in others:
        _draw_unclaimed_draft(ui, workspace, draft)
    if related or others:
        imgui.separator()


def _began_from_the_open_talk(draft: Draft, autosave: Autosave) -> bool:
    return autosave.editor.has_a_file and draft.began_from(autosave.on_disk)


def _draw_unclaimed_draft(ui: Widgets, workspace: Workspace, draft: Draft) -> None:
    ui.words(f"{draft.talk_name}, edited on {_written_at(draft)}")
    ui.tip(str(draft.path))
    actions: Actions = {}
    if workspace.autosave:
        tip = "The draft replaces this talk's text. The version that you leave is kept too."
        actions["Use for this talk"] = (tip, partial(use_draft, workspace, draft))
    actions["Open as new"] = ("The draft opens as a new talk, for you to save.", partial(open_draft, workspace, draft))
    tip = "The draft leaves this list, and is kept as a talk in the settings folder."
    actions["Set aside"] = (tip, partial(workspace.unclaimed_drafts.set_aside, draft))
    with ui.scope(draft.path.name):
        ui.actions(actions)
