"""Each bundled scene's description is true."""

from math import degrees

import claims_of_mechanisms
import claims_of_strikes
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.spatial.transform import Rotation

from gyroscene import load_scene, simulate
from gyroscene.formats.files import bundled
from gyroscene.kinds.axle.explain import bearing_torque
from gyroscene.physics.angles import rates_of
from gyroscene.physics.hints import gravity_torque, upright_state
from gyroscene.physics.inertia import coupling_torque
from gyroscene.physics.measurements import composite, energy
from gyroscene.physics.rotation import angle_between, attitude_angle
from gyroscene.physics.solvers.engines import ENGINES
from gyroscene.scene.write import with_changes
from gyroscene.simulation.compare import scores
from gyroscene.simulation.run import Run
from gyroscene.simulation.snapshot import first_snapshot, snapshots

CLAIMS = claims_of_mechanisms.CLAIMS | claims_of_strikes.CLAIMS


def claim(*names):
    def register(check):
        CLAIMS.update(dict.fromkeys(names, check))
        return check

    return register


@pytest.mark.parametrize("name", bundled("scenes"))
def test_the_description_is_true(name):
    scene = load_scene(name)
    assert not scene.warnings
    CLAIMS[name](scene)


def axis(run, index):
    return Rotation.from_quat(run.q, scalar_first=True).as_matrix()[:, :, index]


def swing(vectors):
    return np.array([degrees(angle_between(row, vectors[0])) for row in vectors])


def gain(run):
    return 100 * (run.energy[-1] / run.energy[0] - 1)


def precession_rates(run):
    return np.array([rates_of(angles, omega)[1] for angles, omega in zip(run.angles, run.omega, strict=True)])


@claim("flip")
def _(scene):
    cheap, euler = simulate(scene, duration=20).values()
    assert np.diff([0, *euler.flips]).round(2).tolist() == [3.81, 6.62, 6.62]
    assert swing(axis(cheap, 1)).max() < 2
    assert axis(euler, 1)[0] == pytest.approx((0, 0, 1))


@claim("wobble")
def _(scene):
    cheap, euler = simulate(scene).values()
    assert scene.lanes[0].system.torques == ()
    assert (swing(cheap.momentum).max(), swing(euler.momentum).max()) == (
        pytest.approx(37, abs=0.5),
        pytest.approx(0, abs=1e-8),
    )


@claim("torque")
def _(scene):
    cheap, euler = (swing(axis(run, 2)).max() for run in simulate(scene).values())
    assert (cheap, euler) == (pytest.approx(45, abs=0.5), pytest.approx(4.5, abs=0.1))


@claim("precession")
def _(scene):
    cheap, euler = simulate(scene).values()
    assert euler.momentum[-1] - euler.momentum[0] == pytest.approx((10, 0, 0), abs=1e-8)
    assert [round(swing(axis(run, 2)).max()) for run in (cheap, euler)] == [41, 27]


@claim("poinsot", "sphere")
def _(scene):
    run = simulate(scene)["euler"]
    assert np.ptp(Rotation.from_quat(run.q, scalar_first=True).apply(run.omega) @ run.momentum[0]) < 1e-9
    assert np.ptp(run.energy) < 1e-9
    assert run.flips


@claim("cones")
def _(scene):
    run = simulate(scene)["euler"]
    omega = Rotation.from_quat(run.q, scalar_first=True).apply(run.omega)
    assert np.abs(np.linalg.det(np.stack([omega, axis(run, 2), run.momentum], axis=1))).max() < 1e-9
    assert np.ptp(run.omega[:, 2]) < 1e-12


@claim("coupling")
def _(scene):
    run = simulate(scene, duration=6)["euler"]
    size = np.linalg.norm([coupling_torque(scene.lanes[0].body.inertia, omega) for omega in run.omega], axis=1)
    assert size[0] < size.max() / 50
    assert run.t[size.argmax()] == pytest.approx(run.flips[0], abs=0.02)


@claim("ghost")
def _(scene):
    cheap, euler = simulate(scene, duration=5, every=1, models=["decoupled", "euler"]).values()
    apart = [degrees(attitude_angle(a, b)) for a, b in zip(cheap.q, euler.q, strict=True)]
    assert max(apart[:3]) < 6 < 150 < apart[5]


