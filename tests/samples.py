"""Inputs that several tests share."""

import subprocess
import sys
from pathlib import Path

import gyroscene
from gyroscene.physics.angles import state_from
from gyroscene.physics.forces import Weight
from gyroscene.physics.rotation import IDENTITY, length, unit
from gyroscene.physics.state import State
from gyroscene.physics.supports import Pivot
from gyroscene.physics.system import Body, System
from gyroscene.physics.vectors import Vec3

ROOT = Path(__file__).parent.parent


def free_body(moments, torques=()):
    return System(Body(Vec3(*map(float, moments))), torques=tuple(torques))


def pivoted(moments, torques=(), center_of_mass=(0, 0, 0), mg=0.0):
    """Return a body of 1 kg on a pivot, with these moments about the pivot."""
    weight = Weight(Vec3(*unit(center_of_mass)), length(center_of_mass))
    return System(Body(Vec3(*map(float, moments))), Pivot(), (), (weight,), tuple(torques), gravity=float(mg))


BOX = free_body((2.0, 3.0, 4.0))
FLIP = State(IDENTITY, (0.05, 5.0, 0.05))
FLIP_TOML = "[body]\ninertia = [2, 3, 4]\n[start]\nomega = [0.05, 5, 0.05]\n"

CHECK_TOP = pivoted((2e-3, 2e-3, 8e-4), center_of_mass=(0.0, 0.0, 0.05), mg=0.5 * 9.81)
CHECK_START = state_from((0.6, 0.0, 0.0), (0.0, 0.0, 100.0))
CHECK_TOP_TOML = """models = ["euler"]
[body]
inertia = [2e-3, 2e-3, 8e-4]
mass = 0.5
[pivot]
center_of_mass = [0, 0, 0.05]
[start]
angles_deg = { nutation = 34.37746770784939 }
rates = { spin = 100 }
"""

# I, ω₀, the first flip and the interval, from a high-precision integration and the closed form.
FLIP_TABLE = [
    ((2, 3, 4), (0.05, 5, 0.05), 3.806198211015, 6.615282416723),
    ((1, 2, 3), (0.05, 5, 0.05), 2.183382698848, 3.910573419727),
    ((3, 4, 2), (5, 0.01, 0.2), 2.564144296408, 5.048155143062),
    ((2, 3, 4), (1e-6, 5, 0), 9.428506267370, 18.857012534739),
]


def write(text, name="scene.toml"):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def scene_from(text):
    return gyroscene.load_scene(write(text))


def free_scene(inertia, omega, head=""):
    return scene_from(f"{head}\n[body]\ninertia = {list(inertia)}\n[start]\nomega = {list(omega)}\n")


def program(*words):
    return [sys.executable, str(ROOT / "main.py"), *map(str, words)]


def run_program(*words, **options):
    return subprocess.run(program(*words), capture_output=True, text=True, timeout=120, **options)
