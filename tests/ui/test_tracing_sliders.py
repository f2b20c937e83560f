"""A slider must never wait for the tracer.

Each scene is tried in a fresh process, which is this file run as a program, so that nothing has been traced before.
"""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("scene", ["flip", "top", "dumbbell", "stool", "reaction-wheel", "race", "drop", "crowd"])
def test_nothing_is_traced_while_any_slider_moves(scene):
    result = subprocess.run([sys.executable, __file__, scene], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def drag_every_slider(scene):
    from driver import Driver

    traced = []

    def note_tracing(event, arguments):
        if event == "compile" and arguments[1] == "<traced equations>":
            traced.append(event)

    sys.addaudithook(note_tracing)
    app = Driver(scene, size=(1280, 2400))
    app.wait(0.3)
    sliders = list(app.sliders)
    assert len(sliders) > 6 and traced
    for label in sliders:
        app.workspace.files.open(scene)
        app.frames(2)
        app.point(*app.spot(label))
        app.frames(2)
        while traced:  # The sidebar prepares while the pointer is over it. A slow machine takes more frames.
            traced.clear()
            app.frames(2)
        app.events.button("mouse1", True)
        for fraction in (0.6, 0.3, -0.2, 0.5, 1.2):
            app.point(*app.spot(label, fraction))
        assert not traced, label
        app.events.button("mouse1", False)
        app.frames(2)
    app.close()


if __name__ == "__main__":
    sys.path[:1] = map(str, Path(__file__).absolute().parents[1:3])
    drag_every_slider(sys.argv[1])