@claim("t-handle", "wing-nut", "racket", "phone", "satellite")
def _(scene):
    run = simulate(scene, duration=25, models=["euler"])["euler"]
    assert len(run.flips) >= 3
    assert swing(axis(run, 1)).max() > 170


@claim("book")
def _(scene):
    least, middle, greatest = simulate(scene, duration=30).values()
    assert max(swing(axis(least, 0)).max(), swing(axis(greatest, 2)).max()) < 5
    assert (least.flips, greatest.flips) == ((), ())
    assert len(middle.flips) > 5


@claim("plate", "football")
def _(scene):
    run = simulate(scene)["euler"]
    along = run.momentum[0] / np.linalg.norm(run.momentum[0])
    tips = axis(run, 2) - np.outer(axis(run, 2) @ along, along)
    wobble = np.unwrap(np.arctan2(tips @ np.cross(along, tips[0]), tips @ tips[0]))[-1] / 10
    assert wobble / run.omega[0, 2] == pytest.approx(2 if "plate" in scene.title else 3 / 5, rel=0.01)


@claim("engines")
def _(scene):
    jolt, mujoco, bullet, euler = simulate(scene, duration=60).values()
    assert (len(jolt.flips), len(euler.flips)) == (0, 9)
    assert [round(gain(run), 1) for run in (mujoco, bullet, euler)] == [85.2, -37.5, 0]


@claim("ode")
def _(scene):
    omega = simulate(scene, duration=30)["ode"].omega[-1]
    assert scene.lanes[0].system.torques == ()
    assert abs(omega[2]) > 0.999 * np.linalg.norm(omega)


@claim("jolt-switch")
def _(scene):
    assert [bool(run.flips) for run in simulate(scene, duration=60).values()] == [False, True]


@claim("two-rates")
def _(scene):
    coarse, fine, _ = map(gain, simulate(scene, duration=60).values())
    assert coarse / 3 < fine < 0
    assert gain(simulate(scene, duration=60, rate=240, models=["bullet"])["bullet"]) == pytest.approx(fine)


@claim("splitting")
def _(scene):
    bullet, splitting, _ = simulate(scene, duration=60).values()
    assert np.ptp(splitting.momentum, axis=0).max() < 1e-11
    assert np.ptp(splitting.energy) < 1e-3 * splitting.energy[0]
    assert gain(bullet) < -33
    assert bullet.momentum[-1, 2] < 0.8 * bullet.momentum[0, 2]


@claim("thin-rod")
def _(scene):
    for name, run in simulate(scene, models=["euler-rk4", *(engine.name for engine in ENGINES)]).items():
        assert run.stopped_at < 0.3 if name in ("euler-rk4", "mujoco") else run.t[-1] == 10, name


@claim("top")
def _(scene):
    cheap, euler = simulate(scene, duration=3).values()
    for run in (cheap, euler):
        assert precession_rates(run).min() == pytest.approx(0, abs=1e-9)
        assert degrees(run.angles[:, 0].max()) < 50
    assert cheap.angles[-1, 1] < 0.7 * euler.angles[-1, 1]


@claim("top-loops", "top-waves")
def _(scene):
    run = simulate(scene, duration=1)["euler"]
    rates = precession_rates(run)
    assert rates.max() > 1
    assert rates.min() < -1 if "loops" in scene.title else rates.min() > 1
    assert degrees(np.ptp(run.angles[:, 0])) > 5


@claim("top-steady", "bicycle-wheel")
def _(scene):
    run = simulate(scene, duration=8)["euler"]
    assert np.ptp(run.angles[:, 0]) < (1e-8 if "Steady" in scene.title else 0.01)
    assert np.ptp(run.angles[:, 1]) > 2 * np.pi


@claim("top-sleeping")
def _(scene):
    run = simulate(scene, duration=5)["euler"]
    tilt = np.degrees(run.angles[:, 0])
    assert tilt[run.omega[:, 2] > 39.2].max() < 4 < 45 < tilt.max()


@claim("kovalevskaya")
def _(scene):
    run = simulate(scene)["euler"]
    up = Rotation.from_quat(run.q, scalar_first=True).as_matrix()[:, 2]
    system = scene.lanes[0].system
    weight_moment = system.trunk.mass * system.gravity * system.forces[0].arm.x
    hidden = np.abs((run.omega[:, :2] @ (1, 1j)) ** 2 - weight_moment * (up[:, :2] @ (1, 1j)))
    assert scene.lanes[0].body.inertia == (2, 2, 1)
    assert np.ptp(hidden) < 1e-9


