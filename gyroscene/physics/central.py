"""A system's bodies as a game engine takes them, with each one's moments about its own centre of mass."""

from dataclasses import replace

import numpy as np

from .forces import Weight
from .rotation import dot
from .system import Body, System, per_system
from .vectors import Mat3, Vec3


@per_system
def central_bodies(system: System) -> tuple[Body, ...]:
    """Return the bodies. Only a pivoted trunk differs from the system's own, by the parallel-axis theorem."""
    weight = system.find(Weight)
    if not (weight and weight.arm_length):
        return system.bodies
    trunk = system.trunk
    arm = weight.arm
    tensor = np.diag(trunk.moments) - trunk.mass * (dot(arm, arm) * np.eye(3) - np.outer(arm, arm))
    moments, axes = np.diag(tensor), np.eye(3)
    if np.count_nonzero(arm) > 1:
        moments, axes = np.linalg.eigh(tensor)
        axes[:, 2] = np.cross(axes[:, 0], axes[:, 1])
    central = replace(trunk, moments=Vec3(*moments.tolist()), center=arm, axes=Mat3.of(axes.tolist()))
    return (central, *system.bodies[1:])
