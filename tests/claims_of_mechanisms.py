"""The descriptions of the bundled pendulums, gyroscopes and rotating frames agree with their closed forms."""

from math import cos, degrees, hypot, pi, radians, sin, sqrt, tau

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation
from scipy.special import ellipk

from gyroscene import simulate
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run

GRAVITY = 9.81


def limbs_of(scene):
    return {part.body.name: part.body for part in scene.lanes[0].system.parts}


def moment_about(axis, *bodies):
    """Return the bodies' moment about an axis through the origin, with every joint at zero."""
    total = 0.0
    for body in bodies:
        axes = np.array([body.axes.x.plain, body.axes.y.plain, body.axes.z.plain])
        assert np.allclose(np.abs(axes), np.eye(3))
        center = np.array(body.center.plain)
        total += body.moments.plain[axis] + body.mass * (center @ center - center[axis] ** 2)
    return total


def rising_zeros(times, values):
    """Return the times at which the values rise through zero."""
    before = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    fraction = values[before] / (values[before] - values[before + 1])
    return times[before] + fraction * (times[before + 1] - times[before])


def period_of(times, values):
    return np.diff(rising_zeros(times, values)).mean()


def angles_from_the_vertical(run):
    upper = run.columns["upper.angle"]
    return np.array([upper, upper + run.columns["lower.angle"]])


def solve_two_bars(start, times, length, width):
    """Solve Lagrange's equations for two equal uniform bars, from rest. The angles are from the vertical."""
    own = (1 + (width / length) ** 2) / 12

    def rates(_, state):
        first, second, first_rate, second_rate = state
        coupling = cos(first - second) / 2
        whirl = sin(first - second) / 2
        torques = (
            -whirl * second_rate**2 - 1.5 * GRAVITY / length * sin(first),
            whirl * first_rate**2 - 0.5 * GRAVITY / length * sin(second),
        )
        return first_rate, second_rate, *np.linalg.solve([[1.25 + own, coupling], [coupling, 0.25 + own]], torques)

    return solve_ivp(rates, (0, times[-1]), (*start, 0, 0), "DOP853", times, rtol=1e-12, atol=1e-12).y[:2]


def double_pendulum(scene):
    first, twin = simulate(scene, duration=scene.loop).values()
    angles = angles_from_the_vertical(first)
    apart = np.degrees(np.abs(angles - angles_from_the_vertical(twin))).max(axis=0)
    together = first.t <= 4
    assert apart[0] == pytest.approx(0.01)
    assert apart[together].max() < 1
    assert apart[first.t <= 5].max() > 90
    expected = solve_two_bars(np.radians([130, 130]), first.t[together], length=0.3, width=0.044)
    assert np.abs(angles[:, together] - expected).max() < 1e-6
    assert np.ptp(first.energy) < 1e-7


def double_pendulums(scene):
    run = Run(scene.setup)
    run.go_to(10)
    (lane,) = run.now.lanes
    upper, lower = lane.setup.members.angles.T
    first_flips = lane.crowd.first_flips
    lacks_the_energy = 3 * np.cos(upper) + np.cos(upper + lower) > 2
    assert len(first_flips) == 900
    assert np.count_nonzero(lacks_the_energy) == 224
    assert np.isnan(first_flips[lacks_the_energy]).all()
    assert np.isfinite(first_flips[~lacks_the_energy]).mean() > 0.8

    member = np.nanargmin(np.abs(first_flips - 2))
    times = np.arange(0, 3, 0.001)
    start = np.angle(np.exp(1j * np.array([upper[member], upper[member] + lower[member]])))
    is_over_the_top = np.abs(solve_two_bars(start, times, length=1.5, width=0.5)).max(axis=0) > pi
    assert first_flips[member] == pytest.approx(times[is_over_the_top.argmax()], abs=0.002)


