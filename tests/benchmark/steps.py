"""One step of `euler`, beside SciPy, MuJoCo and release 1.2.0."""

import subprocess
import sys
from decimal import Decimal
from statistics import median
from time import perf_counter

from versions import ROOT, earlier_release

from gyroscene.physics.solvers.exact import solver_for


def true_omega(system, state, duration, count):
    """By Taylor series in 28 digits. The unknowns are ω and the world's up, in body axes."""
    inertia = list(map(Decimal, system.trunk.moments))
    weight = [Decimal(system.gravity) * Decimal(part) for part in system.forces[0].arm] if system.forces else [0] * 3
    w, x, y, z = map(Decimal, state.q)
    omega, up = list(map(Decimal, state.omega)), [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)]
    h = Decimal(duration) / count
    for _ in range(count):
        a, g = [[part] for part in omega], [[part] for part in up]
        for n in range(24):

            def times(u, v, n=n):
                return sum(u[m] * v[n - m] for m in range(n + 1))

            for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
                torque = (inertia[j] - inertia[k]) * times(a[j], a[k]) + g[j][n] * weight[k] - g[k][n] * weight[j]
                a[i].append(torque / inertia[i] * h / (n + 1))
                g[i].append((times(g[j], a[k]) - times(g[k], a[j])) * h / (n + 1))
        omega, up = list(map(sum, a)), list(map(sum, g))
    return list(map(float, omega))


def steps():
    """Each peer gets the cheapest setting whose error in ω is no worse than ours, or else its most exact."""
    import mujoco
    import numpy as np
    from oracle import run
    from samples import BOX, CHECK_START, CHECK_TOP, FLIP
    from scipy.integrate import DOP853, solve_ivp

    from gyroscene.scene.models import OWN_MODELS

    def dop853(tolerance):
        rates, times = solver_for(system, 0, True).method.rates, np.linspace(0, duration, 60 * duration + 1)
        solved = solve_ivp(
            lambda _, y: rates(0, y.tolist()), (0, duration), start.q + start.omega, "DOP853", times,
            rtol=tolerance, atol=tolerance / 100,
        )  # fmt: skip
        return solved.y[4:, -1]

    def dop853_stepwise(tolerance):
        """Stopped at every sixtieth of a second, as it would have to be for a torque to change live."""
        rates, y = solver_for(system, 0, True).method.rates, start.q + start.omega
        for _ in range(60 * duration):
            solver = DOP853(
                lambda _, y: rates(0, y.tolist()), 0, y, 1 / 60, rtol=tolerance, atol=tolerance / 100, first_step=1 / 60
            )
            while solver.status == "running":
                solver.step()
            y = solver.y
        return y[4:]

    def rk4(substeps):
        model = mujoco.MjModel.from_xml_string(
            f'<mujoco><option timestep="{1 / 60 / substeps!r}" gravity="0 0 0" integrator="RK4"/><worldbody><body>'
            '<freejoint/><inertial pos="0 0 0" mass="1" diaginertia="2 3 4"/></body></worldbody></mujoco>'
        )
        data = mujoco.MjData(model)
        data.qvel[3:] = start.omega
        mujoco.mj_step(model, data, 60 * duration * substeps)
        return data.qvel[3:]

    def trial(solver, setting):
        began = perf_counter()
        omega = solver(setting)
        micros = (perf_counter() - began) * 1e6 / (60 * duration)
        return micros, np.linalg.norm(np.subtract(omega, truth)) / np.linalg.norm(truth)

    def euler(_):
        return run(OWN_MODELS["euler"], system, start, duration).omega

    tolerances = (1e-10, 1e-11, 3e-12, 1e-12, 3e-13, 1e-13, 2.3e-14)
    for name, system, start, duration in (("flip", BOX, FLIP, 60), ("check top", CHECK_TOP, CHECK_START, 3)):
        truth = true_omega(system, start, duration, 900)
        error = trial(euler, None)[1]
        peers = {dop853: tolerances, dop853_stepwise: tolerances, rk4: (4, 6, 8, 12, 16, 24, 32)}
        for peer, settings in list(peers.items())[: 2 + (name == "flip")]:
            setting = next((setting for setting in settings if trial(peer, setting)[1] <= error), settings[-1])
            pairs = [(trial(euler, None)[0], *trial(peer, setting)) for _ in range(7)]
            ours, theirs, their_error = map(median, zip(*pairs, strict=True))
            print(f"{name}: {ours:.0f} us at {error:.0e}; {peer.__name__} {theirs:.0f} us at {their_error:.0e}", end="")
            print(f"; {theirs / ours:.1f}x")
    system, start, duration, truth = BOX, FLIP, 60, FLIP.omega
    for name, model in OWN_MODELS.items():
        if not model.source.refusal(BOX):
            cost = min(trial(lambda model: run(model, BOX, FLIP, 60).omega, model)[0] for _ in range(3))
            print(f"  {name}: {cost:.0f} us a step")


STEP = """
import timeit, gyroscene
scene = gyroscene.load_scene({scene!r})
lane, dt = scene.lanes[-1], 1 / scene.setup.rate
system = lane.system if hasattr(lane, "system") else lane.dynamics
def run():
    state = lane.start
    for n in range(1200): state = lane.spec.model.source.advance(system, n * dt, state, None, dt).end
print(min(timeit.repeat(run, number=1, repeat=5)) / 1200 * 1e6)
"""


def release():
    for scene in ("flip", "top"):
        command = [sys.executable, "-c", STEP.format(scene=scene)]
        pairs = [
            [float(subprocess.check_output(command, cwd=cwd)) for cwd in (ROOT, earlier_release())] for _ in range(7)
        ]
        ours, theirs = map(min, zip(*pairs, strict=True))
        print(f"a step of euler on {scene}: {ours:.1f} us; 1.2.0 {theirs:.1f} us")
