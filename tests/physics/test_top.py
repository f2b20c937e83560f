from math import pi, radians

import numpy as np
import pytest
from oracle import errors, run, solve, step
from samples import CHECK_START, CHECK_TOP, CHECK_TOP_TOML, pivoted, scene_from
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

import gyroscene
from gyroscene.kinds.top.starts import ImpossibleStart, start_for
from gyroscene.kinds.top.symmetric import effective_potential, nutation, top_of
from gyroscene.physics.angles import angles_of, orientation_from, rates_of, state_from
from gyroscene.physics.measurements import momentum
from gyroscene.physics.problem import Stopped
from gyroscene.physics.rotation import UP, to_body
from gyroscene.physics.state import State
from gyroscene.scene.models import OWN_MODELS

EULER, ANGLES, TOP = OWN_MODELS["euler"], OWN_MODELS["euler-angles"], top_of(CHECK_TOP)


def history(start, model="euler", system=CHECK_TOP, duration=1.0, rate=1000):
    """θ, ψ̇ and the states, step by step."""
    states = [start]
    for _ in range(round(duration * rate)):
        states.append(step(OWN_MODELS[model], system, states[-1], 1 / rate))
    angles = [angles_of(state.q) for state in states]
    return (
        np.array(angles)[:, 0],
        np.array([rates_of(a, s.omega)[1] for a, s in zip(angles, states, strict=True)]),
        states,
    )


def test_angles_follow_the_z_x_z_convention():
    angles, rates = (0.7, -2.0, 1.1), (0.3, 2.0, 5.0)
    truth = Rotation.from_euler("ZXZ", (angles[1], angles[0], angles[2]))
    later = np.add(angles, np.multiply(rates, 1e-7))
    turned = truth.inv() * Rotation.from_euler("ZXZ", later[[1, 0, 2]])
    state = state_from(angles, rates)
    assert (Rotation.from_quat(state.q, scalar_first=True).inv() * truth).magnitude() < 1e-14
    assert state.omega == pytest.approx(turned.as_rotvec() / 1e-7, abs=1e-5)
    assert angles_of(state.q) + rates_of(angles, state.omega) == pytest.approx(angles + rates)


@pytest.mark.parametrize("theta", [0, pi])
def test_at_a_pole_the_angles_still_give_the_orientation(theta):
    q = orientation_from((theta, 0.4, 1.0))
    angles = angles_of(q, near=7.0)
    assert angles[1] == pytest.approx(7.0)
    assert abs(np.dot(orientation_from(angles), q)) == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize("rate", [10, 60, 1000])
def test_the_check_top(rate):
    end = run(EULER, CHECK_TOP, CHECK_START, 3, rate)
    assert max(errors(end, solve(CHECK_TOP, CHECK_START, 3))) < 1e-9
    assert max(errors(run(ANGLES, CHECK_TOP, CHECK_START, 3, rate), end)) < 1e-8
    top = gyroscene.simulate(scene_from(CHECK_TOP_TOML), duration=3, rate=rate)["euler"]
    assert top.angles[-1, 1] == pytest.approx(9.881543, abs=1e-6)
    assert 0.6 - 1e-9 <= top.angles[:, 0].min() <= top.angles[:, 0].max() <= 0.70629944
    assert max(np.ptp(top.energy), np.ptp(top.momentum[:, 2]), np.ptp(top.omega[:, 2])) < 1e-10


def test_what_theory_predicts_for_the_check_top():
    motion = nutation(CHECK_TOP, CHECK_START)
    assert motion[:2] == pytest.approx((0.6, 0.70629943), abs=1e-8)
    assert TOP.steady_precession(0.6, 100) == pytest.approx((3.28879999, 45.17633259), abs=1e-8)
    assert TOP.sleeping_spin == pytest.approx(55.368086, abs=1e-6)
    vertical = momentum(CHECK_TOP, CHECK_START)[2]
    low, high = (effective_potential(TOP, vertical, 100, theta) for theta in motion[:2])
    assert low == pytest.approx(high, rel=1e-12)
    after_a_nod = angles_of(step(EULER, CHECK_TOP, CHECK_START, motion.period).q)
    assert after_a_nod[:2] == pytest.approx((0.6, motion.precession * motion.period), abs=1e-9)


def test_fast_precession_is_unwrapped_at_a_low_rate():
    text = CHECK_TOP_TOML.replace("spin = 100", f"precession = 45.17633259, spin = {100 - 45.17633259 * np.cos(0.6)}")
    angles = gyroscene.simulate(scene_from(text), duration=1, rate=5)["euler"].angles
    assert angles[-1, 1] == pytest.approx(45.17633259, abs=1e-5)


