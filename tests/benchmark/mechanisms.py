"""A step of the gimballed gyroscope, beside MuJoCo's RK4 at the same accuracy."""

from time import process_time

import mujoco
import numpy as np

from gyroscene import load_scene
from gyroscene.engines.mujoco import World
from gyroscene.engines.rig import rigid_bodies
from gyroscene.engines.shapes import shapes_of
from gyroscene.physics.solvers.models import EULER

STEPS = 120


def _ours(lane, parts=1):
    state = lane.start
    dt = 1 / 60 / parts
    for step in range(STEPS * parts):
        state = EULER.source.advance(lane.system, step * dt, state, None, dt).end
    return np.array([joint.speed[0] for joint in state.joints])


def _mujoco(lane, substeps):
    world = World(lane.system, shapes_of((), True), rigid_bodies(lane.system, lane.start), 1 / 60 / substeps)
    world.model.opt.integrator = mujoco.mjtIntegrator.mjINT_RK4
    began = process_time()
    for _ in range(STEPS):
        mujoco.mj_step(world.model, world.data, substeps)
    return world.data.qvel.copy(), (process_time() - began) / STEPS


def gyroscope():
    """The error is in the joints' final speeds, against our own run in steps a tenth as long.

    MuJoCo gets the fewest sub-steps that do as well, or else its most exact setting.
    """
    lane = load_scene("gimballed-gyroscope").lanes[0]
    truth = _ours(lane, 10)
    began = process_time()
    error = np.abs(_ours(lane) - truth).max()
    seconds = (process_time() - began) / STEPS
    print(f"gyroscope: euler {1e6 * seconds:.0f} µs a step, error {error:.1e}")
    trials = []
    for substeps in (4, 8, 16, 32, 64, 128, 256, 512):
        speeds, theirs = _mujoco(lane, substeps)
        trials.append((np.abs(speeds - truth).max(), theirs, substeps))
        if trials[-1][0] <= error:
            break
    their_error, theirs, substeps = min(trials)
    print(
        f"MuJoCo's RK4 in {substeps}: {1e6 * theirs:.0f} µs, error {their_error:.1e}; {theirs / seconds:.1f}x as long"
    )
