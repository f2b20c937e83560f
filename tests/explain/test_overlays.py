import math

import numpy as np
import pytest
from samples import free_scene

from gyroscene import load_scene
from gyroscene.explain.constructions import SPHERE_RADIUS
from gyroscene.explain.sketch import REACH, Arrow, Curve, Glass, Sketch
from gyroscene.formats.files import bundled
from gyroscene.kinds.combined import OVERLAYS
from gyroscene.physics.rotation import UP, angle_between, to_body, to_world, unit
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of


def sketched(overlay, scene, time=2.0, lane=-1):
    run, sketch = Run((load_scene(scene) if isinstance(scene, str) else scene).setup), Sketch()
    run.go_to(time)
    sample = samples_of(run)[lane]
    OVERLAYS[overlay].draw(sample, sketch)
    return sample, sketch


def marks(sketch, kind, role):
    return [mark for mark in sketch.marks if isinstance(mark, kind) and mark.role == role]


def contact(sketch):
    """How far the contact is off the plane and off the ellipsoid, and how far they are from tangent."""
    (plane,), (ellipsoid,), (dot,) = (marks(sketch, Glass, role) for role in ("momentum", "text", "omega"))
    normal, inside = to_world(plane.q, UP), np.divide(to_body(ellipsoid.q, dot.position), ellipsoid.size)
    tilt = angle_between(to_world(ellipsoid.q, inside / ellipsoid.size), normal)
    return (abs(np.dot(np.subtract(dot.position, plane.position), normal)), abs(np.linalg.norm(inside) - 1), tilt)


def test_the_ellipsoid_touches_a_fixed_plane_at_the_tip_of_omega():
    planes = set()
    for time in (0, 0.41, 1.9, 7.777):
        _, sketch = sketched("poinsot", "poinsot", time)
        (plane,), (herpolhode,) = marks(sketch, Glass, "momentum"), marks(sketch, Curve, "text")
        assert max(contact(sketch)) < 1e-10
        assert np.abs((herpolhode.points - plane.position) @ to_world(plane.q, UP)).max() < 1e-10
        assert not sketch.notes
        planes.add((plane.q, plane.position))
    assert len(planes) == 1


def test_in_the_cheap_lane_the_construction_visibly_fails_and_says_so():
    _, sketch = sketched("poinsot", "wobble", 0.7, lane=0)
    assert contact(sketch)[2] > 0.5
    assert "cuts the plane" in sketch.notes[0]


@pytest.mark.parametrize(
    ("overlay", "scene", "words"),
    [
        ("poinsot", "torque", "torque"),
        ("sphere", "top", "torque"),
        ("cones", "flip", "two equal moments"),
        ("weight", "flip", "pivot"),
    ],
)
def test_a_construction_that_does_not_hold_is_absent_and_says_why(overlay, scene, words):
    _, sketch = sketched(overlay, scene, 0.1)
    assert not sketch.marks
    assert words in sketch.notes[0]


def test_the_spheres_curves_have_constant_energy_and_the_separatrix_that_of_the_middle_axis():
    _, sketch = sketched("sphere", "sphere")
    (separatrix,), (path,) = marks(sketch, Curve, "text"), marks(sketch, Curve, "momentum")

    def energies(points):
        return (points**2 / (2, 3, 4)).sum(axis=1) / (points**2).sum(axis=1)

    assert energies(separatrix.points) == pytest.approx(1 / 3)
    assert np.ptp(energies(path.points)) < 1e-12
    assert np.linalg.norm(path.points, axis=1) == pytest.approx(SPHERE_RADIUS, rel=0.01)
    assert len(set(energies(marks(sketch, Curve, "x")[0].points).round(9))) == 4


@pytest.mark.parametrize("scene", ["cones", "plate"])
def test_both_cones_pass_through_omega(scene):
    sample, sketch = sketched("cones", scene, 1.234)
    for cone in (mark for mark in sketch.marks if isinstance(mark, Glass)):
        half_angle = np.arctan2(cone.size[0], cone.size[2])
        assert angle_between(to_world(cone.q, UP), sample.state.world_omega) == pytest.approx(half_angle, abs=1e-10)


