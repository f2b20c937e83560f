"""The descriptions of the bundled scenes about strikes, pulls and falling mechanisms, checked against closed forms.

Each moment of inertia is worked out here from the sizes in the part list, and is never read from the loaded scene.
"""

import tomllib
from math import cos, pi, radians, sin, sqrt

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.spatial.transform import Rotation

from gyroscene import simulate
from gyroscene.formats.files import assets

GRAVITY = 9.81


def parts_of(model):
    return tomllib.loads((assets("models") / f"{model}.toml").read_text(encoding="utf-8"))["part"]


def lathe_integral(part, integrand):
    """Integrate a function of the radius and the height along the axis of a solid that was turned on a lathe."""
    radii, heights = np.array(part["profile"][1:-1]).T
    ends = part["profile"][0][1], part["profile"][-1][1]
    return quad(lambda z: integrand(np.interp(z, heights, radii), z), *ends, points=heights, limit=200)[0]


def bat(scene):
    wood, _, red_band, blue_band = parts_of("bat")
    grip, sweet_spot = ((band["profile"][0][1] + band["profile"][-1][1]) / 2 for band in (red_band, blue_band))
    volume = lathe_integral(wood, lambda r, _: pi * r**2)
    center = lathe_integral(wood, lambda r, z: pi * r**2 * z) / volume
    gyration_squared = lathe_integral(wood, lambda r, z: pi * r**2 * (r**2 / 4 + (z - center) ** 2)) / volume
    speed = 0.04 / (wood["density"] * volume)
    assert sweet_spot == pytest.approx(center + gyration_squared / (center - grip), abs=1e-4)

    runs = simulate(scene, duration=scene.loop)
    for name, height in (("centre", center), ("sweet", sweet_spot), ("tip", 0.82)):
        run = runs[name]
        # Nothing acts on the bat after the blow, so its last velocity and spin are those that the blow gave it.
        grip_velocity = run.velocity[-1] + np.cross(run.omega[-1], (0, 0, grip - center))
        expected = speed * (1 - (height - center) * (center - grip) / gyration_squared)
        assert grip_velocity == pytest.approx((expected, 0, 0), abs=1e-3 * speed)

    def grip_travel(run):
        grips = run.position + Rotation.from_quat(run.q, scalar_first=True).apply((0, 0, grip - center))
        return np.linalg.norm(grips[-1] - grips[0])

    assert grip_travel(runs["sweet"]) < 0.2 * min(grip_travel(runs["centre"]), grip_travel(runs["tip"]))


def cue_ball(scene):
    radius, speed, friction, struck_at = 0.0286, 0.238 / 0.17, 0.2, 0.1
    runs = simulate(scene, duration=scene.loop)
    for name, height in (("high", 0.4), ("centre", 0.0), ("low", -0.4)):
        run = runs[name]
        spin = Rotation.from_quat(run.q, scalar_first=True).apply(run.omega)[:, 1]
        slip = run.velocity[:, 0] - radius * spin
        expected = np.maximum(speed * (1 - 2.5 * height) - 3.5 * friction * GRAVITY * (run.t - struck_at), 0)
        after = run.t > struck_at + 1e-6
        assert slip[after] == pytest.approx(expected[after], abs=1e-3 if name == "high" else 0.01)
        assert run.velocity[-1, 0] == pytest.approx(5 / 7 * (1 + height) * speed, rel=1e-3)


def spool(scene):
    outer, inner, pull = 0.05, 0.025, 0.06
    rim = 700 * pi * (outer**2 - 0.045**2) * 0.006
    spoke = 700 * 0.04 * 0.005 * 0.004
    thread = 500 * pi * inner**2 * 0.02
    axle = 0.03
    mass = 2 * rim + 6 * spoke + thread + axle
    inertia = rim * (outer**2 + 0.045**2) + 6 * spoke * (0.026**2 + (0.04**2 + 0.005**2) / 12)
    inertia += thread * inner**2 / 2 + axle * 0.007**2 / 2

    runs = simulate(scene, duration=scene.loop)
    for name, angle in (("shallow", 30), ("critical", 60), ("steep", 85)):
        run = runs[name]
        acceleration = pull * (cos(radians(angle)) - inner / outer) / (mass + inertia / outer**2)
        assert run.stopped_at is None
        assert run.velocity[:, 0] == pytest.approx(acceleration * run.t, rel=1e-4, abs=1e-5)
    assert runs["steep"].velocity[-1, 0] < -0.05 < 0.05 < runs["shallow"].velocity[-1, 0]


