"""Each rendition against a recording of the real engine, and against the engines that can run here."""

import csv
from collections import Counter
from itertools import pairwise
from pathlib import Path

import mujoco
import numpy as np
import pytest
from oracle import errors, run, solve, step
from panda3d import bullet, core, ode
from samples import BOX, FLIP, free_body

from gyroscene.physics.measurements import energy
from gyroscene.physics.rotation import IDENTITY, ZERO, normalised, scale, to_body, to_world
from gyroscene.physics.solvers.engines import ENGINES
from gyroscene.physics.state import State
from gyroscene.physics.torques import BodyTorque
from gyroscene.scene.models import OWN_MODELS

H = 1 / 60
NAMES = [engine.name for engine in ENGINES]


def gap(ours, theirs):
    q = min(np.abs(np.array(ours.q) - sign * np.array(theirs.q)).max() for sign in (1, -1))
    return max(q, np.linalg.norm(np.subtract(ours.omega, theirs.omega)) / np.linalg.norm(theirs.omega))


@pytest.mark.parametrize("name", NAMES)
def test_recorded_steps_pair_by_pair(name):
    with (Path(__file__).parent / "recordings" / f"{name}.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    pairs = [(a, b) for a, b in pairwise(rows) if int(b[1]) == int(a[1]) + 1]
    assert Counter(a[0] for a, _ in pairs) == {"flip": 30, "torque": 30}
    for pair in pairs:
        before, after = (State(tuple(map(float, row[3:7])), tuple(map(float, row[7:]))) for row in pair)
        system = free_body(BOX.trunk.moments, (BodyTorque((0.5, 0, -0.3)),) * (pair[0][0] == "torque"))
        assert gap(step(OWN_MODELS[name], system, before, H), after) < (
            1e-12 if name.startswith(("mujoco", "cannon")) else 1e-5 if name == "box3d" else 2e-6
        )


def live_bullet(system, state):
    world, body = bullet.BulletWorld(), bullet.BulletRigidBodyNode()
    body.add_shape(bullet.BulletSphereShape(1))
    body.set_mass(1)
    body.set_inertia(core.Vec3(*system.trunk.moments))
    path = core.NodePath(body)
    path.set_quat(core.Quat(*state.q))
    world.attach(body)
    body.set_angular_velocity(core.Vec3(*state.world_omega))
    body.apply_torque(core.Vec3(*to_world(state.q, system.torques[0].value)))
    world.do_physics(H, 0)
    q = tuple(path.get_quat())
    return State(q, to_body(q, tuple(body.get_angular_velocity())))


def live_ode(system, state):
    world, mass = ode.OdeWorld(), ode.OdeMass()
    body = ode.OdeBody(world)
    mass.set_parameters(1, 0, 0, 0, *system.trunk.moments, 0, 0, 0)
    body.set_mass(mass)
    body.set_quaternion(core.Quat(*state.q))
    body.set_angular_vel(*state.world_omega)
    body.add_rel_torque(*system.torques[0].value)
    world.step(H)
    q = tuple(body.get_quaternion())
    return State(q, to_body(q, tuple(body.get_angular_vel())))


def live_mujoco(system, state, integrator="Euler"):
    moments = " ".join(map(repr, system.trunk.moments))
    model = mujoco.MjModel.from_xml_string(
        f'<mujoco><option timestep="{H!r}" gravity="0 0 0" integrator="{integrator}"/><worldbody><body>'
        f'<freejoint/><inertial pos="0 0 0" mass="1" diaginertia="{moments}"/></body></worldbody></mujoco>'
    )
    data = mujoco.MjData(model)
    data.qpos[3:], data.qvel[3:], data.qfrc_applied[3:] = state.q, state.omega, system.torques[0].value
    mujoco.mj_step(model, data)
    return State(tuple(data.qpos[3:]), tuple(data.qvel[3:]))


@pytest.mark.parametrize(
    ("name", "live", "tolerance"),
    [
        ("bullet", live_bullet, 1e-5),
        ("ode", live_ode, 1e-5),
        ("mujoco", live_mujoco, 1e-12),
        ("mujoco-implicitfast", lambda *case: live_mujoco(*case, "implicitfast"), 1e-12),
    ],
)
@pytest.mark.parametrize("size", [1e-8, 1e-5, 3e-3, 1, 100], ids="moments of {:g}".format)
def test_live_engines_on_random_bodies(name, live, tolerance, size):
    """The sizes run from a body of a gram to one of a tonne. Those of 0.003 kg·m² straddle Bullet's threshold."""
    random = np.random.default_rng(7)
    for _ in range(40):
        spread, (push, omega) = random.uniform(0.2, 2, 3), random.normal(0, 4, (2, 3)).tolist()
        system = free_body(tuple((size * (spread.sum() - spread)).tolist()), (BodyTorque(scale(push, size)),))
        state = State(normalised(tuple(random.normal(size=4).tolist())), tuple(omega))
        assert gap(step(OWN_MODELS[name], system, state, H), live(system, state)) < tolerance


def test_energy_after_ten_seconds_of_the_flip():
    percent = {"mujoco": 7.1, "mujoco-implicitfast": -6.8, "bullet": -6.8, "ode": -13.3, "box3d": -1.7}
    for name in NAMES:
        change = 100 * (energy(BOX, run(OWN_MODELS[name], BOX, FLIP, 10)) / energy(BOX, FLIP) - 1)
        assert change == pytest.approx(percent.get(name, 0), abs=0.05), name


@pytest.mark.parametrize("name", NAMES)
def test_a_higher_rate_helps_only_engines_that_have_the_term(name):
    truth = solve(BOX, FLIP, 5)
    coarse, fine = (errors(run(OWN_MODELS[name], BOX, FLIP, 5, rate), truth)[0] for rate in (60, 1000))
    assert fine < coarse / 10 if OWN_MODELS[name].source.coupled else fine > 2


@pytest.mark.parametrize("name", NAMES)
def test_a_body_at_rest_stays_at_rest(name):
    assert step(OWN_MODELS[name], BOX, State(IDENTITY, ZERO), H) == State(IDENTITY, ZERO)


def test_every_engine_says_what_it_is():
    for engine in ENGINES:
        assert all(
            words in OWN_MODELS[engine.name].description
            for words in ("rendition", engine.checked_against, "leaves out")
        )
