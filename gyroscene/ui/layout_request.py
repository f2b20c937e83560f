"""Decides what the window must make room for, from what the speaker is showing."""

from ..control.workspace import Workspace
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..view import headings
from .kit.layout import LayoutRequest


def layout_request(workspace: Workspace) -> LayoutRequest:
    """Return what the window must make room for in this frame."""
    player = workspace.player
    scene = player.scene
    screen = workspace.screen.for_the_audience
    slide = workspace.slide
    full_slide = workspace.slide_in_full  # This is None while a sidebar takes the place of the slide's words.
    editing = workspace.editing and screen.sidebar
    exploring = screen.sidebar and not editing

    has_a_stage = not full_slide or full_slide.stage
    lanes = [scene.lanes[index] for index in player.visible] if has_a_stage else []
    has_a_panel = bool(full_slide and full_slide.words.page.needs_a_panel)
    has_a_title = bool(full_slide and full_slide.words.page.title)
    large_plot = bool(slide and slide.large_plot)
    has_a_plot = large_plot or "plots" in scene.show
    _, description = player.heading
    return LayoutRequest(
        lanes=len(lanes),
        sidebar=screen.sidebar_contents,
        editing=editing,
        panel=has_a_panel,
        banner=has_a_title and not has_a_panel,
        headings=not full_slide or full_slide.headings,
        caption=bool(slide and slide.words.caption),
        hint=exploring and not slide and bool(description),
        footnote=bool(headings.footnote(lanes)),
        scoreboard=not large_plot and _has_scores(scene, lanes, exploring),
        plot_panels=max(len(scene.shown_plot.panels), 1) if has_a_plot else 0,
        large_plot=large_plot,
        one_world=player.layout != "split",
    )


def _has_scores(scene: Scene, lanes: list[LaneSetup], exploring: bool) -> bool:
    """Return whether any of these lanes shows its errors. The cheap engine's are shown only beside the sidebar."""
    if scene.flights or any(lane.members for lane in scene.lanes):
        return False
    sources = [lane.spec.model.source for lane in lanes]
    return any(not source.exact or (exploring and not source.coupled) for source in sources)
