"""Made-up logs of a toss, with noise, a throw and a catch. SciPy moves the body."""

from pathlib import Path

import numpy as np
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

MOMENTS = np.array([0.24, 0.81, 1.0])
AXES = Rotation.from_rotvec([0.03, -0.05, np.pi / 2 + 0.04]).as_matrix()  # rows, in the sensor's axes
FLIPPING, STEADY = (0.5, 21, 4), (0.02, 0.02, 17)


def toss(*spins, seconds=0.9, noise=0.08, seed=1):
    """The nth flight begins at 1 + 3n seconds."""
    random = np.random.default_rng(seed)
    t = np.cumsum(random.uniform(0.003, 0.007, 600 * max(len(spins), 1)))
    omega = 0.6 * np.sin(np.outer(t, [2.1, 3.3, 1.7]))
    for number, spin in enumerate(spins):
        age = t - 1 - 3 * number
        flight = solve_ivp(
            lambda _, w: np.cross(MOMENTS * w, w) / MOMENTS, (0, seconds), spin, dense_output=True, rtol=1e-9, atol=1e-9
        )
        outside = np.maximum(-age / 0.25, (age - seconds) / 0.12).clip(0, 1)[:, None]
        shaken = flight.sol(age.clip(0, seconds)).T @ AXES + 25 * outside * np.sin(np.outer(t, [31, 47, 23]))
        omega = np.where(outside < 1, (1 - outside) * shaken + outside * omega, omega)
    return t, omega + random.normal(0, noise, omega.shape)


def save(t, columns, header="t,wx,wy,wz", name="toss.csv", form="{:.9g}", between=",", encoding="utf-8"):
    rows = (between.join(form.format(cell) for cell in row) for row in np.column_stack([t, columns]))
    path = Path(name).absolute()
    path.write_text("\n".join([header, *rows, ""]), encoding=encoding)
    return path
