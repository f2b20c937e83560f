"""Everything that is drawn over the 3D picture, part by part."""

from imgui_bundle import imgui

from ..control.workspace import Workspace
from ..explain.plots import PLOTS
from ..explain.sample import LaneSample
from ..simulation.run import Run
from ..view.palette import PALETTES
from ..view.rect import Rect
from ..view.shot import Shot
from .hud import cards, lane_text
from .hud.labels import Labels
from .hud.plots import Plots, Plotted
from .hud.timeline import timeline
from .kit.guard import Guard
from .kit.layout import Layout, Wants, arrange, unit_for
from .kit.painter import SMALL, Painter
from .kit.style import dress
from .kit.widgets import Widgets
from .sidebar.equations_panel import EquationsPanel
from .sidebar.file_dialog import FileDialog
from .sidebar.sidebar import Sidebar


class Interface:
    def __init__(self, workspace: Workspace, guard: Guard) -> None:
        self.painter = Painter()
        self._lane_painter = self.painter.sibling()
        self._workspace, self._guard = workspace, guard
        self.widgets = Widgets(self.painter, workspace.notices, workspace.edits)
        self.equations = EquationsPanel(self.widgets)
        self._sidebar = Sidebar(self.widgets, workspace, self.equations, guard)
        self._labels, self._plots = Labels(self._lane_painter), Plots(self._lane_painter)
        self._dialog = FileDialog(self.widgets, workspace)
        self._dressed_for: object = None

    def prepare(self, size: tuple[int, int]) -> None:
        """Before ImGui's frame begins, which is when it reads the size of its font."""
        theme, text_size = self._workspace.settings
        if self._dressed_for != (size, theme, text_size):
            self._dressed_for = (size, theme, text_size)
            self.painter.use(PALETTES[theme], unit_for(size, text_size))
            dress(self.painter)

    def layout(self, size: tuple[int, int]) -> Layout:
        screen, player, presenter = self._workspace.screen, self._workspace.player, self._workspace.presenter
        slide = presenter.slide if presenter and not presenter.strayed else None
        models = [player.run.now.lanes[index].spec.model for index in player.visible]
        large_plot = bool(slide and slide.large_plot)
        side = "alone" if screen.tab == "equations" and screen.alone else screen.tab
        wants = Wants(
            lanes=len(models),
            side=side if screen.sidebar else "slide" if slide and slide.equations else None,
            timeline=screen.sidebar,
            caption=bool(slide and slide.caption),
            hint=screen.sidebar and not slide and bool(player.scene.description),
            footnote=any(model.engine for model in models),
            scoreboard=not large_plot
            and not player.scene.flights
            and any(not model.source.exact or (screen.sidebar and not model.source.coupled) for model in models),
            plot_panels=max(len(PLOTS[player.scene.plot].panels), 1) * (large_plot or "plots" in player.scene.show),
            large_plot=large_plot,
        )
        layout = arrange(size, self._workspace.settings.text_size, wants)
        if (self._lane_painter.palette, self._lane_painter.unit) != (self.painter.palette, layout.lane_unit):
            self._lane_painter.use(self.painter.palette, layout.lane_unit)
        return layout

    def draw(
        self, layout: Layout, samples: list[LaneSample], shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        workspace, guard, painter = self._workspace, self._guard, self.painter
        screen, presenter, run = workspace.screen, workspace.presenter, workspace.player.run
        behind, in_front = imgui.get_background_draw_list(), imgui.get_foreground_draw_list()
        self.equations.lit = None
        titles = guard.run("lane text", self._lane_text, behind, layout, shots, run) or []
        guard.run("labels", self._labels.draw, behind, shots, titles, fades, seconds)
        if layout.lanes[0].plot.height:
            lanes = [
                Plotted(run.now.lanes[shot.lane_index], shot.sample, lane.plot)
                for shot, lane in zip(shots, layout.lanes, strict=True)
            ]
            large = bool(presenter and presenter.slide.large_plot)
            guard.run("plot", self._plots.draw, workspace.player, lanes, layout.shared_plot, large, seconds)
        if layout.hint.height:
            guard.run("hint", cards.hint, painter, behind, layout.hint, workspace.player.scene.description)
        if screen.sidebar:
            guard.run("sidebar", self._sidebar.draw, layout.side, samples)
            guard.run("timeline", timeline, self.widgets, workspace, layout.timeline)
        elif presenter and layout.side.width:
            guard.run("equations", self._slide_equations, behind, layout, presenter.slide.equations, samples)
        if presenter and layout.caption.height:
            held = not workspace.player.clock.moving
            guard.run("caption", cards.caption, painter, behind, layout.caption, presenter, held)
        guard.run("file dialog", self._dialog.draw)
        guard.run("cards", self._cards, in_front, layout)

    def _lane_text(self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot], run: Run) -> list[Rect]:
        """Returns where the titles are."""
        painter, player, titles = self._lane_painter, self._workspace.player, []
        lanes = [run.now.lanes[shot.lane_index] for shot in shots]
        pixels = lane_text.title_size(painter, lanes, layout.lanes[0].header.width, layout.narrow)
        for lane, shot, place in zip(lanes, shots, layout.lanes, strict=True):
            detail = lane_text.tagline(lane.setup, run.now.rate)
            selected = self._workspace.screen.sidebar and len(shots) > 1 and shot.lane_index == player.selected
            titles.append(
                lane_text.header(
                    painter, canvas, place.header, layout.narrow, pixels, lane, shot.sample, detail, selected
                )
            )
            lane_text.notes(painter, canvas, place, shot, lane)
            if place.scoreboard.height:
                lane_text.scoreboard(painter, canvas, place.scoreboard, layout.narrow, shot.sample)
            lane_text.dividers(painter, canvas, place, layout.lanes[0])
        if note := layout.footnote if layout.footnote.height else None:
            text = painter.shortened(lane_text.FOOTNOTE, painter.px(SMALL), note.width)
            painter.write(
                canvas,
                (note.left + note.right) / 2,
                note.top + painter.px(2),
                text,
                painter.px(SMALL),
                "quiet",
                align=0.5,
            )
        return titles

    def _slide_equations(
        self, canvas: imgui.ImDrawList, layout: Layout, names: tuple[str, ...], samples: list[LaneSample]
    ) -> None:
        player, rect, pad = self._workspace.player, layout.side, self.painter.px(40)
        self.painter.fill(canvas, rect, "panel")
        inside = Rect(rect.left + pad, rect.top + pad / 2, rect.right - pad, layout.caption.top)
        shown = [samples[index] for index in player.visible]
        self.equations.large(canvas, inside, names, samples[player.selected], shown)

    def _cards(self, canvas: imgui.ImDrawList, layout: Layout) -> None:
        workspace, painter, screen = self._workspace, self.painter, self._workspace.screen
        if screen.help:
            cards.help_card(painter, canvas, layout.window)
        if screen.notes and workspace.presenter:
            cards.speaker_notes(painter, canvas, layout.stage, workspace.presenter)
        cards.notices(painter, canvas, layout.stage, workspace)
        if screen.halo:
            cards.halo(painter, canvas)
        if screen.blank:
            canvas.add_rect_filled(layout.window[:2], layout.window[2:], 0xFF000000)

    def readout(self, layout: Layout, text: str) -> None:
        room, painter, canvas = layout.lanes[-1].room, self.painter, imgui.get_background_draw_list()
        painter.write(
            canvas, room.right - painter.px(16), room.bottom - painter.px(32), text, painter.px(SMALL), "quiet", align=1
        )
