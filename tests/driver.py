"""Works the whole app as a person would, through input events, and looks at its pixels."""

import time
from contextlib import nullcontext

import numpy as np
import pyperclip
import pytest
from imgui_bundle import imgui

from gyroscene.app.frame import App
from gyroscene.app.presenter_window import PresenterScreen
from gyroscene.control.player import Player
from gyroscene.control.prepared_talk import prepare
from gyroscene.control.screen import Screen
from gyroscene.control.settings import Settings
from gyroscene.control.workspace import Workspace
from gyroscene.formats.files import locate
from gyroscene.scene.library import open_scene
from gyroscene.scene.talk import read_talk
from gyroscene.simulation.run import FRAME_WORK
from gyroscene.ui.kit.painter import Painter
from gyroscene.view.display import offscreen
from gyroscene.view.palette import PALETTES

WIDGETS = (
    "button",
    "checkbox",
    "slider_float",
    "input_text",
    "input_text_multiline",
    "input_text_with_hint",
    "collapsing_header",
    "selectable",
)


class Driver:
    def __init__(self, scene="flip", talk=None, size=(1280, 720), strict=True, theme="dark", text_size=1.0, **screen):
        self.spots, self.texts, self.second, self.draws_thumbnails = {}, [], None, False
        self.sliders = {}
        self._patches = pytest.MonkeyPatch()
        for name in (*WIDGETS, "begin_combo", "invisible_button"):
            self._patches.setattr(imgui, name, self._noting_spot(getattr(imgui, name), name == "begin_combo"))
        self._patches.setattr(imgui, "text_unformatted", self._noting_text(imgui.text_unformatted, 0))
        self._patches.setattr(Painter, "write", self._noting_text(Painter.write, 4))
        self.clipboard = ""  # The desktop's own is not ours to fill.
        self._patches.setattr(pyperclip, "copy", lambda text: setattr(self, "clipboard", text))
        self._patches.setattr(pyperclip, "paste", lambda: self.clipboard)
        self.workspace = Workspace(
            Player(open_scene(str(scene)), FRAME_WORK), Screen(**screen), Settings(theme, text_size)
        )
        self.player, self.camera = self.workspace.player, self.workspace.camera
        self.player.clock.budget = 60  # However slow the computer, simulated time keeps up.
        if talk:
            self.workspace.present(prepare(read_talk(locate(str(talk), "talk", "talks")), FRAME_WORK), 0)
        self.app = App(offscreen(size), self.workspace, strict)
        self.events = self.app.events
        self.app.settle()

    def _noting_spot(self, widget, opens_popup):
        def noting(label, *arguments, **options):
            corner = imgui.get_cursor_screen_pos()
            result = widget(label, *arguments, **options)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            spot = (corner.x, corner.y, corner.x + 40, corner.y + 16) if opens_popup else (*low, *high)
            self.spots[label] = spot
            if widget.__name__ == "slider_float":
                self.sliders[label] = spot
            return result

        return noting

    def _noting_text(self, function, position):
        def noting(*arguments, **options):
            self.texts.append(arguments[position])
            return function(*arguments, **options)

        return noting

    def open_the_presenters_window(self, size=(1280, 720)):
        """From now on, the keys and the mouse are its."""
        self.second = PresenterScreen(offscreen(size, main=False), self.app)
        self.workspace.arrange(presenter_open=True)
        self.events = self.second.events
        self.frames(2)

    def close_the_presenters_window(self):
        self.second.close()
        self.second, self.events = None, self.app.events
        self.workspace.arrange(presenter_open=False)

    def _input(self):
        return self.second.active() if self.second and self.events is self.second.events else nullcontext()

    def close(self):
        if self.second:
            self.second.close()
        self.app.close()
        self._patches.undo()

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.spots, self.texts = {}, []
            self.workspace.files.poll()
            if self.draws_thumbnails:
                self.app.services.thumbnails.poll()
            self.app.compose(seconds)
            if self.second:
                self.second.compose(seconds)

    def deliver(self):
        """As many frames as it takes for all the input to arrive."""
        self.frames()
        while self.events.queue:
            self.frames()

    def wait(self, seconds):
        self.frames(round(seconds * 10), 0.1)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.notices
            self.frames()
            time.sleep(0.01)

    def hold(self, key, down):
        with self._input():
            self.events.position_key(key, down)

    def _each(self, names, down):
        for name in names:
            with self._input():
                self.events.button(name, down)
            self.deliver()

    def hold_down(self, chord):
        self._each(chord.split("+"), True)

    def release(self, chord):
        self._each(reversed(chord.split("+")), False)

    def press(self, *chords):
        for chord in chords:
            self._each(chord.split("+"), True)
            self._each(reversed(chord.split("+")), False)

    def type(self, text):
        for character in text:
            if character == "\n":
                self.press("enter")
                continue
            with self._input():
                self.events.character(ord(character))
            self.deliver()
        self.frames()  # in which the last one is applied

    def point(self, x, y):
        with self._input():
            self.events.pointer((x, y))
        self.frames(2)

    def drag(self, start, end, holding="mouse1"):
        self.point(*start)
        self._each(holding.split("+"), True)
        self.point(*end)
        self._each(reversed(holding.split("+")), False)

    def spot(self, label, share=0.5):
        """A point on the widget whose label ends so."""
        label = label if label in self.spots else next(name for name in self.spots if name.endswith(label))
        left, top, right, bottom = self.spots[label]
        return left + share * (right - left), (top + bottom) / 2

    def click(self, *labels, share=0.4):
        for label in labels:
            self._scroll_to(label)
            self.drag(self.spot(label, share), self.spot(label, share))
            self.frames(2)

    def _scroll_to(self, label):
        with self._input():
            if imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or "Coupling" not in self.spots:
                return
        top, bottom = self.spot("Equations")[1] + 25, self.spots["Coupling"][1] - 25
        names = list(self.spots)
        index = names.index(next(name for name in names if name.endswith(label)))
        scrolls = names.index("Equations") < index < names.index("Coupling")
        while scrolls and not top < self.spot(label)[1] < bottom + 8:
            before = self.spot(label)[1]
            self.point(20, (top + bottom) / 2)
            self.press("wheel_up" if before <= top else "wheel_down")
            self.frames(1, 0.05)
            if self.spot(label)[1] == before:
                return

    def scroll_to_the_end(self):
        self.point(20, 400)
        for _ in range(10):
            self.press("wheel_down")
            self.frames(1, 0.1)

    def enter(self, label, text):
        self.click(f"##{label} value")
        self.type(text)
        self.press("enter")
        self.frames()

    @property
    def screen(self):
        return self.workspace.screen

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.workspace.notices.shown)

    @property
    def lanes(self):
        return self.player.run.now.lanes

    @property
    def models(self):
        return [lane.spec.model_name for lane in self.lanes]

    def picture(self):
        self.texts = []
        self.app.settle()
        return self.app.display.draw_and_capture()


def count(pixels, role, theme="dark"):
    """How many pixels have this role's hue, however they are lit."""
    color = np.array(PALETTES[theme][role])
    rows = pixels.reshape(-1, 3) / 255
    size = np.linalg.norm(rows, axis=1)
    return int(np.count_nonzero((size > 0.6) & (rows @ color > 0.995 * size * np.linalg.norm(color))))