@claim("gimbal-lock")
def _(scene):
    angles, euler = simulate(scene, duration=1).values()
    assert (angles.reason, euler.t[-1]) == ("gimbal lock", 1)
    assert degrees(angles.angles[-1, 0]) < 1


@claim("racket-and-book")
def _(scene):
    racket, book = simulate(scene, duration=20).values()
    assert np.array_equal(racket.omega[0], book.omega[0])
    assert racket.flips[0] < book.flips[0]
    assert len(racket.flips) > len(book.flips) > 3


@claim("two-tops")
def _(scene):
    long, flat = simulate(scene, duration=2).values()
    assert np.array_equal([*long.q[0], *long.omega[0]], [*flat.q[0], *flat.omega[0]])
    assert long.angles[-1, 1] > 5 * flat.angles[-1, 1] > 0
    assert degrees(long.angles[:, 0].max()) < 45


@claim("drift-apart")
def _(scene):
    first, second = simulate(scene, duration=60).values()
    assert second.omega[0] / first.omega[0] == pytest.approx((1, 1, 1.001))
    assert np.subtract(first.flips, second.flips) == pytest.approx(0.5 * np.arange(6), abs=0.03)


@claim("tensor")
def _(scene):
    cheap, euler = (swing(axis(run, 1)).max() for run in simulate(scene).values())
    assert cheap < 1e-8 < 90 < euler


@claim("pulse")
def _(scene):
    run = simulate(scene)["euler"]
    wobble = np.hypot(*run.omega[:, :2].T)
    assert (
        max(wobble[run.t <= 1.5].max(), wobble[run.t > 3.9].max())
        < 0.01
        < 1
        < wobble[(run.t > 2) & (run.t < 3.3)].min()
    )


def lean(run, index):
    return np.degrees(list(map(angle_between, axis(run, index), run.momentum)))


@claim("explorer")
def _(scene):
    rigid, flexing = (lean(run, 2) for run in simulate(scene, duration=45, rate=5).values())
    assert max(rigid.max(), flexing[0]) < 10 < 85 < flexing[-1]


@claim("two-satellites")
def _(scene):
    long, flat = (lean(run, 2) for run in simulate(scene, duration=35, rate=5).values())
    assert long[0] < 25 < 85 < long[-1] and flat[-1] < flat[0] / 50


@claim("damper")
def _(scene):
    run = simulate(scene, duration=60, rate=5)["euler"]
    assert np.ptp(run.momentum, axis=0).max() < 1e-10 and (np.diff(run.energy) <= 0).all()
    assert max(lean(run, 0)[0], lean(run, 2)[-1] * 10) < 25


@claim("wheel-threshold")
def _(scene):
    below, above = (lean(run, 1).max() for run in simulate(scene, duration=30).values())
    assert (round(below), above < 2) == (32, True)


@claim("reaction-wheel")
def _(scene):
    run = simulate(scene)["euler"]
    assert run.omega[300, 2] < -0.1 and run.omega[-1] == pytest.approx((0, 0, 0), abs=1e-12)
    assert swing(axis(run, 0))[-1] == pytest.approx(90, abs=0.01)


@claim("dual-spin")
def _(scene):
    cheap, euler = (lean(run, 0) for run in simulate(scene, duration=70, rate=5).values())
    assert (euler[0], euler[-1]) == pytest.approx((90, 13.27), abs=0.005) and euler[300:].max() < 15
    assert cheap[-1] == pytest.approx(90)


@claim("boom")
def _(scene):
    run = simulate(scene, duration=30)["euler"]
    pitch = np.degrees(np.unwrap(np.arctan2(*axis(run, 0).T[[1, 0]])) - 2 * np.pi * run.t / 12)
    assert (pitch.min(), pitch.max()) == pytest.approx((-20, 20), abs=0.01)


@claim("hyperion")
def _(scene):
    first, second = simulate(scene, duration=30, rate=5).values()
    apart = np.degrees(list(map(attitude_angle, first.q, second.q)))
    assert second.omega[0, 2] / first.omega[0, 2] == pytest.approx(1.001, abs=1e-4)
    assert apart[:50].max() < 1 < 90 < apart[-1]