def gimballed_gyroscope(scene):
    outer, inner, rotor = limbs_of(scene).values()
    momentum = 25 * moment_about(0, rotor)
    about_the_pins = moment_about(1, inner, rotor)
    about_the_vertical = moment_about(2, outer, inner, rotor)
    weight_moment = 1.5 * 0.18  # The red weight has 1.5 kg, and is 18 cm from the middle.

    def check_the_free_gyroscope(run, gravity, tolerance):
        nods = rising_zeros(run.t, run.columns["inner.spin"])
        precession = np.interp(nods[-1], run.t, run.columns["outer.angle"]) / nods[-1]
        assert precession == pytest.approx(weight_moment * gravity / momentum, rel=tolerance)
        nod_rate = momentum / sqrt(about_the_pins * about_the_vertical)
        assert tau / np.diff(nods).mean() == pytest.approx(nod_rate, rel=tolerance)

    # Both closed forms are for small nods, so they become exact as gravity weakens.
    free, locked = simulate(scene, duration=4, rate=240).values()
    check_the_free_gyroscope(free, GRAVITY, 0.01)
    light = simulate(with_changes(scene, {"stand": {"gravity": 0.1}}, ""), duration=2, rate=240)["free"]
    check_the_free_gyroscope(light, 0.1, 1e-4)
    assert degrees(np.abs(free.columns["inner.angle"]).max()) < 10

    # The locked gyroscope swings just as a pendulum does that is let go from the level.
    period = 4 * sqrt(about_the_pins / (weight_moment * GRAVITY)) * ellipk(0.5)
    assert period_of(locked.t, locked.columns["inner.angle"] - pi / 2) == pytest.approx(period, rel=1e-5)
    assert degrees(locked.columns["inner.angle"].max()) == pytest.approx(180, abs=0.01)


def gyrocompass(scene):
    ring, rotor = limbs_of(scene).values()
    momentum = 50 * moment_about(0, rotor)
    moment = moment_about(2, ring, rotor)
    level_spin = tau / 60 * cos(radians(45))
    run = simulate(scene, duration=scene.loop)["euler"]
    heading = run.columns["ring.angle"]
    assert degrees(heading[0]) == pytest.approx(60)
    assert degrees(np.abs(heading[run.t > 26]).max()) < 1

    # The closed form is for small swings with no friction, so it is compared with the last few.
    late = run.t > 18
    period = tau * sqrt(moment / (momentum * level_spin))
    assert period_of(run.t[late], heading[late]) == pytest.approx(period, rel=0.005)


def turning_rate_of_the_plane(run):
    """Return the rate at which the plane of the bob's swing turns against the stand, anticlockwise from above."""
    quaternions = np.column_stack([run.columns[f"bob.q{part}"] for part in "wxyz"])
    x, y, _ = Rotation.from_quat(quaternions, scalar_first=True).apply((0, 0, -1)).T

    # Squaring x + iy gives both ends of a swing the same angle, which is twice that of the plane.
    reach = np.hypot(x, y)
    is_far_out = reach > 0.9 * reach.max()
    plane = np.unwrap(np.angle((x + 1j * y)[is_far_out] ** 2)) / 2
    return np.polyfit(run.t[is_far_out], plane, 1)[0]


def foucault(scene):
    expected = -tau / 24 * sin(radians(30))
    run = simulate(scene, duration=24)["euler"]
    assert Rotation.from_quat(run.q[-1], scalar_first=True).magnitude() < 1e-6
    assert turning_rate_of_the_plane(run) == pytest.approx(expected, rel=0.02)

    # The closed form is for small swings that are much quicker than the planet. Strong gravity makes them both.
    heavy = simulate(with_changes(scene, {"stand": {"gravity": 1000}}, ""), duration=12)["euler"]
    assert turning_rate_of_the_plane(heavy) == pytest.approx(expected, rel=1e-3)


def turntable(scene):
    for run in simulate(scene, duration=scene.loop).values():
        on_the_table = run.columns["x.distance"] + 1j * run.columns["y.distance"]
        in_the_room = on_the_table * np.exp(1j * run.t)
        assert np.abs(in_the_room - (-0.42 + 0.1j + 0.28 * run.t)).max() < 1e-9
        assert np.abs(on_the_table).max() == pytest.approx(hypot(0.42, 0.1))  # It never reaches the rim.

        velocity = run.columns["x.speed"] + 1j * run.columns["y.speed"]
        coriolis = -2j * velocity
        centrifugal = on_the_table
        assert np.abs(np.gradient(velocity, run.t) - coriolis - centrifugal)[1:-1].max() < 1e-4
        heading = np.unwrap(np.angle(velocity))
        assert heading[-1] - heading[0] < -pi
    assert [lane.tables["stand"].ride for lane in scene.lanes] == [False, True]


CLAIMS = {
    "double-pendulum": double_pendulum,
    "double-pendulums": double_pendulums,
    "gimballed-gyroscope": gimballed_gyroscope,
    "gyrocompass": gyrocompass,
    "foucault": foucault,
    "turntable": turntable,
}
