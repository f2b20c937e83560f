"""The physics of bodies that move, change shape or come in crowds."""

import json
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import repeat

import numpy as np
from samples import FLIP_TOML, scene_from, write
from scipy.integrate import solve_ivp
from versions import ROOT, earlier_release

from gyroscene import load_scene, simulate
from gyroscene.physics.solvers.exact import solver_for
from gyroscene.physics.solvers.models import EULER
from gyroscene.physics.state_vector import normalised_state
from gyroscene.physics.tracing import bind
from gyroscene.scene.library import catalogue
from gyroscene.simulation.snapshot import first_snapshot


def _cost_in(process, *case):
    print(json.dumps(case), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def physics():
    """The physics of a frame of every bundled scene, with its plots' records, beside 1.2.0 where that has the scene."""
    command = [sys.executable, ROOT / "tests/benchmark/physics_costs.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    released = {path.stem for path in Path(earlier_release(), "gyroscene/bundled/scenes").iterdir()}
    with (
        subprocess.Popen(command, cwd=ROOT, **pipes) as ours,
        subprocess.Popen(command, cwd=earlier_release(), **pipes) as theirs,
    ):
        ratios = []
        for case in (("skater", 2, 3.5), *((entry.name,) for entry in catalogue())):
            now = _cost_in(ours, *case)
            print(f"{' '.join(map(str, case))}: {now:.2f} ms", end="")
            if case[0] in released:
                ratios.append(now / (then := _cost_in(theirs, *case)))
                print(f"; 1.2.0 {then:.2f} ms; {ratios[-1]:.2f}x as long", end="")
            print()
    print(f"the median scene takes {median(ratios):.2f}x as long")


def contact():
    """RK45 gets its loosest tolerance whose error is no worse than ours. Both stop at every sixtieth of a second."""
    lane = load_scene(ROOT / "tests/physics/moving/bounce.toml").lanes[-1]
    body = lane.system
    solver = solver_for(body, 0, True)
    to_state = bind(normalised_state, body)

    def ours():
        state = lane.start
        for step in range(60):
            state = EULER.source.advance(body, step / 60, state, None, 1 / 60).end
        return np.array(solver.to_vector(state))

    def peer(tolerance, method="RK45"):
        y = np.array(solver.to_vector(lane.start))
        for step in range(60):
            span = (step / 60, (step + 1) / 60)
            y = solve_ivp(
                lambda t, y: solver.rates(t, to_state(t, tuple(y.tolist()))),
                span,
                y,
                method,
                rtol=tolerance,
                atol=tolerance,
            ).y[:, -1]
        return y

    truth = peer(1e-13, "DOP853")
    error = np.abs(ours() - truth).max()
    tolerance = next(
        10 ** (-half / 2) for half in range(10, 26) if np.abs(peer(10 ** (-half / 2)) - truth).max() <= error
    )
    own, theirs = (1000 * min(repeat(solver, number=1, repeat=5)) for solver in (ours, lambda: peer(tolerance)))
    print(f"a second of bouncing: {own:.0f} ms at {error:.0e}; RK45 {theirs:.0f} ms; {theirs / own:.1f}x")


DROPPED = {
    "coin": "kind = 'cylinder'\nradius = 0.012\nlength = 0.002",
    "can": "kind = 'cylinder'\nradius = 0.033\nlength = 0.115",
    "die": "kind = 'box'\nsize = [0.016, 0.016, 0.016]\nbevel = 0.0015",
    "pencil": "kind = 'cylinder'\nradius = 0.0035\nlength = 0.175",
}


def drops():
    """Each falls from 30 cm with default settings, and is followed for two seconds."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, part in DROPPED.items():
            write(f"[[part]]\n{part}\ndensity = 2000", f"{name}.toml")
            start = "omega = [3, 8, 1]\nposition = [0, 0, 0.3]\norientation = [1, 0.3, 0.2, 0]"
            scene = scene_from(f"models = ['euler']\n[body]\nshape = '{name}.toml'\n[start]\n{start}\n[ground]")
            seconds = min(repeat(partial(simulate, scene, duration=2), number=1, repeat=3))
            print(f"a dropped {name}: {2 / seconds:.1f} times as fast as real time")


def _step(text):
    """The mean of the first thirty, in milliseconds."""

    def thirty():
        snapshot = first_snapshot(scene_setup, with_reference=False, crowds=True)
        began = perf_counter()
        for _ in range(30):
            snapshot = snapshot.next()[0]
        return 1000 * (perf_counter() - began) / 30

    scene_setup = scene_from("models = ['euler']\n" + text).setup
    return min(thirty() for _ in range(5))


def _contacts(count):
    """All on a ring that lies on the ground, spinning."""
    ring = (np.exp(2j * np.pi * index / count) / 10 for index in range(count))
    points = "".join(f"[[contact]]\ncenter = [{point.real}, {point.imag}, 0]\nradii = [0, 0, 0]\n" for point in ring)
    return f"[body]\ninertia = [0.005, 0.005, 0.01]\n[start]\nomega = [0, 0, 40]\n[ground]\n{points}"


def _corners(count):
    """Spread over a ball that rolls, as those of a hull are."""
    heights = 1 - (2 * np.arange(count) + 1) / count
    ring = np.sqrt(1 - heights**2) * np.exp(2.39996j * np.arange(count))
    centers = np.column_stack([ring.real, ring.imag, heights]) / 10
    points = "".join(f"[[contact]]\ncenter = {center}\nradii = [0, 0, 0]\n" for center in centers.tolist())
    return f"[body]\ninertia = [0.004, 0.004, 0.004]\n[start]\nomega = [3, 8, 0]\n[ground]\n{points}"


def _limbs(count):
    limb = f"[[limb]]\nmass = {1 / count}\ninertia = {[0.1 / count] * 3}\ncenter = [1, 0, 0]\nhinge = [0.5, 0, 0]\n"
    return FLIP_TOML + (limb + "axis = [0, 1, 0]\nangles_deg = [[0, 0], [1, 90]]\n") * count


def _crowd(count):
    return f"{FLIP_TOML}[crowd]\ncount = {count}"


def sizes():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        few, many = _step(_limbs(3)), _step(_limbs(32))
        print(f"3 limbs: {few:.2f} ms a step; 32 limbs: {many:.2f} ms; {many / few:.1f}x")
        for work, size in ((_corners, 24), (_contacts, 24), (_crowd, 2000)):
            small, large = (_step(work(count)) for count in (size, 10 * size))
            print(f"{size} {work.__name__[1:]}: {small:.2f} ms a step; ten times: {large:.2f} ms; {large / small:.1f}x")
        one, many = _step(FLIP_TOML), _step(_crowd(10_000))
        print(f"a step of 10,000: {many:.2f} ms; of one lane {one:.3f} ms; {many / one:.0f}x")
