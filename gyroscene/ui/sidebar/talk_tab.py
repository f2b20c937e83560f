"""Draws the Talk tab, which edits the present slide, and the strip of all the slides."""

from imgui_bundle import imgui

from ...control.autosave import Autosave
from ...control.drafts import drafts_of
from ...control.editor import UNTITLED, Editor
from ...control.slide_capture import begin_a_talk, savable_view, view_as_a_slide
from ...control.workspace import Workspace
from ...kinds.combined import SECTIONS
from ...scene.talk import Slide
from ...view.rect import Rect
from ..kit.thumbnails import slide_button
from ..kit.widgets import Actions, Widgets, window
from . import versions

_SECTIONS = {"": ("None", "No equations.")} | {
    name: (section.title, "Show this section in large type on the slide.") for name, section in SECTIONS.items()
}
_BOXES = {  # Each text box has a number of lines and a tooltip.
    "title": (1, "The title may include $maths$."),
    "text": (6, r"Markdown: - bullets, **bold**, *italics*, `code`, tables, $\omega$ and $$a formula$$."),
    "caption": (2, "The caption runs along the foot of the slide, and may include $maths$."),
    "notes": (3, "The notes appear in the presenter's window, and in the handout unless you leave them out."),
}


def draw(ui: Widgets, workspace: Workspace) -> None:
    """Draw the Talk tab: the editor's controls if a talk is being edited, and otherwise a way to begin one."""
    if not (workspace.presenter and (autosave := workspace.autosave)):
        ui.words(
            "A talk is a series of views like this, with your words beside them. Find one in the picker or with Open."
        )
        label = "Go on with the unsaved talk" if drafts_of(UNTITLED) else "Begin a talk with this view"
        if ui.button(label, "It is kept as a draft until you save it.", width=-1):
            ui.later(begin_a_talk, workspace)
        versions.draw_unclaimed_drafts(ui, workspace)
        return
    editor = autosave.editor
    versions.ask_which_version(ui, autosave)
    versions.draw_unclaimed_drafts(ui, workspace)
    _draw_file_controls(ui, workspace, autosave)
    _draw_slide_buttons(ui, workspace, editor)
    imgui.push_id(workspace.presenter.index)
    _draw_text_boxes(ui, editor, workspace.presenter.slide)
    _draw_options(ui, workspace, editor, workspace.presenter.slide)
    _draw_lanes(ui, editor, workspace.presenter.slide)
    imgui.pop_id()
    dropping = autosave.unsaved and ui.collapsing_header("Start again", "Drop all that has not been saved.")
    if dropping and ui.button("Close, and drop the unsaved edits", "This cannot be undone.", width=-1):
        ui.later(workspace.close_the_talk, discard=True)


def _draw_file_controls(ui: Widgets, workspace: Workspace, autosave: Autosave) -> None:
    talk = autosave.editor.talk
    ui.words(f"{talk.path.name}, not saved" if autosave.unsaved else talk.path.name, "quiet")
    typed = "" if talk.title == talk.path.stem else talk.title  # A talk with no title of its own takes its file's name.
    if (title := ui.line_box("Talk's name", typed, talk.path.stem, "The talk's name, for its handouts.")) is not None:
        ui.later(autosave.editor.name_the_talk, title)
    actions: Actions = {
        "Present": ("Start the talk from this slide, on the projector if there is one.", workspace.give_the_talk),
        "Save": ("Save the talk. The file keeps its comments and its order (Ctrl+S).", workspace.files.save_talk),
        "Save as…": (
            "Save the talk to another file. Its paths are adjusted for the new folder.",
            lambda: workspace.arrange(dialog="save talk"),
        ),
        "Close": ("Close the talk. Unsaved edits come back when you next edit it.", workspace.close_the_talk),
    }
    ui.actions(actions)


def _draw_slide_buttons(ui: Widgets, workspace: Workspace, editor: Editor) -> None:
    player = workspace.player
    actions: Actions = {
        "Add view": ("Add a slide that starts with the present view.", lambda: editor.add(view_as_a_slide(workspace))),
        "Add words": ("Add a slide that has words and no simulation.", lambda: editor.add({})),
        "Update": (
            "Replace this slide's view with the present one, and keep its words.",
            lambda: editor.update_from(savable_view(workspace), player.run.time, player.slow_flips),
        ),
        "Pause here": (
            "Make this slide pause at the present moment until you click.",
            lambda: editor.add_pause(player.run.time),
        ),
        "Duplicate": ("Insert a copy of this slide just after it.", editor.duplicate),
        "Delete": ("Delete this slide. Undo brings it back.", editor.delete),
        "Undo": ("Undo the last change (Ctrl+Z).", editor.undo),
        "Redo": ("Redo what was undone (Ctrl+Y).", editor.redo),
    }
    ui.actions(actions, across=4)


def _draw_text_boxes(ui: Widgets, editor: Editor, slide: Slide) -> None:
    for key, (lines, tip) in _BOXES.items():
        if (typed := ui.text_box(key.capitalize(), slide.words.typed[key], lines, tip)) is not None:
            ui.later(editor.write, key, typed)
        _draw_findings(ui, slide, key)


def _draw_findings(ui: Widgets, slide: Slide, key: str) -> None:
    for finding in slide.words.findings:
        if finding.key == key:
            ui.words(finding.message, "torque")