@claim("dumbbell")
def _(scene):
    cheap, euler = scene.lanes
    run = simulate(scene)["euler"]
    assert np.ptp(run.momentum[:, 2]) < 1e-10 < 1 < np.ptp(run.momentum[:, 0])
    needed = np.linalg.norm(np.diff(run.momentum, axis=0), axis=1) * 60
    assert np.linalg.norm(bearing_torque(euler.system, 0, euler.start, True)) == pytest.approx(needed.mean(), rel=1e-3)
    assert bearing_torque(cheap.system, 0, cheap.start, coupled=False) == (0, 0, 0)


def whole(scene):
    return simulate(scene, duration=scene.loop)


def tilt(run):
    return np.degrees(np.arccos(axis(run, 2)[:, 2].clip(-1, 1)))


def vertical_spin(run):
    return Rotation.from_quat(run.q, scalar_first=True).apply(run.omega)[:, 2]


@claim("thrown-racket")
def _(scene):
    cheap, real = whole(scene).values()
    assert axis(real, 0)[-1, 0] > 0.95 and axis(real, 2)[-1, 2] < -0.95
    assert axis(cheap, 0)[-1, 0] > 0.85 and axis(cheap, 2)[-1, 2] > 0.85


@claim("hammer")
def _(scene):
    (run,) = whole(scene).values()
    assert np.polyfit(run.t, run.position[:, 2], 2, full=True)[1] < 1e-20 and np.ptp(axis(run, 0)[:, 2]) > 1.9


@claim("drop")
def _(scene):
    (run,) = whole(scene).values()
    assert np.linalg.norm(run.velocity[-1]) < 0.01 and max(abs(axis(run, index)[-1, 2]) for index in range(3)) > 0.9999
    assert run.energy.max() < run.energy[0] + 1e-6 and run.energy[-1] < run.energy[0] / 3


@claim("slopes")
def _(scene):
    holds, slides, topples = whole(scene).values()
    assert np.ptp(holds.position, axis=0).max() < 1e-6
    along = 9.81 * (np.sin(np.radians(22)) - 0.3 * np.cos(np.radians(22)))
    assert np.linalg.norm(slides.velocity[-1]) == pytest.approx(along * slides.t[-1], rel=0.01)
    assert tilt(slides).max() < 22.1 and tilt(topples).max() > 110


@claim("bounce")
def _(scene):
    for run, restitution in zip(simulate(scene, duration=1, rate=600).values(), (0.9, 0.7, 0.4), strict=True):
        assert np.sqrt((run.position[run.t > 0.31, 2].max() - 0.05) / 0.45) == pytest.approx(restitution, rel=0.02)


@claim("race")
def _(scene):
    ball, cylinder, hoop = (run.position[-1, 0] for run in whole(scene).values())
    assert ball > cylinder > hoop


@claim("backspin")
def _(scene):
    speeds = [
        whole(with_changes(scene, {"ground": {"friction": mu}}, ""))["euler"].velocity[-1, 0] for mu in (0.15, 0.6)
    ]
    assert speeds == pytest.approx([(5 * 1 - 2 * 90 * 0.05) / 7] * 2, abs=2e-3)


@claim("tippe-top")
def _(scene):
    (run,) = whole(scene).values()
    assert tilt(run)[-1] > 165 and run.position[-1, 2] > 1.5 * run.position[0, 2]
    assert vertical_spin(run)[-1] < 0.8 * vertical_spin(run)[0]


@claim("egg")
def _(scene):
    assert tilt(whole(scene)["euler"])[-1] < 2
    assert tilt(simulate(with_changes(scene, {"ground": {"friction": 0}}, ""), duration=1)["euler"]).min() > 80


@claim("rattleback")
def _(scene):
    disliked, liked = map(vertical_spin, whole(scene).values())
    assert disliked[0] < -4 and disliked[-1] > 1.5 and liked.min() > 0.5


@claim("coin")
def _(scene):
    (run,) = whole(scene).values()
    heading = np.unwrap(np.arctan2(run.velocity[:, 1], run.velocity[:, 0]))
    assert tilt(run).min() > 60 and np.ptp(heading) > 2 * np.pi


