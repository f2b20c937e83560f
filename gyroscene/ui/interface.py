"""Everything that is drawn over the 3D picture, part by part."""

from imgui_bundle import imgui

from ..control.desk import Desk
from ..explain.plots import PLOTS
from ..explain.subject import Subject
from ..simulation.run import Run
from ..view.lane_view import Shot
from ..view.palette import PALETTES
from ..view.rect import Rect
from . import cards, lane_text
from .equations_panel import EquationsPanel
from .file_dialog import FileDialog
from .guard import Guard
from .ink import SMALL, Ink
from .labels import Labels
from .layout import Layout, Wants, arrange, unit_for
from .plots import Plots, Plotted
from .sidebar import Sidebar
from .style import dress
from .timeline import timeline
from .widgets import Widgets


class Interface:
    def __init__(self, desk: Desk, guard: Guard) -> None:
        self.ink = Ink()
        self._lane_ink = self.ink.sibling()
        self._desk, self._guard = desk, guard
        self._ui = Widgets(self.ink, desk.notices)
        self._equations = EquationsPanel(self._ui)
        self._sidebar = Sidebar(self._ui, desk, self._equations, guard)
        self._labels, self._plots = Labels(self._lane_ink), Plots(self._lane_ink)
        self._dialog = FileDialog(self._ui, desk)
        self._dressed_for: object = None

    def prepare(self, size: tuple[int, int]) -> None:
        """Before ImGui's frame begins, which is when it reads the size of its font."""
        theme, text_size = self._desk.settings
        if self._dressed_for != (size, theme, text_size):
            self._dressed_for = (size, theme, text_size)
            self.ink.use(PALETTES[theme], unit_for(size, text_size))
            dress(self.ink)

    def layout(self, size: tuple[int, int]) -> Layout:
        screen, player, presenter = self._desk.screen, self._desk.player, self._desk.presenter
        slide = presenter.slide if presenter and not presenter.strayed else None
        models = [player.run.now.lanes[index].spec.model for index in player.visible]
        large_plot = bool(slide and slide.large_plot)
        side = "alone" if screen.tab == "equations" and screen.alone else screen.tab
        wants = Wants(
            lanes=len(models),
            side=side if screen.sidebar else "slide" if slide and slide.equations else None,
            timeline=screen.sidebar,
            caption=bool(slide and slide.caption),
            footnote=any(model.engine for model in models),
            scoreboard=not large_plot
            and any(not model.exact or (screen.sidebar and not model.coupled) for model in models),
            plot_panels=max(len(PLOTS[player.scene.plot].panels), 1) * (large_plot or "plots" in player.scene.show),
            large_plot=large_plot,
        )
        layout = arrange(size, self._desk.settings.text_size, wants)
        if (self._lane_ink.palette, self._lane_ink.unit) != (self.ink.palette, layout.lane_unit):
            self._lane_ink.use(self.ink.palette, layout.lane_unit)
        return layout

    def draw(
        self, layout: Layout, subjects: list[Subject], shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        """The sidebar comes last, since its edits may replace the run that the rest are drawn from."""
        desk, guard, ink = self._desk, self._guard, self.ink
        screen, presenter, run = desk.screen, desk.presenter, desk.player.run
        behind, in_front = imgui.get_background_draw_list(), imgui.get_foreground_draw_list()
        screen.lit = None
        titles = guard.run("lane text", self._lane_text, behind, layout, shots, run) or []
        guard.run("labels", self._labels.draw, behind, shots, titles, fades, seconds)
        if layout.lanes[0].plot.height:
            lanes = [
                Plotted(run.now.lanes[shot.lane_index], shot.subject, lane.plot)
                for shot, lane in zip(shots, layout.lanes, strict=True)
            ]
            large = bool(presenter and presenter.slide.large_plot)
            guard.run("plot", self._plots.draw, desk.player.scene.plot, run, lanes, large, seconds)
        if presenter and layout.caption.height:
            guard.run("caption", cards.caption, ink, behind, layout.caption, presenter, not desk.player.clock.moving)
        if screen.sidebar:
            guard.run("sidebar", self._sidebar.draw, layout.side, subjects)
            guard.run("timeline", timeline, self._ui, desk, layout.timeline)
        elif presenter and layout.side.width:
            guard.run("equations", self._slide_equations, behind, layout.side, presenter.slide.equations, subjects)
        guard.run("file dialog", self._dialog.draw)
        guard.run("cards", self._cards, in_front, layout)

    def _lane_text(self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot], run: Run) -> list[Rect]:
        """Returns where the titles are."""
        ink, player, titles = self._lane_ink, self._desk.player, []
        lanes = [run.now.lanes[shot.lane_index] for shot in shots]
        pixels = lane_text.title_size(ink, lanes, layout.lanes[0].header.width, layout.narrow)
        for lane, shot, place in zip(lanes, shots, layout.lanes, strict=True):
            detail = lane_text.tagline(lane, run.now.rate, player.scene.body.overridden)
            selected = self._desk.screen.sidebar and len(shots) > 1 and shot.lane_index == player.selected
            titles.append(
                lane_text.header(ink, canvas, place.header, layout.narrow, pixels, lane, shot.subject, detail, selected)
            )
            lane_text.notes(ink, canvas, place, shot, lane)
            if place.scoreboard.height:
                lane_text.scoreboard(ink, canvas, place.scoreboard, layout.narrow, shot.subject)
            if shot is not shots[0]:
                ink.fill(
                    canvas,
                    Rect(shot.rect.left, ink.px(24), shot.rect.left + 1, layout.stage.bottom - ink.px(16)),
                    "control",
                )
        if note := layout.footnote if layout.footnote.height else None:
            text = ink.shortened(lane_text.FOOTNOTE, ink.px(SMALL), note.width)
            ink.write(
                canvas, (note.left + note.right) / 2, note.top + ink.px(2), text, ink.px(SMALL), "quiet", align=0.5
            )
        return titles

    def _slide_equations(
        self, canvas: imgui.ImDrawList, rect: Rect, names: tuple[str, ...], subjects: list[Subject]
    ) -> None:
        player, pad = self._desk.player, self.ink.px(40)
        self.ink.fill(canvas, rect, "panel")
        inside = Rect(rect.left + pad, rect.top + pad / 2, rect.right - pad, rect.bottom)
        shown = [subjects[index] for index in player.visible]
        self._equations.large(canvas, inside, names, subjects[player.selected], shown, self._desk.screen)

    def _cards(self, canvas: imgui.ImDrawList, layout: Layout) -> None:
        desk, ink, screen = self._desk, self.ink, self._desk.screen
        if screen.help:
            cards.help_card(ink, canvas, layout.window)
        if screen.notes and desk.presenter:
            cards.speaker_notes(ink, canvas, layout.stage, desk.presenter)
        cards.notices(ink, canvas, layout.stage, desk)
        if screen.halo:
            cards.halo(ink, canvas)
        if screen.blank:
            canvas.add_rect_filled(layout.window[:2], layout.window[2:], 0xFF000000)

    def readout(self, layout: Layout, text: str) -> None:
        room, ink, canvas = layout.lanes[-1].room, self.ink, imgui.get_background_draw_list()
        ink.write(canvas, room.right - ink.px(16), room.bottom - ink.px(32), text, ink.px(SMALL), "quiet", align=1)
