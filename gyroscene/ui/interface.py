"""Draws everything that lies over the 3D picture, part by part."""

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
from .kit.throttle import READOUT_INTERVAL
from .kit.widgets import OVERLAID, window
from .layout_request import layout_request
from .panels import Panels

_BLACK = 0xFF000000


class Interface:
    """The interface draws the lanes' text, labels and plots, and the slide, the panels and the cards."""

    def __init__(self, workspace: Workspace, guard: Guard, pictures: Pictures) -> None:
        self._workspace = workspace
        self._guard = guard
        self.panels = Panels(workspace, guard, pictures)
        self.painter = self.panels.painter
        self.throttle = self.panels.widgets.throttle
        self._text_rects: list[Rect] = []  # The places of the lanes' titles and notes, which labels must avoid.
        self._lane_painter = self.painter.sibling()
        self._slide_painter = self.painter.sibling()
        self._labels = Labels(self._lane_painter)
        self._plots = Plots(self._lane_painter, self.throttle)
        self._slide = SlideView(self._slide_painter)

    @property
    def highlighted(self) -> str | None:
        """Return the colour role of the equation term that is under the pointer."""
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
        """Draw one frame of everything that lies over the 3D picture.

        `samples` has every lane, and `shots` only the visible lanes. `fades` says how far each overlay has eased in,
        and `seconds` is the real time since the last frame.
        """
        workspace = self._workspace
        guard = self._guard
        background = imgui.get_background_draw_list()
        was_highlighted = self.highlighted
        self.panels.highlighted = None
        self._slide.sheet.highlighted = None
        contents = (layout, workspace.screen, workspace.settings, id(workspace.player.scene), workspace.player.selected)
        is_playing = workspace.stage_is_visible and workspace.player.clock.moving
        self.throttle.begin(contents, is_playing and not was_highlighted)
        if shots:
            self._draw_over_the_lanes(background, layout, shots, fades, seconds)
        guard.run("slide", self._draw_slide, background, layout, samples, seconds)
        if not workspace.screen.presenter_open:
            self.panels.draw(layout.window, (layout.sidebar, layout.timeline, layout.strip), samples)
        guard.run("pen", pen.handle, workspace, layout.frame)
        guard.run("pen", pen.draw, self.painter, background, workspace, layout.frame)
        guard.run("cards", self._draw_cards, imgui.get_foreground_draw_list(), layout)

    def _draw_over_the_lanes(
        self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot], fades: dict[str, float], seconds: float
    ) -> None:
        """Draw the lanes' text, labels and plots. Each is guarded, so that one that fails does not stop the rest."""
        player = self._workspace.player
        guard = self._guard
        self.throttle.limit_redraws(READOUT_INTERVAL, "lane text")
        with window("lane text", layout.window, OVERLAID) as needs_drawing:
            if needs_drawing:
                text_canvas = imgui.get_window_draw_list()
                text_canvas.push_clip_rect_full_screen()
                self._text_rects = guard.run("lane text", self._draw_lane_text, text_canvas, layout, shots) or []
                if layout.hint.height:
                    _, description = player.heading
                    guard.run("hint", cards.hint, self.painter, text_canvas, layout.hint, description)
                text_canvas.pop_clip_rect()
        guard.run("labels", self._labels.draw, canvas, layout, shots, self._text_rects, fades, seconds)
        if self._workspace.builder.shape and self._workspace.screen.for_the_audience.sidebar_contents == "simulation":
            guard.run("picked part", self._draw_picked_part, canvas, shots)
        if layout.lanes[0].plot.height:
            lanes = [
                PlottedLane(shot.lane_index, shot.sample, lane.plot)
                for shot, lane in zip(shots, layout.lanes, strict=True)
            ]
            if layout.plot_backing:
                self.painter.fill(canvas, layout.plot_backing, "stage", opacity=0.92, rounding=16)
            large = layout.large_plot_labels
            guard.run("plot", self._plots.draw, player, lanes, layout.shared_plot, large, seconds)

    def _draw_picked_part(self, canvas: imgui.ImDrawList, shots: list[Shot]) -> None:
        workspace = self._workspace
        for shot in shots:
            lane = workspace.player.scene.lanes[shot.lane_index]
            canvas.push_clip_rect(shot.rect[:2], shot.rect[2:])
            for start, end in outline_of_the_picked_part(workspace.builder, lane, shot):
                canvas.add_line(start, end, self.painter.color("momentum", 0.85), self.painter.px(2))
            canvas.pop_clip_rect()

    def _draw_lane_text(self, canvas: imgui.ImDrawList, layout: Layout, shots: list[Shot]) -> list[Rect]:
        """Draw the text round each lane, and return the places of the headers, notes and readouts."""
        workspace = self._workspace
        player = workspace.player
        painter = self._lane_painter
        now = player.run.now
        lanes = [now.lanes[shot.lane_index] for shot in shots]
        slide = workspace.slide_in_full
        pixels = lane_text.title_size(painter, lanes, layout.lanes[0].header.width, layout.narrow)
        one_world = player.layout != "split"
        marks_selection = workspace.screen.for_the_audience.sidebar and len(shots) > 1 and not workspace.editing
        rects = []
        for lane, shot, place in zip(lanes, shots, layout.lanes, strict=True):
            sample = shot.sample
            if not slide or slide.headings:
                tagline = headings.tagline(lane, now.rate)
                selected = marks_selection and shot.lane_index == player.selected
                role = LANE_ROLES[shot.lane_index] if one_world else "text"
                header = lane_text.draw_header(
                    painter, canvas, place.header, layout.narrow, pixels, lane, sample, tagline, selected, role
                )
                rects.append(header)
            column = place
            if one_world:  # The lanes share one room, so each lane's text keeps to the column over its scoreboard.
                room = place.room._replace(left=place.scoreboard.left, right=place.scoreboard.right)
                column = place._replace(room=room)
            rects += lane_text.draw_notes(painter, canvas, column, shot, lane)
            rects += lane_text.draw_readouts(painter, canvas, column, sample, player.scene.readouts)
            if place.scoreboard.height:
                lane_text.draw_scoreboard(painter, canvas, place.scoreboard, layout.narrow, sample, lane)
            lane_text.draw_dividers(painter, canvas, place, layout.lanes[0])
        if layout.footnote.height:
            lane_text.draw_footnote(painter, canvas, layout.footnote, lanes)
        return rects

    def _draw_slide(self, canvas: imgui.ImDrawList, layout: Layout, samples: list[LaneSample], seconds: float) -> None:
        """Draw the parts of the slide that the layout has room for. A part that is not shown has no area."""
        player = self._workspace.player
        presenter = self._workspace.presenter
        if not presenter:
            return
        if layout.panel.width:
            visible = [samples[index] for index in player.visible]
            self._slide.draw_panel(canvas, layout, presenter, samples[player.selected], visible, seconds)
        if layout.banner.height:
            self._slide.draw_title(canvas, layout.banner, presenter.slide.words.page)
        if layout.caption.height:
            paused = bool(layout.lanes) and not player.clock.moving
            self._slide.draw_caption(canvas, layout.caption, presenter, paused)
        if layout.frame != layout.window:  # In the editor the slide is drawn small, inside an outline.
            canvas.add_rect(
                layout.frame[:2],
                layout.frame[2:],
                self.painter.color("hover"),
                rounding=0,
                thickness=self.painter.px(2),
            )

    def _draw_cards(self, canvas: imgui.ImDrawList, layout: Layout) -> None:
        """Draw what lies on top of all else: the notes, the notices, the halo and the black of a blank screen."""
        workspace = self._workspace
        painter = self.painter
        screen = workspace.screen.for_the_audience
        if screen.notes and workspace.presenter:
            cards.draw_speaker_notes(painter, canvas, layout.stage, workspace.presenter)
        if not (workspace.before_an_audience or screen.presenter_open):
            cards.notices(painter, canvas, layout.stage, workspace)
        if screen.halo:
            cards.halo(painter, canvas)
        if screen.blank:
            canvas.add_rect_filled(layout.window[:2], layout.window[2:], _BLACK)

    def draw_frame_time(self, layout: Layout, text: str) -> None:
        room = layout.lanes[-1].room if layout.lanes else layout.stage
        painter = self.painter
        x = room.right - painter.px(16)
        y = room.bottom - painter.px(32)
        painter.write(imgui.get_foreground_draw_list(), x, y, text, painter.px(SMALL), "quiet", align=1)
