"""Times gyroscene beside MuJoCo, SciPy and its own first release, in one run. It is not a test.

    python tests/benchmark.py [frames] [start] [scaling] [memory] [release] [steps]

It needs Linux, and the project's git history.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
os.environ.setdefault("MUJOCO_GL", "egl")

RELEASE = "4e84c31"
HD, FULL_HD = (1280, 720), (1920, 1080)
TWO_BOXES = """<mujoco><visual><global offwidth="1280" offheight="720"/></visual><worldbody>
<light pos="0 0 5"/><geom type="plane" size="5 5 .1"/>
<body pos="-1 0 1"><freejoint/><geom type="box" size=".5 .4 .2"/></body>
<body pos="1 0 1"><freejoint/><geom type="box" size=".5 .4 .2"/></body></worldbody></mujoco>"""


def apart(job, *arguments):
    """A job's result, and the seconds from starting its process until it had that result."""
    start = perf_counter()
    words = [sys.executable, __file__, "--job", job.__name__, json.dumps(arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        result = json.loads(process.stdout.readline())
        return result, perf_counter() - start


def mujoco_frames(count):
    import mujoco

    model = mujoco.MjModel.from_xml_string(TWO_BOXES)
    data, times = mujoco.MjData(model), []
    with mujoco.Renderer(model, HD[1], HD[0]) as renderer:
        for _ in range(count):
            start = perf_counter()
            mujoco.mj_step(model, data)
            renderer.update_scene(data)
            renderer.render()
            times.append(1000 * (perf_counter() - start))
        yield median(times)


def studio(scene="flip", size=HD, tab="simulation", talk=None):
    from gyroscene.app import film
    from gyroscene.control.player import Player
    from gyroscene.control.screen import Screen
    from gyroscene.control.script import prepare
    from gyroscene.control.settings import Settings
    from gyroscene.control.workspace import Workspace
    from gyroscene.formats.files import locate
    from gyroscene.scene.library import open_scene
    from gyroscene.scene.talk import read_talk

    workspace = Workspace(Player(open_scene(scene)), Screen(tab=tab), Settings())
    if talk:
        workspace.present(prepare(read_talk(locate(talk, "talk", "talks"))), 0)
    return film.studio(workspace, tuple(size), wait_for_pixels=True)


def frame(app):
    start = perf_counter()
    app.compose(1 / 60)
    app.display.draw()
    return perf_counter() - start


def first_frame():
    with studio() as app:
        yield frame(app)


def our_frames(scene, tab):
    from gyroscene.app.bench import measure

    with studio(scene, tab=tab) as app:
        yield measure(app)


def governed_frames(size):
    from gyroscene.app.quality import Governor

    governor, times = Governor(), []
    with studio(size=size) as app:
        for _ in range(300):
            app.level = governor.level
            times.append(frame(app))
            governor.watch(times[-1], None)
        yield 1 / median(times[150:]), app.quality.label


def talk_frames(talk):
    from gyroscene.app.live import settle_memory

    with studio(talk=talk) as app:
        app.rehearse()
        settle_memory()
        times = []
        for index in range(len(app.workspace.presenter.talk.slides)):
            start = perf_counter()
            app.workspace.presenter.open(index)
            times += [perf_counter() - start + frame(app)] + [frame(app) for _ in range(29)]
        yield 1000 * median(times), 1000 * quantiles(times, n=100)[98]


def frames():
    pairs = [(apart(our_frames, "flip", "simulation")[0], apart(mujoco_frames, 60)[0]) for _ in range(5)]
    ours = {key: median(run[key] for run, _ in pairs) for key in ("frame_ms", "frame_p99_ms", "python_ms")}
    theirs = median(peer for _, peer in pairs)
    print(pairs[0][0]["renderer"])
    print(f"flip, 1280x720: {ours['frame_ms']:.1f} ms; MuJoCo {theirs:.1f} ms; {theirs / ours['frame_ms']:.1f}x")
    print(f"  slowest in a hundred {ours['frame_p99_ms']:.1f} ms; Python {ours['python_ms']:.2f} ms")
    print(
        f"four lanes and the Equations tab: Python {apart(our_frames, 'engines', 'equations')[0]['python_ms']:.2f} ms"
    )
    for size in (HD, FULL_HD):
        print("automatic quality, {}x{}: {:.0f} frames a second, {}".format(*size, *apart(governed_frames, size)[0]))
    for talk in ("game-physics", "mechanics"):
        print("{}: median {:.1f} ms; slowest in a hundred {:.1f} ms".format(talk, *apart(talk_frames, talk)[0]))


def true_omega(system, state, duration, count):
    """By Taylor series in 28 digits. The unknowns are ω and the world's up, in body axes."""
    inertia, weight = (
        list(map(Decimal, part)) for part in (system.inertia, system.weight.moment if system.weight else [0] * 3)
    )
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

    from gyroscene.physics.solvers.models import MODELS

    def dop853(tolerance):
        rates, times = system.rates, np.linspace(0, duration, 60 * duration + 1)
        solved = solve_ivp(
            lambda _, y: rates(0, y.tolist()), (0, duration), start.q + start.omega, "DOP853", times,
            rtol=tolerance, atol=tolerance / 100,
        )  # fmt: skip
        return solved.y[4:, -1]

    def dop853_stepwise(tolerance):
        """Stopped at every sixtieth of a second, as it would have to be for a torque to change live."""
        rates, y = system.rates, start.q + start.omega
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
        return run(MODELS["euler"], system, start, duration).omega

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
    for name, model in MODELS.items():
        if not model.source.refusal(BOX):
            cost = min(trial(lambda model: run(model, BOX, FLIP, 60).omega, model)[0] for _ in range(3))
            print(f"  {name}: {cost:.0f} us a step")


STEP = """
import timeit, gyroscene
from gyroscene.physics.{models} import MODELS
scene, euler, dt = gyroscene.load_scene({scene!r}), MODELS["euler"], 1 / {rate}
def run():
    {run}
print(min(timeit.repeat(run, number=1, repeat=5)) / 1200 * 1e6)
"""
STEP_THEN = {
    "models": "models",
    "run": "system, state = scene.system, scene.start.state\n"
    "    for n in range(1200): state = euler.step(system, state, dt)",
}
STEP_NOW = {
    "models": "solvers.models",
    "run": "body, state = scene.lanes[0].dynamics, scene.lanes[0].start\n"
    "    for n in range(1200): state = euler.source.advance(body, n * dt, state, None, dt).end",
}


def release():
    """Each version runs in its own folder and process, and they take turns."""
    with tempfile.TemporaryDirectory() as first:
        subprocess.run(["tar", "x"], input=subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT), cwd=first)
        for scene, rate in (("flip", 60), ("top", 480)):
            codes = [
                (STEP.format(scene=scene, rate=rate, **step), folder)
                for step, folder in ((STEP_NOW, ROOT), (STEP_THEN, first))
            ]
            pairs = [
                [float(subprocess.check_output([sys.executable, "-c", code], cwd=cwd)) for code, cwd in codes]
                for _ in range(7)
            ]
            print(
                "a step of euler on {}: {:.1f} us; 1.0.0 {:.1f} us".format(
                    scene, *map(median, zip(*pairs, strict=True))
                )
            )


def start():
    compileall.compile_dir(ROOT / "gyroscene", quiet=1)  # as pip did for the peer
    pairs = [(apart(first_frame)[1], apart(mujoco_frames, 1)[1]) for _ in range(7)]
    print("start to first frame: {:.2f} s; MuJoCo {:.2f} s".format(*map(median, zip(*pairs, strict=True))))


def scaling():
    with tempfile.TemporaryDirectory() as folder:
        for words, short in (("simulate flip -o a.csv", 100), ("render flip --size 640x360 --fps 30 -o a.mp4", 6)):
            for duration in (short, 10 * short):
                began, command = perf_counter(), [sys.executable, ROOT / "main.py", *words.split()]
                usage = os.wait4(subprocess.Popen([*command, "--duration", str(duration)], cwd=folder).pid, 0)[2]
                print(f"{words}, {duration} s: {perf_counter() - began:.1f} s, {usage.ru_maxrss / 1024:.0f} MB")


def megabytes():
    return round(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20)


def long_run():
    with studio() as app:
        sizes = []
        for second in range(10, 7201, 10):
            app.workspace.player.run.go_to(second)
            frame(app)
            sizes += [megabytes()] * (second % 1800 == 0)
        yield sizes


def scene_changes():
    from gyroscene.formats.files import bundled

    with studio() as app:
        names, sizes = bundled("scenes"), []
        for count in range(1, 501):
            app.workspace.files.open(names[count % len(names)])
            for _ in range(3):
                frame(app)
            sizes += [megabytes()] * (count % 100 == 0)
        yield sizes


def memory():
    print("MB after each simulated half hour:", *apart(long_run)[0])
    print("MB after each hundred scene changes:", *apart(scene_changes)[0])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        for result in globals()[sys.argv[2]](*json.loads(sys.argv[3])):
            print(json.dumps(result), flush=True)
    else:
        # `steps` comes last: it makes this process large, and a child's peak memory starts from its parent's.
        for section in (frames, start, scaling, memory, release, steps):
            if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                section()