def yo_yo(scene):
    half, _, axle, *_ = parts_of("limbs/yo-yo")
    gyration_squared = lathe_integral(half, lambda r, _: r**4 / 2) / lathe_integral(half, lambda r, _: r**2)
    acceleration = GRAVITY / (1 + gyration_squared / axle["radius"] ** 2)
    assert acceleration == pytest.approx(GRAVITY / 10, rel=1e-3)

    run = simulate(scene, duration=scene.loop)["euler"]
    fall = run.columns["fall.distance"]
    assert fall == pytest.approx(acceleration * run.t**2 / 2, rel=1e-5)
    assert gyration_squared * run.columns["wheel.spin"] ** 2 / 2 == pytest.approx(0.9 * GRAVITY * fall, rel=1e-3)
    assert acceleration * scene.loop**2 / 2 < 0.201  # The scene starts again before the yo-yo reaches the base.


def falling_weight(scene):
    weight, drum = 0.3, 0.03
    rim = 0.06 * (0.14**2 + 0.75 * 0.005**2)
    spokes = 2 * 0.02 * (0.28**2 / 12 + 0.003**2 / 4)
    runs = simulate(scene, duration=scene.loop)
    for name, model, arm in (("hub", "wheel-weighted-in", 0.05), ("rim", "wheel-weighted-out", 0.117)):
        assert sum(part.get("mass", 0) for part in parts_of(f"limbs/{model}")) == pytest.approx(0.95)
        inertia = rim + spokes + 0.05 * drum**2 / 2 + 4 * 0.2 * (arm**2 + 0.018**2 / 2)
        acceleration = GRAVITY / (1 + inertia / (weight * drum**2))
        run = runs[name]
        assert run.columns["weight.distance"] == pytest.approx(acceleration * run.t**2 / 2, rel=1e-6)
        assert acceleration * scene.loop**2 / 2 < 0.276  # The scene starts again before the weight reaches the base.


def hinged_stick(scene):
    length, thickness, start = 0.8, 0.016, radians(30)
    torque_over_inertia = GRAVITY * (length / 2) / (length**2 / 3 + thickness**2 / 12)
    run = simulate(scene, duration=scene.loop)["euler"]
    angle, spin, ball_fall = (run.columns[name] for name in ("stick.angle", "stick.spin", "ball.distance"))
    assert spin**2 == pytest.approx(2 * torque_over_inertia * (sin(start) - np.sin(angle)), rel=1e-6, abs=1e-9)
    assert ball_fall == pytest.approx(GRAVITY * run.t**2 / 2)

    tip_fall = length * (sin(start) - np.sin(angle))
    assert tip_fall[1] / ball_fall[1] == pytest.approx(1.5 * cos(start) ** 2, rel=2e-3)
    assert (np.diff(tip_fall, 2) > np.diff(ball_fall, 2)).all()

    landing = quad(lambda theta: 1 / sqrt(2 * torque_over_inertia * (sin(start) - sin(theta))), 0, start)[0]
    assert landing - 0.002 < scene.loop <= landing  # The scene starts again as the stick lands.
    assert length * sin(start) - GRAVITY * landing**2 / 2 == pytest.approx(0.09, abs=0.005)


CLAIMS = {
    "bat": bat,
    "cue-ball": cue_ball,
    "spool": spool,
    "yo-yo": yo_yo,
    "falling-weight": falling_weight,
    "hinged-stick": hinged_stick,
}
