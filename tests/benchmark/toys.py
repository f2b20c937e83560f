"""What each real engine does with the toys, as the table of docs/engines.md: `python tests/benchmark/toys.py`."""

import numpy as np
from scipy.spatial.transform import Rotation

from gyroscene import load_scene, simulate
from gyroscene.scene.models import MODELS as ALL_MODELS
from gyroscene.scene.write import with_changes

MODELS = {"euler": "Ours", "bullet-live": "Bullet", "ode-live": "ODE", "mujoco-live": "MuJoCo", "rapier-live": "Rapier"}


def turned(run):
    return Rotation.from_quat(run.q, scalar_first=True)


def tilt(run):
    return np.degrees(np.arccos(turned(run).apply([0, 0, 1])[:, 2].clip(-1, 1)))


def vertical_spin(run):
    return turned(run).apply(run.omega)[:, 2]


def time_to_pass(run, angles, mark, sign):
    """Report when the angles passed the mark, rising (+1) or falling (−1), or else how near they came."""
    passed = sign * angles > sign * mark
    if passed.any():
        return f"{run.t[passed.argmax()]:.1f} s"
    return f"only {angles[np.argmax(sign * angles)]:.0f}°"


def reversal(run):
    """Report the fastest spin against the starting direction, which is negative if it never reverses."""
    return f"{vertical_spin(run).max():.2f} rad/s"


def cell(run, measure, capped):
    text = f"stops at {run.stopped_at:.2f} s" if run.reason else measure(run)
    return f"{text}, capped" if capped else text


def is_capped(model, run, rate):
    cap = ALL_MODELS[model].limits.spin_cap
    return bool(cap) and np.linalg.norm(run.omega[0]) > cap * rate


def rolling_error(run):
    return f"{np.linalg.norm(run.velocity[-1]) / (9.81 * np.sin(np.radians(10)) * 5 / 7) - 1:+.1%}"


TRIALS = [
    ("A ball's speed after 1 s on a slope, against theory", "engines-race", 1, rolling_error),
    ("The tippe top passes 160°", "tippe-top", 6, lambda run: time_to_pass(run, tilt(run), 160, +1)),
    ("The egg is within 10° of upright", "egg", 6, lambda run: time_to_pass(run, tilt(run), 10, -1)),
    ("The rattleback's fastest reversed spin", "rattleback", 6, reversal),
    ("The top's greatest tilt in 2 s, on a ball joint", "engines-top", 2, lambda run: f"{tilt(run).max():.0f}°"),
]


def main():
    print("| Trial | Rate |", " | ".join(MODELS.values()), "|\n|---|--:|" + "--:|" * len(MODELS))
    for label, scene, duration, measure in TRIALS:
        for rate in (60, 480):
            runs = simulate(as_tried(scene), duration=duration, models=list(MODELS), rate=rate)
            cells = (cell(run, measure, is_capped(model, run, rate)) for model, run in runs.items())
            print(f"| {label if rate == 60 else ''} | {rate} Hz |", " | ".join(cells), "|")


def as_tried(name):
    scene = load_scene(name)
    return with_changes(scene, {"start": {"omega": [0, 0, -5]}}, name) if name == "rattleback" else scene


if __name__ == "__main__":
    main()