def test_the_coupling_arrow_is_minus_omega_cross_momentum():
    sample, sketch = sketched("coupling", "flip", 3.5)
    (arrow,), omega = sketch.marks, np.array(sample.state.omega)
    assert unit(np.subtract(arrow.tip, arrow.base)) == pytest.approx(
        unit(to_world(sample.state.q, -np.cross(omega, omega * (2, 3, 4))))
    )


def test_the_ghost_is_eulers_body():
    _, sketch = sketched("ghost", "ghost", 4.321)
    assert sketch.marks[0].q == pytest.approx(sketched("ghost", "flip", 4.321)[0].state.q, abs=1e-12)


def test_the_angle_arcs_end_on_the_line_of_nodes_and_the_bodys_axes():
    sample, sketch = sketched("angles", "top-loops", 0.3)
    ends = {
        role: unit(to_world(arc.q, arc.points[-1]))
        for role in ("precession", "nutation", "spin")
        for arc in marks(sketch, Curve, role)[:1]
    }
    assert ends["nutation"] == pytest.approx(to_world(sample.state.q, UP))
    assert ends["spin"] == pytest.approx(to_world(sample.state.q, (1, 0, 0)))
    assert ends["precession"] == pytest.approx(unit(np.cross(UP, ends["nutation"])))


def extreme_scenes():
    yield from map(load_scene, bundled("scenes"))
    yield from (
        free_scene(*case) for case in [((1, 1, 1), (0, 0, 0)), ((1, 1, 1), (1, 2, 3)), ((1e-6, 1, 1), (1, 0, 0))]
    )
    yield with_changes(
        load_scene("flip"), {"start": {"omega": (0, 0, 0)}, "torque": {"world": (5, 0, 1), "drag": 1}}, "test"
    )


def test_nothing_leaves_its_lane_or_stops_being_finite():
    for scene in extreme_scenes():
        run = Run(scene.setup)
        for share in (0, 0.13, 0.3):
            run.go_to(share * run.span)
            for sample in samples_of(run):
                for name, overlay in OVERLAYS.items():
                    sketch = overlay.sketch(sample)
                    points = [mark.tip for mark in sketch.marks if isinstance(mark, Arrow)] + [
                        label.point for label in sketch.labels
                    ]
                    assert np.linalg.norm([(0, 0, 0), *points], axis=1).max() <= REACH + 0.06, (scene.title, name)
                    assert all(np.isfinite(mark.points).all() for mark in sketch.marks if isinstance(mark, Curve))


def test_the_principal_axes_are_the_tensors_eigenvectors_and_the_body_axes_stay_the_users():
    sample, sketch = sketched("principal-axes", "tensor")
    columns = np.linalg.eigh([[2.5, -0.4, 0.1], [-0.4, 3.0, 0.3], [0.1, 0.3, 3.8]])[1]
    directions = np.array([unit(to_body(sample.own.q, label.point)) for label in sketch.labels])
    assert np.abs(directions @ columns) == pytest.approx(np.eye(3), abs=1e-12)
    assert unit(sketched("axes", "tensor", 0)[1].marks[1].tip) == pytest.approx(UP)


def test_a_pulse_has_an_arrow_only_while_it_acts():
    assert [len(sketched("torque", "pulse", time)[1].marks) for time in (1.49, 1.51, 2.01)] == [0, 1, 0]


@pytest.mark.parametrize("friction", [0.05, 0.15, 0.6])
def test_a_sliding_balls_arrows_are_in_coulombs_ratio_by_their_label(friction):
    scene = with_changes(load_scene("backspin"), {"ground": {"friction": friction}}, "test")
    _, sketch = sketched("contact", scene, 0.2)
    normal, drag = (math.dist(arrow.tip, arrow.base) for arrow in sketch.marks if isinstance(arrow, Arrow))
    times = float(sketch.labels[-1].text.removeprefix("friction ×"))
    assert drag / normal == pytest.approx(times * friction, rel=1e-3)
    assert drag > 0.2
