"""What each real engine does with the toys, as the table of docs/engines.md: `python tests/benchmark/toys.py`."""

import numpy as np
from scipy.spatial.transform import Rotation

from gyroscene import load_scene, simulate
from gyroscene.scene.write import with_changes

MODELS = {"euler": "Ours", "bullet-live": "Bullet", "ode-live": "ODE", "mujoco-live": "MuJoCo", "rapier-live": "Rapier"}


def turned(run):
    return Rotation.from_quat(run.q, scalar_first=True)


def tilt(run):
    return np.degrees(np.arccos(turned(run).apply([0, 0, 1])[:, 2].clip(-1, 1)))


def when(run, happened):
    return f"{run.t[happened.argmax()]:.1f} s" if happened.any() else "never"


def rolling_error(run):
    return f"{np.linalg.norm(run.velocity[-1]) / (9.81 * np.sin(np.radians(10)) * 5 / 7) - 1:+.1%}"


TRIALS = [
    ("A ball's speed after 1 s on a slope, against theory", "engines-race", 1, rolling_error),
    ("The tippe top passes 160°", "tippe-top", 6, lambda run: when(run, tilt(run) > 160)),
    ("The egg is within 10° of upright", "egg", 6, lambda run: when(run, tilt(run) < 10)),
    (
        "The rattleback turns back at 1 rad/s",
        "rattleback",
        6,
        lambda run: when(run, turned(run).apply(run.omega)[:, 2] > 1),
    ),
    ("The top's greatest tilt in 2 s, on a ball joint", "engines-top", 2, lambda run: f"{tilt(run).max():.0f}°"),
]


def main():
    print("| Trial | Rate |", " | ".join(MODELS.values()), "|\n|---|--:|" + "--:|" * len(MODELS))
    for label, scene, duration, measure in TRIALS:
        for rate in (60, 480):
            runs = simulate(as_tried(scene), duration=duration, models=list(MODELS), rate=rate).values()
            cells = ("stops" if run.reason else measure(run) for run in runs)
            print(f"| {label if rate == 60 else ''} | {rate} Hz |", " | ".join(cells), "|")


def as_tried(name):
    scene = load_scene(name)
    return with_changes(scene, {"start": {"omega": [0, 0, -5]}}, name) if name == "rattleback" else scene


if __name__ == "__main__":
    main()
