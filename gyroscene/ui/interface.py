"""Everything that is drawn over the 3D picture, part by part."""

from imgui_bundle import imgui

from ..control.workspace import Workspace
from ..explain.sample import LaneSample
from ..view import headings
from ..view.axes import LANE_ROLES
from ..view.picked_part import outline_of_the_picked_part
from ..view.rect import Rect
from ..view.shot import Shot
from .hud import cards, lane_text
from .hud.labels import Labels
from .hud.plots import Plots, PlottedLane
from .hud.slide import SlideView
from .input import pen
from .kit.guard import Guard
from .kit.layout import Layout, arrange
from .kit.painter import SMALL
from .kit.pictures import Pictures
from .kit.throttle import NUMBERS
from .kit.widgets import OVERLAID, window
from .layout_request import layout_request
from .panels import Panels


class Interface:
    def __init__(self, workspace: Workspace, guard: Guard, pictures: Pictures) -> None:
        self._workspace = workspace
        self._guard = guard
        self.panels = Panels(workspace, guard, pictures)
        self.painter, self.throttle = self.panels.painter, self.panels.widgets.throttle
        self._texts: list[Rect] = []
        self._lane_painter, self._slide_painter = self.painter.sibling(), self.painter.sibling()
        self._labels, self._plots = Labels(self._lane_painter), Plots(self._lane_painter, self.throttle)
        self._slide = SlideView(self._slide_painter)

    @property
    def highlighted(self) -> str | None:
        """The role of the term under the pointer."""
        return self.panels.highlighted or self._slide.sheet.highlighted

    def layout(self, size: tuple[int, int]) -> Layout:
        """Return where everything goes in a window of this size, and scale the painters to suit."""
        layout = arrange(size, self._workspace.settings.text_size, layout_request(self._workspace))
        for painter, unit in ((self._lane_painter, layout.lane_unit), (self._slide_painter, layout.unit)):
            if painter.palette is not self.painter.palette or painter.unit != unit:
                painter.use(self.painter.palette, unit)
        return layout

    def draw(
        self, layout: Layout, samples: list[LaneSample], shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        workspace = self._workspace
        guard = self._guard
        behind = imgui.get_background_draw_list()
        pointing = self.highlighted
        self.panels.highlighted = None
        self._slide.sheet.highlighted = None
        shows = (layout, workspace.screen, workspace.settings, id(workspace.player.scene), workspace.player.selected)
        self.throttle.begin(shows, workspace.stage_is_visible and workspace.player.clock.moving and not pointing)
        if shots:
            self._lanes(behind, layout, shots, fades, seconds)
        guard.run("slide", self._slide_parts, behind, layout, samples, seconds)
        if not workspace.screen.presenter_open:
            self.panels.draw(layout.window, (layout.sidebar, layout.timeline, layout.strip), samples)
        guard.run("pen", pen.handle, workspace, layout.frame)
        guard.run("pen", pen.draw, self.painter, behind, workspace, layout.frame)
        guard.run("cards", self._cards, imgui.get_foreground_draw_list(), layout)

    def _lanes(
        self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        player = self._workspace.player
        guard = self._guard
        self.throttle.limit_redraws(NUMBERS, "lane text")
        with window("lane text", layout.window, OVERLAID) as to_be_filled:
            if to_be_filled:
                (own := imgui.get_window_draw_list()).push_clip_rect_full_screen()
                self._texts = guard.run("lane text", self._lane_text, own, layout, shots) or []
                if layout.hint.height:
                    guard.run("hint", cards.hint, self.painter, own, layout.hint, player.heading[1])
                own.pop_clip_rect()
        guard.run("labels", self._labels.draw, canvas, layout, shots, self._texts, fades, seconds)
        if self._workspace.builder.shape and self._workspace.screen.for_the_audience.side == "simulation":
            guard.run("picked part", self._picked_part, canvas, shots)
        if layout.lanes[0].plot.height:
            lanes = [
                PlottedLane(shot.lane_index, shot.sample, lane.plot)
                for shot, lane in zip(shots, layout.lanes, strict=True)
            ]
            if layout.plot_backing:
                self.painter.fill(canvas, layout.plot_backing, "stage", 0.92, 16)
            large = layout.large_plot_labels
            guard.run("plot", self._plots.draw, player, lanes, layout.shared_plot, large, seconds)

    def _picked_part(self, canvas: imgui.ImDrawList, shots: list[Shot]) -> None:
        workspace = self._workspace
        for shot in shots:
            lane = workspace.player.scene.lanes[shot.lane_index]
            canvas.push_clip_rect(shot.rect[:2], shot.rect[2:])
            for start, end in outline_of_the_picked_part(workspace.builder, lane, shot):
                canvas.add_line(start, end, self.painter.color("momentum", 0.85), self.painter.px(2))
            canvas.pop_clip_rect()

    def _lane_text(self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot]) -> list[Rect]:
        """Returns where the titles and notes are."""
        workspace = self._workspace
        painter = self._lane_painter
        now = self._workspace.player.run.now
        texts = []
        lanes = [now.lanes[shot.lane_index] for shot in shots]
        whole = workspace.slide_in_full
        pixels = lane_text.title_size(painter, lanes, layout.lanes[0].header.width, layout.narrow)
        one_world = workspace.player.layout != "split"
        choosing = workspace.screen.for_the_audience.sidebar and len(shots) > 1 and not workspace.editing
        for lane, shot, place in zip(lanes, shots, layout.lanes, strict=True):
            if not whole or whole.headings:
                detail = headings.tagline(lane, now.rate)
                selected = shot.lane_index == workspace.player.selected
                header = (place.header, layout.narrow, pixels, lane, shot.sample, detail, choosing and selected)
                role = LANE_ROLES[shot.lane_index] if one_world else "text"
                texts.append(lane_text.header(painter, canvas, *header, role))
            column = place.room._replace(left=place.scoreboard.left, right=place.scoreboard.right)
            own = place._replace(room=column) if one_world else place
            texts += lane_text.notes(painter, canvas, own, shot, lane)
            texts += lane_text.readouts(painter, canvas, own, shot.sample, workspace.player.scene.readouts)
            if place.scoreboard.height:
                lane_text.scoreboard(painter, canvas, place.scoreboard, layout.narrow, shot.sample, lane)
            lane_text.dividers(painter, canvas, place, layout.lanes[0])
        if (note := layout.footnote).height:
            x = (note.left + note.right) / 2
            y = note.top + painter.px(2)
            small = painter.px(SMALL)
            painter.write(
                canvas,
                x,
                y,
                painter.shortened(headings.footnote([lane.setup for lane in lanes]), small, note.width),
                small,
                "quiet",
                align=0.5,
            )
        return texts

    def _slide_parts(self, canvas: imgui.ImDrawList, layout: Layout, samples: list[LaneSample], seconds: float) -> None:
        player = self._workspace.player
        presenter = self._workspace.presenter
        if not presenter:
            return
        if layout.panel.width:
            lanes = (samples[player.selected], [samples[index] for index in player.visible])
            self._slide.panel(canvas, layout, presenter, lanes, seconds)
        if layout.banner.height:
            self._slide.title(canvas, layout.banner, presenter.slide.words.page)
        if layout.caption.height:
            self._slide.caption(canvas, layout.caption, presenter, bool(layout.lanes) and not player.clock.moving)
        if layout.frame != layout.window:
            canvas.add_rect(layout.frame[:2], layout.frame[2:], self.painter.color("hover"), 0, self.painter.px(2))

    def _cards(self, canvas: imgui.ImDrawList, layout: Layout) -> None:
        workspace = self._workspace
        painter = self.painter
        screen = self._workspace.screen.for_the_audience
        if screen.notes and workspace.presenter:
            cards.speaker_notes(painter, canvas, layout.stage, workspace.presenter)
        if not (workspace.before_an_audience or screen.presenter_open):
            cards.notices(painter, canvas, layout.stage, workspace)
        if screen.halo:
            cards.halo(painter, canvas)
        if screen.blank:
            canvas.add_rect_filled(layout.window[:2], layout.window[2:], 0xFF000000)

    def readout(self, layout: Layout, text: str) -> None:
        room = layout.lanes[-1].room if layout.lanes else layout.stage
        painter = self.painter
        x, y = room.right - painter.px(16), room.bottom - painter.px(32)
        painter.write(imgui.get_foreground_draw_list(), x, y, text, painter.px(SMALL), "quiet", align=1)
