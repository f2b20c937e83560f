"""What stands round a body: the diving board, the ramp, the arrows on a stool, and the labels in one world."""

from itertools import combinations

import numpy as np
import pytest
from samples import write

from gyroscene.physics.rotation import to_world
from gyroscene.scene.viewpoint import VIEWS
from gyroscene.view.charts import ChartPlanner
from gyroscene.view.label_places import LabelPlacer
from gyroscene.view.rect import Rect

SMALL = {"size": (640, 360), "sidebar": False}
RACE = """
layout = "abreast"
camera = "flight"
[start]
omega = [0, 0, 0]
[ground]
slope_deg = 12
friction = "rolling"
[[lane]]
model = "euler"
name = "disc"
body = { shape = "disc.toml" }
[[lane]]
model = "euler"
name = "ball"
body = { shape = "ball.toml" }
"""


def race():
    write("[[part]]\nkind = 'cylinder'\nradius = 0.1\nlength = 0.03\nmass = 1", "disc.toml")
    write("[[part]]\nkind = 'ellipsoid'\nradii = [0.1, 0.1, 0.1]\nmass = 1", "ball.toml")
    return write(RACE)


def corners_in_the_world(part, sample):
    """Return a drawn part's vertices in metres."""
    on_the_stage = np.array([to_world(part.q, vertex) for vertex in part.figure.surface.vertices.tolist()])
    return (on_the_stage * part.size + part.position) * sample.figure.radius + sample.state.position


def test_the_diver_starts_on_a_board_that_stays_behind_and_stands_in_the_water(drive):
    app = drive("diver", **SMALL)
    shot = app.app.shots[1]
    *body, board = (corners_in_the_world(part, shot.sample) for part in shot.figures)
    toes = min(np.vstack(body), key=lambda point: point[2])
    assert board[:, 2].max() == pytest.approx(toes[2], abs=0.02)
    assert board[:, 0].min() < toes[0] < board[:, 0].max() + 0.1
    assert board[:, 2].min() == pytest.approx(0, abs=0.01)
    app.player.run.go_to(1.0)
    app.app.settle()
    later = app.app.shots[1]
    assert corners_in_the_world(later.figures[-1], later.sample) == pytest.approx(board)


@pytest.mark.parametrize("scene", ["flip", "race"])
def test_a_body_that_does_not_start_in_the_air_gets_no_board(drive, scene):
    app = drive(scene, **SMALL)
    before = len(app.app.shots[0].figures)
    app.player.change({"backdrop": "pool"})
    app.picture()
    assert len(app.app.shots[0].figures) == before


def test_on_the_stool_h_is_on_the_wheel_and_l_keeps_its_length(drive):
    app = drive("stool-wheel", **SMALL)
    lengths = []
    for time in (0.5, 7):
        app.player.run.go_to(time)
        app.app.settle()
        shot = app.app.shots[1]
        arrows = {arrow.role: arrow for arrow in shot.sketches["limbs"].marks}
        rises = {role: arrow.tip[2] - arrow.base[2] for role, arrow in arrows.items()}
        names = [body.name for body in shot.sample.system.bodies]
        assert arrows["wheel"].base == shot.sample.staging.parts[names.index("wheel")].position
        assert rises["wheel"] + rises.get("spin", 0) == pytest.approx(rises["momentum"], abs=0.02)
        lengths.append(rises)
    upright, turned_over = lengths
    assert turned_over["momentum"] == pytest.approx(upright["momentum"], rel=0.05)
    assert turned_over["spin"] == pytest.approx(2 * upright["wheel"], rel=0.05)


@pytest.mark.parametrize("layout", ["abreast", "overlaid"])
def test_labels_in_one_world_neither_repeat_nor_overlap(drive, layout):
    app = drive(race(), sidebar=False)
    app.player.change({"layout": layout})
    for time in (0.0, 0.6, 1.2):
        app.player.run.go_to(time)
        app.app.settle()
        placer = LabelPlacer()
        placed = [
            one for shot in app.app.shots for one in placer.place(shot, 720, [], lambda text: (24, 14 * len(text)))
        ]
        boxes = [
            Rect(one.corner[0], one.corner[1] + one.nudge, one.corner[0] + one.width, one.corner[1] + one.nudge + 22)
            for one in placed
            if not one.hidden
        ]
        assert len(boxes) > 4 and not any(first.overlaps(second) for first, second in combinations(boxes, 2))
        assert len({one.label.text for one in placed}) == len(placed)


def test_a_race_from_rest_plots_each_bodys_own_spin(drive):
    app = drive(race(), **SMALL)
    app.player.run.go_to(1.5)
    app.app.settle()
    samples = {shot.lane_index: shot.sample for shot in app.app.shots}
    ((chart,),) = ChartPlanner().plan(app.player, samples, 400, 0.0, is_wide=True, shared=True).columns
    # A roller's acceleration is g sin α / (1 + k), where k is 1/2 for a disc and 2/5 for a ball.
    expected = [9.81 * np.sin(np.radians(12)) / (1 + k) * 1.5 / 0.1 for k in (0.5, 0.4)]
    assert [np.abs(line.y).max() for line in chart.lines] == pytest.approx(expected, rel=0.04)


def test_a_ramp_reaches_back_to_where_a_followed_body_began(drive):
    app = drive(race(), **SMALL)
    app.player.change({"layout": "split"})
    app.camera.go_to(VIEWS["home"])
    app.player.run.go_to(1.5)
    app.app.settle()
    shot = app.app.shots[1]
    rolled = (shot.sample.state.position[0] - shot.sample.first.position[0]) / shot.sample.figure.radius
    assert shot.backdrop.least_length > rolled > 10
