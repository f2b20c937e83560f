from itertools import pairwise

import numpy as np
import pytest

from gyroscene import load_scene
from gyroscene.control.camera import Camera, Eye
from gyroscene.explain.sketch import REACH
from gyroscene.physics.rotation import IDENTITY, attitude_angle, to_body, turn
from gyroscene.scene.viewpoint import VIEWS, view_along
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of
from gyroscene.view.framing import DrawnExtent, fit_lens
from gyroscene.view.rect import Rect

FLIP = load_scene("flip")
SAMPLE = samples_of(Run(FLIP.setup))[0]


def eye_of(camera, q=IDENTITY):
    camera.track(FLIP, 0, {0: SAMPLE._replace(state=SAMPLE.state._replace(q=q))})
    return Eye(*camera.pose(0), (300, 200), fit_lens(Rect(0, 0, 600, 400), DrawnExtent(REACH, REACH), 5)[2])


def settled(camera):
    for _ in range(100):
        camera.update(0.05)
    assert camera.settled
    return eye_of(camera)


@pytest.mark.parametrize(("view", "position"), [("front", (0, -5, 0)), ("side", (5, 0, 0)), ("top", (0, 0, 5))])
def test_named_views_look_at_the_body_from_where_they_say(view, position):
    eye = eye_of(Camera(VIEWS[view]))
    assert eye.position == pytest.approx(position, abs=0.01)
    assert eye.project((0, 0, 0)) == pytest.approx((300, 200))


def test_from_home_the_longest_arrow_just_fits_at_any_orientation():
    eye, points = eye_of(Camera(VIEWS["home"])), np.random.default_rng(0).normal(size=(3000, 3))
    reach = [np.hypot(*np.subtract(eye.project(REACH * point / np.linalg.norm(point)), (300, 200))) for point in points]
    assert 199 < max(reach) <= 200


def test_a_hit_lies_under_its_pixel_on_the_near_side():
    eye = eye_of(Camera(VIEWS["home"]))
    spot = eye.hit((340, 170), 1)
    assert (*eye.project(spot), np.linalg.norm(spot)) == pytest.approx((340, 170, 1))
    assert np.dot(spot, eye.position) > 0
    assert eye.hit((0, 0), 1) is None


def test_looking_keeps_the_eye_and_orbiting_keeps_the_target():
    camera = Camera(VIEWS["home"])
    before = settled(camera)
    camera.look(20, 10)
    assert settled(camera).position == pytest.approx(before.position)
    x, y = eye_of(camera).project((0, 0, 0))
    assert x < 300 and y > 200
    camera.go_home()
    camera.orbit(50, 500)
    assert settled(camera).project((0, 0, 0)) == pytest.approx((300, 200))


def test_a_lost_camera_comes_home_the_short_way():
    camera = Camera(VIEWS["home"])
    home = settled(camera)
    camera.orbit(3610, 0)
    camera.move((1e9, 5, 5))
    camera.zoom(-1e9)
    settled(camera)
    camera.go_home()
    assert camera.goal.azimuth_deg == 3630
    assert settled(camera).position == pytest.approx(home.position)


def test_getting_on_and_off_a_spinning_body_never_jumps():
    camera, eyes = Camera(VIEWS["home"]), []
    for frame in range(600):
        if frame in (40, 300):
            camera.go_to(VIEWS["ride" if frame == 40 else "home"])
        q = turn((frame * 0.03, frame * 0.04, 0.0))
        camera.update(1 / 60)
        eyes.append(eye_of(camera, q))
        if frame == 299:
            assert to_body(q, eyes[-1].position) == pytest.approx(eye_of(Camera(VIEWS["ride"])).position, abs=1e-3)
    assert max(attitude_angle(a.q, b.q) for a, b in pairwise(eyes)) < 0.45


def test_flight_glides_slows_near_the_body_and_never_enters_it_or_the_floor():
    camera, places = Camera(VIEWS["front"]), []
    for thrust in [(0, 1, 0)] * 12 + [(0, 0, 0)] * 60 + [(0, 1, 0)] * 400 + [(0, 0, -3)] * 300:
        camera.thrust = thrust
        camera.update(1 / 60)
        places.append(eye_of(camera).position)
    speeds, distances = np.linalg.norm(np.diff(places, axis=0), axis=1), np.linalg.norm(places, axis=1)
    assert speeds[20] > 0.3 * speeds[11] > 10 * speeds[70]
    assert speeds[np.argmax(distances < 1.4)] < 0.4 * speeds[:200].max()
    assert distances.min() > 1.1
    assert SAMPLE.staging.floor < np.min(places, axis=0)[2] < SAMPLE.staging.floor + 0.2


def test_a_path_passes_through_its_keys_smoothly_and_never_overshoots():
    keys = [{"at": 0, "view": "front"}, {"at": 2, "azimuth_deg": 120, "distance": 3}, {"at": 5, "azimuth_deg": 400}]
    path = with_changes(load_scene("flip"), {"camera_path": keys}, "test").camera_path
    views = [view_along(path, time / 100) for time in range(700)]
    assert [(views[at].azimuth_deg, views[at].distance) for at in (0, 200, 500, 699)] == [
        (0, 5),
        (120, 3),
        *[(400, 5)] * 2,
    ]
    turning = np.diff([view.azimuth_deg for view in views])
    assert turning.min() >= 0 and turning[200] > 0.5 and np.abs(np.diff(turning)).max() < 0.03
    assert min(view.distance for view in views) == 3


def test_a_path_is_made_with_a_key_at_each_view_and_then_flown(drive):
    app = drive(sidebar=False, size=(320, 180))
    app.press("space", "r")
    for view in "12":
        app.type(view)
        app.wait(2)
        app.press("k")
    app.press("r", "space")
    app.wait(0.5)
    app.wait(1)
    assert 30 < app.camera.view.azimuth_deg < 60
    app.wait(2)
    assert app.camera.view.azimuth_deg == pytest.approx(90, abs=0.1)
    app.press("shift+k")
    assert not app.player.scene.camera_path