def test_the_state_space_form_as_first_printed_loses_the_energy():
    io, i3, mgl = TOP

    def printed(_, x):
        theta, _, _, nod, precess, _ = x
        theta_dd, psi_dd, _ = TOP._replace(mgl=-mgl).accelerations(theta, x[3:])
        return (*x[3:], theta_dd, psi_dd, precess * nod * np.sin(theta) / i3 - psi_dd * np.cos(theta))

    theta, _, _, nod, precess, spin = solve_ivp(
        printed, (0, 3), (0.6, 0, 0, 0, 0, 100), "DOP853", rtol=1e-10, atol=1e-10, max_step=2e-3
    ).y
    n = precess * np.cos(theta) + spin
    total = io * (nod**2 + (precess * np.sin(theta)) ** 2) / 2 + i3 * n**2 / 2 + mgl * np.cos(theta)
    assert np.abs(total / total[0] - 1).max() == pytest.approx(1.93, abs=0.01)


def test_held_sideways_there_is_one_steady_rate():
    assert TOP.steady_precession(pi / 2, 100) == pytest.approx((TOP.mgl / 0.08,))


@pytest.mark.parametrize(("model", "critical"), [("euler", 55.368086), ("decoupled", 22.147235)])
def test_a_top_sleeps_just_above_its_critical_spin(model, critical):
    def widest(n):
        return history(state_from((1e-4, 0, 0), (0, 0, n)), model, duration=6, rate=50)[0].max()

    assert widest(1.01 * critical) < 1e-3 < 0.1 < widest(0.99 * critical)


def test_the_cheap_top_moves_like_one_whose_moments_are_equal():
    runs = gyroscene.simulate(scene_from(CHECK_TOP_TOML), duration=3, models=["decoupled", "euler"])
    cheap, equal = runs["decoupled"], pivoted((2e-3,) * 3, center_of_mass=(0, 0, 0.05), mg=0.5 * 9.81)
    assert cheap.omega[-1] == pytest.approx(run(EULER, equal, CHECK_START, 3).omega, abs=1e-8)
    assert cheap.angles[-1, 1] / 3 == pytest.approx(1.24, abs=0.005)
    assert runs["euler"].angles[-1, 1] / 3 == pytest.approx(3.29, abs=0.005)
    assert cheap.angles[:, 0].max() < 0.62
    assert np.ptp(cheap.momentum[:, 2]) > 1e-4


@pytest.mark.parametrize("nod", [-30.0, 0.0])
def test_euler_passes_the_poles_where_the_angles_lock(nod):
    start = state_from((0.5, 0.3, 0), (nod, 0, 0))
    assert max(errors(run(EULER, CHECK_TOP, start, 3), solve(CHECK_TOP, start, 3))) < 1e-9
    for rate in (1, 10, 1000):
        with pytest.raises(Stopped, match="gimbal lock"):
            run(ANGLES, CHECK_TOP, start, 3, rate)


def test_the_angles_survive_a_near_miss_of_the_pole():
    start = state_from((0.5, 0, 0), (-30, 0.05, 0))
    assert max(errors(run(ANGLES, CHECK_TOP, start, 0.2), run(EULER, CHECK_TOP, start, 0.2))) < 1e-8


def test_kovalevskayas_constant():
    system = pivoted((2, 2, 1), center_of_mass=(0.3, 0, 0), mg=9.81)
    for q, omega, *_ in history(State((0.8, 0.2, -0.4, 0.4), (1, -0.5, 2)), system=system, duration=10, rate=10)[2]:
        up = to_body(q, UP)
        assert abs(complex(*omega[:2]) ** 2 - 9.81 * 0.3 * complex(*up[:2])) ** 2 == pytest.approx(3.57409936, abs=1e-8)


@pytest.mark.parametrize("degrees", [25, 70, 120])
@pytest.mark.parametrize("n", [100, -150])
def test_each_start_gives_the_motion_that_it_names(degrees, n):
    def motion(name):
        tilt, rates = start_for(name, CHECK_TOP, radians(degrees), n)
        theta, precess, _ = history(state_from((tilt, 0, 0), rates), duration=0.4)
        return theta, precess * np.sign(n)

    (slow, slow_rate), (fast, fast_rate) = motion("slow"), motion("fast")
    assert max(np.ptp(slow), np.ptp(fast)) < 1e-9
    assert abs(fast_rate[0]) > 5 * abs(slow_rate[0])
    assert motion("cusps")[1].min() == pytest.approx(0, abs=1e-9)
    assert motion("loops")[1].min() < -0.1 < 0.1 < motion("loops")[1].max()
    assert motion("waves")[1].min() > 0.1
    assert np.ptp(motion("waves")[0]) > 1e-3
    assert motion("sleeping")[0].max() < radians(1)


@pytest.mark.parametrize(
    ("motion", "theta", "n", "reason"),
    [
        ("sleeping", 0.6, 50, "above 55.37"),
        ("slow", 0.6, 20, "too slow"),
        ("fast", pi / 2, 100, "only one"),
        ("loops", 0, 100, "tilt it"),
        ("loops", 0.6, 1e-300, "precess at over"),
        ("slow", pi / 2, 1e-300, "precess at over"),
        ("waves", 0.6, 5e-324, "needs both spin"),
    ],
)
def test_an_impossible_start_says_why(motion, theta, n, reason):
    with pytest.raises(ImpossibleStart, match=reason):
        start_for(motion, CHECK_TOP, theta, n)