@claim("eulers-disk")
def _(scene):
    (run,) = whole(scene).values()
    rates = np.diff(np.unwrap(np.arctan2(axis(run, 2)[:, 1], axis(run, 2)[:, 0]))) / np.diff(run.t)
    assert tilt(run)[-1] < 8 and rates[-1] > 1.8 * rates[0] and abs(vertical_spin(run)[-1]) < 0.03 * rates[-1]


@claim("peg-top")
def _(scene):
    tilts = tilt(whole(scene)["euler"])
    assert tilts[0] > 19 and np.count_nonzero(tilts < 2) > 3 * 60 and tilts[-1] > 35


@claim("engines-drop")
def _(scene):
    runs = whole(scene).values()
    assert all(np.linalg.norm(run.velocity[-1]) < 0.02 for run in runs)
    assert pdist([run.position[-1] for run in runs]).min() > 1e-3


@claim("engines-tippe-top")
def _(scene):
    assert scene.setup.rate == 480 and all(tilt(run).max() > 100 for run in whole(scene).values())


@claim("engines-race")
def _(scene):
    speeds = [np.linalg.norm(run.velocity[60]) for run in whole(scene).values()]
    assert speeds == pytest.approx([5 / 7 * 9.81 * np.sin(np.radians(10))] * 4, rel=0.05)


@claim("engines-top")
def _(scene):
    true, *others = (np.ptp(tilt(run)) for run in whole(scene).values())
    assert true < 3 and min(others) > 1.5 * true
    bullet = scene.lanes[1]
    assert bullet.spec.model.limits.drops_coupling(bullet.system)


@claim("three-rates")
def _(scene):
    slow, usual, fast = (run.position[:, 2].max() for run in whole(scene).values())
    assert slow < usual - 0.03 < fast - 0.05


def spin_up(scene, seconds):
    """Each lane's spin about z, as a multiple of its first."""
    return [run.omega[-1, 2] / run.omega[0, 2] for run in simulate(scene, duration=seconds).values()]


def orientations(run):
    return Rotation.from_quat(run.q, scalar_first=True)


def travelled_deg(run):
    return degrees((orientations(run)[1:] * orientations(run)[:-1].inv()).magnitude().sum())


@claim("skater")
def _(scene):
    assert spin_up(scene, 4) == [pytest.approx(1), pytest.approx(5, abs=0.45)]


@claim("stool")
def _(scene):
    assert spin_up(scene, 4) == [pytest.approx(1), pytest.approx(3.5, abs=0.1)]


@claim("unfolding")
def _(scene):
    assert spin_up(scene, 8) == [pytest.approx(1), pytest.approx(0.5, abs=0.01)]


@claim("stool-wheel")
def _(scene):
    cheap, euler = simulate(scene, duration=10).values()
    body = scene.lanes[0].system
    moment = np.dot(body.support.axis, composite(body, upright_state(body, 5)).inertia @ body.support.axis)
    assert moment * euler.omega[300, 2] == pytest.approx(2 * euler.momentum[0, 2])
    assert np.abs([*euler.omega[-1], *cheap.omega[300]]).max() < 1e-9


@claim("cat")
def _(scene):
    cheap, euler = whole(scene).values()
    assert tilt(euler)[36:].max() < 6 and tilt(cheap).min() > 170 and np.abs(euler.momentum[:36]).max() < 1e-12
    later = simulate(scene, duration=3, models=["euler"])["euler"]
    assert 0.15 < later.position[-1, 2] < 0.2 and tilt(later)[-1] < 1  # Its legs are that long.
    assert np.abs(later.velocity[-1]).max() < 1e-4


@claim("diver")
def _(scene):
    cheap, euler = map(travelled_deg, whole(scene).values())
    assert euler == pytest.approx(540, abs=5) and cheap == pytest.approx(degrees(3.01 * 1.3), abs=0.1)


@claim("twist")
def _(scene):
    cheap, euler = (np.abs(run.omega[:, 2]) for run in simulate(scene, duration=3).values())
    assert max(cheap.max(), euler[:120].max()) < 1e-9 and euler[-1] > 10


@claim("two-turns")
def _(scene):
    one, other = whole(scene).values()
    assert degrees(attitude_angle(one.q[-1], other.q[-1])) == pytest.approx(120)


