"""Free joints, stands and strikes, as a speaker meets them."""

from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from gyroscene.explain.sketch import Arrow, Curve

JOINTED = Path(__file__).parents[1] / "physics" / "jointed"


def opened(drive, name, **options):
    return drive(str(JOINTED / f"{name}.toml"), size=(1600, 1000), **options)


def marks(app, overlay, kind, lane=-1):
    app.picture()
    return [mark for mark in app.app.shots[lane].sketches[overlay].marks if isinstance(mark, kind)]


@pytest.mark.parametrize("name", sorted(path.stem for path in JOINTED.glob("*.toml")))
def test_a_mechanism_has_a_sidebar_equations_and_plots_and_rewinds_exactly(drive, name):
    app = opened(drive, name)
    app.player.run.go_to(0.5)
    first = app.lanes[-1].state
    app.player.run.go_to(1.5)
    app.player.run.go_to(0.5)
    assert app.lanes[-1].state == first
    for plot in ("joints", "joint-speeds", "energy"):
        app.player.change({"plot": plot, "show": [*app.player.scene.show, "plots", "ghost", "strobe", "omega"]})
        app.picture()
    app.press("t")
    app.picture()
    assert any("mass matrix" in text for text in app.spots) == bool(app.lanes[-1].system.free_limbs)
    assert not app.workspace.notices.shown


def test_the_joints_plot_names_each_joint(drive):
    app = opened(drive, "double-pendulum")
    app.picture()
    assert {"upper (°)", "lower (°)"} <= set(app.texts)


def test_riding_a_stand_shows_its_path_and_its_two_forces_which_the_room_does_not_see(drive):
    app = opened(drive, "foucault")
    app.player.run.go_to(2.5)
    assert not marks(app, "rotating-frame", Arrow)
    (in_the_room,) = marks(app, "trail", Curve)
    app.type("7")
    (on_the_stand,) = marks(app, "trail", Curve)
    coriolis = next(arrow for arrow in marks(app, "rotating-frame", Arrow) if arrow.role == "coupling")
    assert on_the_stand.q == app.lanes[-1].state.q != in_the_room.q
    turn = Rotation.from_quat(on_the_stand.q, scalar_first=True)
    velocity = turn.apply(on_the_stand.points[-1] - on_the_stand.points[-3])
    expected = -np.cross([0, 0.17320508, 0.1], velocity)
    shaft = np.subtract(coriolis.tip, coriolis.base)
    assert shaft / np.linalg.norm(shaft) == pytest.approx(expected / np.linalg.norm(expected), abs=0.02)


def test_a_strike_is_added_with_a_click_and_its_arrow_points_where_it_lands(drive):
    app = drive(size=(1600, 1000))
    app.click("Add physics", "Strike")

    app.player.run.go_to(0.45)
    (arrow,) = marks(app, "forces", Arrow)
    assert 0.5 < np.linalg.norm(arrow.tip) < 1 and app.lanes[-1].state.velocity == (0, 0, 0)
    app.player.run.go_to(0.6)
    assert all(np.linalg.norm(lane.state.velocity) > 0.1 for lane in app.lanes)
    assert app.lanes[0].setup.events == [(0.5, 0.5)]