def _draw_options(ui: Widgets, workspace: Workspace, editor: Editor, slide: Slide) -> None:
    """Draw the slide's switches and its choice of equations. Setting a key to None removes it from the slide."""
    if ui.checkbox("Stage", slide.stage, "Show the simulation beside the words."):
        ui.later(editor.set_stage, not slide.stage)
    imgui.same_line()
    if ui.checkbox("Lane titles", slide.headings, "Show each lane's title and its count of flips."):
        ui.later(editor.set, headings=not slide.headings)
    imgui.same_line()
    if ui.checkbox("Reveal", slide.reveal, "Each click shows one more bullet or formula."):
        ui.later(editor.set, reveal=None if slide.reveal else True)
    tip = "The bullets wait until the slide's last pause, so that you can ask, run, and then answer."
    if slide.stage and ui.checkbox("Answer after the run", slide.reveals_after, tip):
        ui.later(editor.set, reveal=True if slide.reveals_after else "after")
    if slide.reveals_after and len(slide.pause_at) < 2:
        ui.words("Press Pause here once where you ask, and again where you answer.", "quiet")
    ui.label("Equations")
    current = slide.equations[0] if slide.equations else ""
    section = ui.choice("equations", current, _SECTIONS, "Choose a section of equations to show, with live numbers.")
    if section is not None:
        ui.later(editor.set, equations=[section] if section else None)
    _draw_picture_and_pauses(ui, workspace, editor, slide)


def _draw_picture_and_pauses(ui: Widgets, workspace: Workspace, editor: Editor, slide: Slide) -> None:
    actions: Actions = {
        "Picture…": ("Put a PNG or JPEG picture on this slide.", lambda: workspace.arrange(dialog="picture")),
    }
    if "image" in slide.keys:
        actions["No picture"] = ("Remove the picture from this slide.", lambda: editor.set(image=None))
    if slide.pause_at:
        actions["No pauses"] = ("Let this slide run through.", lambda: editor.set(pause_at=None))
    if slide.stage:
        # A slide's still is the one picture that stands for it in a handout or a deck.
        moment = max(round(workspace.player.run.time, 2), slide.start_at)
        actions["Still here"] = ("Handouts and decks show this moment.", lambda: editor.set(still_at=moment))
    if slide.still_at is not None:
        actions["Usual still"] = ("Handouts and decks show its last pause.", lambda: editor.set(still_at=None))
    ui.actions(actions, across=3)
    if slide.still_at is not None:
        ui.words(f"Its still is taken at {slide.still_at:g} s.", "quiet")
    if slide.pause_at:
        ui.words(f"It pauses at {', '.join(f'{time:g}' for time in slide.pause_at[:20])} s.", "quiet")
    _draw_findings(ui, slide, "image")


def _draw_lanes(ui: Widgets, editor: Editor, slide: Slide) -> None:
    if not slide.stage:
        return
    ui.heading("Lanes")
    for warning in slide.set_warnings:
        ui.words(warning, "torque")
    lanes = [lane.spec for lane in slide.scene.lanes]
    button_width = ui.painter.px(110)
    for index, lane in enumerate(lanes):
        width = -button_width - ui.painter.px(8)
        title = ui.line_box(
            f"Lane {index + 1}", lane.title, lane.heading, "Set this lane's title on this slide.", width
        )
        if title is not None:
            ui.later(editor.name_a_lane, index, title)
        imgui.same_line()
        if ui.button(
            f"Alone##{index + 1}", "Remove the other lanes from this slide.", button_width, enabled=len(lanes) > 1
        ):
            ui.later(editor.set_lanes, [lane])


class Strip:
    """The strip shows a thumbnail of every slide. A click goes to a slide, and a drag moves it."""

    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._scrolled_to = -1

    def draw(self, rect: Rect) -> None:
        """Draw the row of thumbnails. A click goes to a slide, and a drag moves it."""
        ui = self._ui
        workspace = self._workspace
        presenter = self._workspace.presenter
        editor = self._workspace.editor
        assert presenter and editor
        with window("strip", rect, imgui.WindowFlags_.no_scroll_with_mouse):
            width = max(imgui.get_content_region_avail().y, 1) * 16 / 9
            count = len(presenter.talk.slides)
            start = imgui.get_cursor_screen_pos().x
            gap = imgui.get_style().item_spacing.x
            pitch = width + gap
            hovered = min(max(int((imgui.get_mouse_pos().x - start) // pitch), 0), count - 1)
            if imgui.is_window_hovered(imgui.HoveredFlags_.allow_when_blocked_by_active_item):
                imgui.set_scroll_x(imgui.get_scroll_x() - pitch * imgui.get_io().mouse_wheel)
            for index in range(count):
                if slide_button(ui, workspace, index, width):
                    ui.later(workspace.go_to_slide, index)
                # The thumbnail was dropped somewhere else.
                elif imgui.is_item_deactivated() and imgui.is_mouse_pos_valid():
                    ui.later(editor.move, index, hovered)
                elif imgui.is_item_active() and hovered != index:
                    # A bar fills the gap in which the dragged slide would land.
                    slide_after_the_gap = hovered + 1 if hovered > index else hovered
                    right = start + pitch * slide_after_the_gap
                    bar = rect._replace(left=right - gap, right=right)
                    ui.painter.fill(imgui.get_foreground_draw_list(), bar, "text")
                if index == presenter.index and index != self._scrolled_to:
                    self._scrolled_to = index
                    imgui.set_scroll_here_x()
                imgui.same_line()