@claim("euler-angles")
def _(scene):
    assert orientations(whole(scene)["turns"])[-1].as_euler("ZXZ", degrees=True) == pytest.approx([70, 50, 100])


@claim("eulers-theorem")
def _(scene):
    turns, slerp = whole(scene).values()
    assert attitude_angle(turns.q[-1], slerp.q[-1]) < 1e-12 and np.linalg.matrix_rank(slerp.omega, 1e-9) == 1


@claim("slerp")
def _(scene):
    blended, slerp = whole(scene).values()
    assert attitude_angle(blended.q[-1], slerp.q[-1]) < 1e-9 and travelled_deg(blended) > 3 * travelled_deg(slerp)


@claim("full-turn")
def _(scene):
    assert whole(scene)["turns"].q[[0, 240, 480], 0] == pytest.approx([1, -1, 1])


@claim("gyroscope")
def _(scene):
    run = simulate(scene, duration=4)["euler"]
    body = scene.lanes[0].system
    assert np.ptp(tilt(run)) < 1
    assert precession_rates(run).mean() == pytest.approx(gravity_torque(body) / (body.trunk.moments.z * 45), rel=0.02)


def crowds_at(scene, *times):
    run = Run(scene.setup)
    for time in times:
        run.go_to(time)
        yield run.now.lanes


@claim("crowd")
def _(scene):
    ((cheap, euler),) = crowds_at(scene, 8)
    assert (cheap.crowd.flipped, euler.crowd.flipped) == (0, 900)
    x, _, z = euler.setup.members.spins[np.argsort(euler.crowd.first_flips)[-20:]].T
    assert np.abs(x - np.sqrt(2) * z).max() < 0.01  # The last to go lie along the separatrix.


@claim("crowd-sphere")
def _(scene):
    ((lane,),) = crowds_at(scene, 10)
    flipped = np.isfinite(lane.crowd.first_flips)
    x, _, z = np.abs(lane.setup.members.spins.T) / 5
    assert not flipped[np.maximum(x, z) > 0.98].any() and flipped[np.abs(x - np.sqrt(2) * z) < 0.1].all()


@claim("crowd-engines")
def _(scene):
    (lanes,) = crowds_at(scene, 8)
    _, mujoco, bullet, euler = (energy(lane.system, lane.crowd.state) / lane.crowd.energies - 1 for lane in lanes)
    assert lanes[0].crowd.flipped == 0 and mujoco.min() > 0.01 and bullet.max() < -0.01 and np.abs(euler).max() < 1e-6


@claim("crowd-hyperions")
def _(scene):
    early, late = (np.abs(lane.state.q @ np.array(lane.crowd.state.q)) for (lane,) in crowds_at(scene, 3, 50))
    assert degrees(2 * np.arccos(early.min())) < 15 and degrees(2 * np.arccos(np.median(late))) > 90


@claim("earth-wobble")
def _(scene):
    run = simulate(scene, duration=30)["euler"]
    circling = np.unwrap(np.arctan2(run.omega[:, 1], run.omega[:, 0]))[-1] / 30
    assert 3 / circling == pytest.approx(12, abs=0.1)


@claim("equinoxes")
def _(scene):
    def rate(period):
        run = simulate(with_changes(scene, {"orbit": {"period": period}}, ""), duration=2 * period, rate=20)["euler"]
        return np.diff(np.unwrap(np.arctan2(run.momentum[:, 1], run.momentum[:, 0]))).mean() * 20

    a, _, c = scene.lanes[0].system.trunk.moments
    averaged = -1.5 * (2 * np.pi / 30) ** 2 * (c - a) / c * np.cos(np.radians(23.4)) / 5  # for a year of many days
    assert rate(scene.setup["orbit"].period) < -0.05 and rate(30) == pytest.approx(averaged, rel=0.01)


@claim("engines-pendulum")
def only_mujoco_keeps_its_joints_together(scene):
    found = scores(snapshots(first_snapshot(scene.setup), 6))
    assert found.pop("mujoco-live")["joint_gap"] < 1e-12
    assert all(score["joint_gap"] > 1e-4 for score in found.values()), found
    runs = simulate(scene, duration=6)
    assert all(run.stopped_at is None for run in runs.values())
    assert all(np.ptp(run.energy[:120]) > 0.05 * np.abs(run.energy[0]) for run in runs.values())
