"""Sends seeded random input to the whole app. For a long run: python tests/monkey.py 100000"""

import contextlib
import ctypes
import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))

import numpy as np
import pytest
from driver import Driver
from imgui_bundle import imgui
from PIL import Image
from tosses import FLIPPING, STEADY, save, toss

from gyroscene.control.lane_list import with_model
from gyroscene.control.measuring import add_a_curve, change_row
from gyroscene.control.scene_edits import with_kind
from gyroscene.control.slide_capture import begin_a_talk
from gyroscene.formats.files import bundled
from gyroscene.kinds import KINDS
from gyroscene.scene.models import MODELS as MODEL_NAMES
from gyroscene.simulation.sampling import samples_of
from gyroscene.ui.sidebar.file_dialog import FileDialog
from gyroscene.view.display import Display

# fmt: off
KEYS = [
    *"nrcvthjoflpbgixky", "space", "shift+n", "shift+k", "f1", "f3", "f5", "escape", "enter", "tab", "home", "end",
    "page_down", "page_up", "wheel_up", "wheel_down", "control+z", "control+y", "control+s",
]
JUNK = ["0", "-0", "1e-300", "1e-9", "1e-6", "-3", "180", "9999", "1e9", "1e59", "1e999", "nan", "%s%n", "##", "ω", "",
        "1,5"]
WORDS = ["- a\n", "$\\frac{", "}$", "$$x^2$$", "**b", "θ̇", "中", "نظرية", '"""', "\'''", "[[slide]]\n", "\\", "<a>"]
MODELS = ["return q, omega", "return q, omega * 2", "return q", "return q, omega / 0", "raise SystemExit", "return ("]
FORMULAS = ["1/t", "sqrt(-1)", "9^9^9", "1e300*t", "tan(wx)", "0", "vz", "(", "energy - point1.x"]
# fmt: on
SIZES = [(1, 1), (3, 700), (900, 2), (60, 40), (320, 200), *[(1024, 768), (1280, 720), (800, 1400)] * 6]


