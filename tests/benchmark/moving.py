"""The physics of bodies that move, change shape or come in crowds."""

import tempfile
from contextlib import chdir
from time import perf_counter
from timeit import repeat

import numpy as np
from samples import FLIP_TOML, scene_from
from scipy.integrate import solve_ivp
from versions import ROOT

from gyroscene import load_scene
from gyroscene.physics.solvers.models import EULER
from gyroscene.scene.library import catalogue
from gyroscene.simulation.run import Run
from gyroscene.simulation.snapshot import first_snapshot


def _milliseconds_a_frame(name):
    """Over one loop at its own speed, once any engines have started."""
    scene = load_scene(name)
    Run(scene.setup).go_to(0.05)
    run = Run(scene.setup)
    seconds = scene.loop or 4
    began = perf_counter()
    run.go_to(seconds)
    return 1000 * (perf_counter() - began) / (60 * seconds / scene.speed)


def physics():
    for groups in (("Flying", "On the ground", "Spinning toys"), ("Changing shape",), ("Real engines",)):
        times = {entry.name: _milliseconds_a_frame(entry.name) for entry in catalogue() if entry.group in groups}
        slowest = sorted(times, key=times.get)[-3:]
        print("physics in a frame:", ", ".join(f"{name} {times[name]:.1f} ms" for name in slowest))


def contact():
    """RK45 gets its loosest tolerance whose error is no worse than ours. Both stop at every sixtieth of a second."""
    lane = load_scene(ROOT / "tests/physics/moving/bounce.toml").lanes[-1]
    body = lane.dynamics

    def ours():
        state = lane.start
        for step in range(60):
            state = EULER.source.advance(body, step / 60, state, None, 1 / 60).end
        return np.array(body.unknowns(1, state, True))

    def peer(tolerance, method="RK45"):
        y = np.array(body.unknowns(0, lane.start, True))
        for step in range(60):
            span = (step / 60, (step + 1) / 60)
            y = solve_ivp(lambda t, y: body.rates(t, y.tolist()), span, y, method, rtol=tolerance, atol=tolerance).y[
                :, -1
            ]
        return y

    truth = peer(1e-13, "DOP853")
    error = np.abs(ours() - truth).max()
    tolerance = next(
        10 ** (-half / 2) for half in range(10, 26) if np.abs(peer(10 ** (-half / 2)) - truth).max() <= error
    )
    own, theirs = (1000 * min(repeat(solver, number=1, repeat=5)) for solver in (ours, lambda: peer(tolerance)))
    print(f"a second of bouncing: {own:.0f} ms at {error:.0e}; RK45 {theirs:.0f} ms; {theirs / own:.1f}x")


def _step(text):
    """The mean of the first thirty, in milliseconds."""

    def thirty():
        snapshot = first_snapshot(scene_setup, judged=False, crowds=True)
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
        for work, size in ((_corners, 24), (_contacts, 24), (_limbs, 3), (_crowd, 2000)):
            small, large = (_step(work(count)) for count in (size, 10 * size))
            print(f"{size} {work.__name__[1:]}: {small:.2f} ms a step; ten times: {large:.2f} ms; {large / small:.1f}x")
        one, many = _step(FLIP_TOML), _step(_crowd(10_000))
        print(f"a step of 10,000: {many:.2f} ms; of one lane {one:.3f} ms; {many / one:.0f}x")
