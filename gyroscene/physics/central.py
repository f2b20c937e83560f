"""A game engine takes each body's moments about that body's own centre of mass, and this module gives them so."""

from dataclasses import replace

import numpy as np

from .forces import Weight
from .rotation import dot
from .system import Body, System, per_system
from .vectors import Mat3, Vec3


@per_system
def central_bodies(system: System) -> tuple[Body, ...]:
    """Return the bodies with central moments. Only a pivoted trunk changes, by the parallel-axis theorem."""
    weight = system.find(Weight)
    if not (weight and weight.arm_length):
        return system.bodies
    trunk = system.trunk
    arm = weight.arm
    tensor = np.diag(trunk.moments) - trunk.mass * (dot(arm, arm) * np.eye(3) - np.outer(arm, arm))
    moments, axes = np.diag(tensor), np.eye(3)
    if np.count_nonzero(arm) > 1:  # An arm along one axis leaves the tensor diagonal, so the axes stay as they are.
        moments, axes = np.linalg.eigh(tensor)
        axes[:, 2] = np.cross(axes[:, 0], axes[:, 1])
    central = replace(trunk, moments=Vec3(*moments.tolist()), center=arm, axes=Mat3.of(axes.tolist()))
    return (central, *system.bodies[1:])