class Monkey:
    def __init__(self, seed, talk=None):
        self.random, self.size = random.Random(seed), (1280, 720)
        self.grabbed = False
        self._patch = pytest.MonkeyPatch()
        self._patch.setattr(Display, "size", property(lambda _: self.size))
        # It may save files, so the dialog must never leave this folder.
        enter, here = FileDialog._list_folder, Path.cwd()
        self._patch.setattr(FileDialog, "_list_folder", lambda dialog, _, suffixes: enter(dialog, here, suffixes))
        self._save_a_model(MODELS[0])
        save(*toss(FLIPPING, STEADY))
        save(np.arange(90) / 30, np.tile((0.05, 5, 0.05), (90, 1)), name="log.csv")
        Image.new("RGB", (40, 30), "teal").save("photo.png")
        self.app = Driver(talk=talk, size=(320, 200))
        self.app.player.clock.budget = 0.01
        self.app.app.throttle_redraws()

    def close(self):
        self._stop_exports()
        self.app.close()
        self._patch.undo()

    def _stop_exports(self):
        """A deck would take minutes."""
        exports = self.app.workspace.files.exports
        for path in list(exports.jobs):
            exports.stop(path)

    def _save_a_model(self, line):
        Path("mine.py").write_text(f"def step(q, omega, inertia, torque, dt):\n    {line}\n")

    def _place(self):
        return tuple(self.random.uniform(-0.05, 1.05) * side for side in self.size)

    def _widget(self, ending=""):
        labels = [
            label for label, spot in self.app.spots.items() if label.endswith(ending) and 0 < spot[1] < self.size[1]
        ]
        return self.app.spot(self.random.choice(labels), self.random.random()) if labels else self._place()

    def act(self):
        app, choice, roll = self.app, self.random.choice, self.random.random()
        if roll < 0.25:
            app.press(choice(KEYS))
        elif roll < 0.33:
            app.type(choice("01234567[]?."))
        elif roll < 0.43:
            app.drag(self._place(), self._place(), choice(["mouse1", "mouse3", "shift+mouse1", "control+mouse1"]))
        elif roll < 0.68:
            app.drag(*[self._widget()] * 2)
        elif roll < 0.76:
            app.drag(self._widget(), (choice([-500, 5000]), 300))
        elif roll < 0.86:
            app.drag(*[self._widget(" value")] * 2)
            app.type(choice(JUNK).replace("nan", "nun" if app.screen.dialog else "nan"))  # A file's name is shown.
            app.press("enter")
        elif roll < 0.89:
            app.drag(self._widget("timeline"), self._place())
        elif roll < 0.91:
            self.size = choice(SIZES)
        elif roll < 0.915:
            app.drag(*[self._place()] * 2)  # which may pick a member of a crowd
        elif roll < 0.93:
            app.workspace.edits.add(app.workspace.files.open, choice(bundled("scenes")))
        elif roll < 0.94:
            app.hold(choice("wasdqe"), self.random.random() < 0.3)
        elif roll < 0.965:
            app.workspace.arrange(sidebar=True, tab=choice(["simulation", "simulation", "equations", "talk"]))
        else:
            rare = (
                self._write,
                self._write,
                self._bring_a_file,
                self._change_windows,
                self._add_a_kind,
                self._swap_a_model,
                self._grab,
                self._build,
                self._measure,
            )
            choice(rare)()
        self._stop_exports()
        app.frames(1, choice([0, 1 / 60, 0.1, 0.4, 10]))
        if self.random.random() < 0.03:
            app.frames(1, 0.5)
            app.frames(4)  # in which panels rest
            app.point(*self._place())

    def branch_out(self):
        """So that even a short run reaches the editor and the presenter's window."""
        self._write()
        self._change_windows()

    def _write(self):
        app, workspace = self.app, self.app.workspace
        workspace.edits.add(workspace.edit if workspace.presenter else lambda: begin_a_talk(workspace))
        app.frames(2)
        app.drag(*[self._widget(" box")] * 2)
        app.type("".join(self.random.choices(WORDS, k=2)))

    def _bring_a_file(self):
        workspace, name = (
            self.app.workspace,
            self.random.choice(["mine.py", "mine.py", "log.csv", "toss.csv", "photo.png"]),
        )
        self._save_a_model(self.random.choice(MODELS))
        if name == "photo.png" and workspace.editor:
            workspace.edits.add(workspace.editor.set_picture, Path(name).absolute())
        else:
            workspace.edits.add(workspace.files.open if name == "toss.csv" else workspace.files.put_in_lane, name)
        self.app.frames()
        self.app.until(lambda: not workspace.files.loader.job)

    def _add_a_kind(self):
        player = self.app.player
        kind = self.random.choice([kind for kind in KINDS if kind.sidebar.add])
        self.app.workspace.edits.add(lambda: player.change(with_kind(player.scene, player.selected, kind, False)))

    def _swap_a_model(self):
        """Half the time for a live engine."""
        player = self.app.player
        name = self.random.choice([*MODEL_NAMES, *[name for name, model in MODEL_NAMES.items() if model.live] * 4])
        self.app.workspace.edits.add(lambda: player.set_lanes(with_model(player.lane_list, player.selected, name)))

    def _on_a_body(self):
        shots = self.app.app.shots
        return (shots and self.random.choice(shots).eye.project((0, 0, 0))) or self._place()

    def _grab(self):
        """It may press a key before it lets go."""
        app = self.app
        app.point(*self._on_a_body())
        app.hold_down("control+mouse1")
        app.frames(3, 0.1)
        for _ in range(3):
            app.point(*self._place())
        self.grabbed = any(lane.hand for lane in app.lanes)
        app.release("control")
        app.press(self.random.choice(KEYS))
        app.release("mouse1")

    def _build(self):
        workspace = self.app.workspace
        builder = workspace.builder
        edits = (builder.add_part, builder.copy_part, builder.remove_part, builder.undo, builder.redo)
        workspace.edits.add(self.random.choice(edits) if builder.shape else workspace.files.body.build_a_new_body)

    def _measure(self):
        app = self.app
        app.workspace.arrange(placing_a_marker=True)
        app.drag(*[self._on_a_body()] * 2)
        app.workspace.edits.add(add_a_curve, app.player)
        app.frames()
        if curves := app.player.scene.curves:
            changes = {"formula": self.random.choice(FORMULAS), "dashed": self.random.random() < 0.5}
            app.workspace.edits.add(change_row, app.player, "curve", len(curves) - 1, changes)
            app.workspace.edits.add(app.player.change, {"readouts": [curves[-1].name]})

    def _change_windows(self):
        if self.app.second:
            self.app.close_the_presenters_window()
        elif self.app.workspace.presenter:
            self.app.open_the_presenters_window((320, 200))

    @property
    def doing(self):
        """What a test can check that it has reached."""
        app, models = self.app, [lane.spec.model for lane in self.app.lanes]
        facts = {
            "editing": app.workspace.editing and app.workspace.autosave.unsaved,
            "grabbing": self.grabbed,
            "building": app.workspace.builder.shape,
            "measuring": app.player.scene.markers and app.player.scene.curves,
            "one world": app.player.layout != "split",
            "presenting": app.second,
            "drawing": app.workspace.pen.strokes,
            "code": any(model.code for model in models),
            "log": any(model.recording for model in models),
            "live": any(model.live for model in models),
        } | {kind.name: True for lane in app.lanes for kind in lane.setup.kinds}
        return [name for name, fact in facts.items() if fact]

    def check(self):
        app = self.app
        ours = [
            text for text in app.texts if "is not a number" not in text and not text.endswith((".toml", ".csv", "?"))
        ]
        typed = app.workspace.presenter.talk.source if app.workspace.presenter else ""
        not_numbers = [text for text in ours if re.search(r"\b(nan|inf)\b", text)]
        assert "nan" in typed or not not_numbers, not_numbers
        assert all(np.isfinite(sample.state.q + sample.state.omega).all() for sample in samples_of(app.player.run))
        assert all(np.isfinite([*shot.eye.position, *shot.eye.q]).all() for shot in app.app.shots)
        lists = imgui.get_draw_data().cmd_lists
        for points in (lists[index].vtx_buffer for index in range(len(lists))):
            if len(points):
                raw = np.ctypeslib.as_array((ctypes.c_float * (5 * len(points))).from_address(points.data_address()))
                assert np.isfinite(raw.reshape(-1, 5)[:, :2]).all()


def let_loose(seed, events, talk=None):
    """Returns how many events came while it was doing each thing."""
    monkey, counts = Monkey(seed, talk), Counter()
    try:
        for number in range(events):
            monkey.branch_out() if number == events // 2 else monkey.act()
            monkey.check()
            counts.update(monkey.doing)
            if number % 20 == 0:
                monkey.app.app.display.draw()
    finally:
        monkey.close()
    return counts


if __name__ == "__main__":
    total, first_seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    for seed in range(first_seed, first_seed + total // 1000):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "APPDATA", "HOME"), folder))  # for its drafts
            counts = let_loose(seed, 1000, (None, None, None, None, *bundled("talks"))[seed % 9])
            print(f"seed {seed}: 1000 events", dict(counts), flush=True)
