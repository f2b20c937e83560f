from itertools import pairwise

import numpy as np
import pytest

from gyroscene.control.camera import Camera, Eye, focal_length
from gyroscene.explain.sketch import REACH
from gyroscene.physics.rotation import IDENTITY, attitude_angle, to_body, turn
from gyroscene.scene.viewpoint import VIEWS


def eye_of(camera, q=IDENTITY):
    return Eye(*camera.poses({0: q})[0], (300, 200), focal_length(400))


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
