"""A physics model for gyroscene. Save this file while it runs, and the lanes start again.

The arguments are NumPy arrays in principal axes, and q is w x y z, from body to world. A further
argument named `memory` gets a dict that lasts from step to step.
"""

import numpy as np


def step(q, omega, inertia, torque, dt):
    # The line that a cheap engine is missing:
    torque = torque - np.cross(omega, inertia * omega)
    omega = omega + dt * torque / inertia

    # Turn q a little about omega.
    w, v = q[0], q[1:]
    dv = w * omega + np.cross(v, omega)
    q = q + dt / 2 * np.r_[-v @ omega, dv]
    return q / np.linalg.norm(q), omega
