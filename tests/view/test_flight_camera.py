"""The flight camera, on a body that comes down late or never."""

import shutil
from math import dist
from pathlib import Path

import pytest
from samples import write

from gyroscene.physics.rotation import ZERO

SPECKS = (Path(__file__).parent / "faults" / "specks.toml").read_text("utf-8")
ENDLESS = SPECKS.replace("loop=0.6\n", "")


@pytest.mark.parametrize(
    ("text", "times", "least_size"),
    [
        (SPECKS, (0, 0.3, 0.6), 0.3),
        (SPECKS.replace("gravity=0", "gravity=0.01").replace("[start]", "[start]\nposition=[0,0,2]"), (0, 0.6), 0.3),
        (ENDLESS, (0, 2, 30), 0.12),
        (ENDLESS.replace("[start]", "[start]\nposition=[0,0,100]"), (0, 30), 0.12),
        (ENDLESS.replace("velocity=[1,0,0]", "velocity=[0,0,-20]"), (0, 5), 0.12),
    ],
    ids=["looping", "nearly weightless", "endless", "far above the floor", "downwards"],
)
def test_the_body_stays_large_and_in_the_picture(drive, text, times, least_size):
    """`least_size` is the body's diameter over the width of its lane."""
    shutil.copy(Path(__file__).parent / "faults" / "bat.toml", ".")
    app = drive(write(text), sidebar=False)
    app.press("space")
    for time in times:
        app.player.run.go_to(time)
        app.app.settle()
        for shot in app.app.shots:
            assert shot.rect.inset(20).contains(*shot.eye.project(ZERO))
            assert dist(shot.eye.project((0, 0, -1)), shot.eye.project((0, 0, 1))) > least_size * shot.rect.width
