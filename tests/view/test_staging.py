import numpy as np
import pytest
from samples import free_scene, scene_from, write

from gyroscene.formats.files import locate
from gyroscene.shapes.figure import prop_figure
from gyroscene.shapes.library import load_shape
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of
from gyroscene.view.headings import flip_count
from gyroscene.view.label_places import LabelPlacer

BALL = "[[part]]\nkind = 'ellipsoid'\nradii = [3, 2, 1]\nmass = 1\ncolor = '#0000FF'\n"


@pytest.mark.parametrize(("nutation", "spin", "prop"), [(30, 60, "stand"), (100, 0, "wire"), (10, 0, "joint")])
def test_nothing_stands_in_a_pendulums_way(nutation, spin, prop):
    start = f"[start]\nangles_deg = {{ nutation = {nutation} }}\nrates = {{ spin = {spin} }}"
    sample = samples_of(Run(scene_from(f"[body]\nshape = 'top'\n[pivot]\n{start}").setup))[0]
    assert sample.staging.props[0].figure is prop_figure(f"props/{prop}")


def test_craters_are_dug_in_and_leave_the_moments_alone():
    shape = load_shape(write(BALL + "craters = 40", "moon.toml"))
    heights = np.linalg.norm(shape.surface.vertices / (3, 2, 1), axis=1) - 1
    assert shape.gyration == pytest.approx((1, 2, 2.6), rel=1e-14) and heights.min() < -3 * heights.max() < 0


def test_a_patch_is_painted_where_its_degrees_say():
    patch = "[[part.patch]]\ncolor = '#FF0000'\noutline = [[60, -20], [120, -20], [120, 20], [60, 20]]"
    surface = load_shape(write(BALL + patch, "planet.toml")).surface
    red = surface.vertices[surface.colors[:, 0] > 0.5] / (3, 2, 1)
    assert red.mean(axis=0) == pytest.approx((0, 0.93, 0), abs=0.02)


@pytest.mark.parametrize(("omega", "shown"), [((20, 1, 0.2), False), ((0.1, 5, 0.1), True)])
def test_a_rod_that_is_spun_about_its_length_shows_no_flips(omega, shown):
    run = Run(free_scene((0.01, 1, 1.004), omega).setup)
    run.go_to(3)
    assert bool(flip_count(run.now.lanes[1], samples_of(run)[1])[1]) == shown


@pytest.mark.parametrize(("talk", "slide"), [("spin", 15), ("mechanics", 11), ("mechanics", 18), ("game-physics", 17)])
def test_no_label_runs_off_the_top_or_into_the_text_below(drive, talk, slide):
    app = drive(talk=locate(talk, "talk", "talks"))
    app.workspace.presenter.open(slide - 1)
    bottom = app.app.layout.lanes[0].room.bottom
    boxes = []
    for time in np.arange(0, 11, 0.5):
        app.player.run.go_to(time)
        app.app.settle()
        for shot in app.app.shots:
            placed = LabelPlacer().place(shot, bottom, [], lambda text: (25, 14 * len(text)))
            tops = [one.corner[1] + one.nudge for one in placed if not one.hidden]
            boxes += [(top, top + 25) for top in tops]
    tops, bottoms = np.transpose(boxes)
    assert tops.min() >= 0 and bottoms.max() <= bottom + 1
