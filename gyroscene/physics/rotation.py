"""Vectors and quaternions are plain tuples here, because those are faster than NumPy at this size.

A quaternion is (w, x, y, z), and turns body axes into world axes. For a crowd each component is an array, with one
value for each member. Plain arithmetic serves both, and `length`, `normalised` and `turn` allow for it.
"""

from math import atan2, cos, dist, hypot, sin
from typing import Any

import numpy as np

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

ZERO: Vec = (0.0, 0.0, 0.0)
AXES: tuple[Vec, Vec, Vec] = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
AXIS_NAMES = "xyz"
UP = AXES[2]
IDENTITY: Quat = (1.0, 0.0, 0.0, 0.0)


def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    """Return a + times · b."""
    return (a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2])


def scale(a: Vec, factor: float) -> Vec:
    return (factor * a[0], factor * a[1], factor * a[2])


def product(a: Vec, b: Vec) -> Vec:
    """Multiply two vectors component by component, as a diagonal matrix acts."""
    return (a[0] * b[0], a[1] * b[1], a[2] * b[2])


def quotient(a: Vec, b: Vec) -> Vec:
    return (a[0] / b[0], a[1] / b[1], a[2] / b[2])


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def length(a: Vec) -> float:
    try:
        return hypot(*a)
    except TypeError:
        return _lengths(a)


def _lengths(components: tuple[Any, ...]) -> Any:
    return np.sqrt(sum(part * part for part in components))


def unit(a: Vec) -> Vec:
    """Return the direction of a. The zero vector stays zero."""
    size = hypot(*a)
    return (a[0] / size, a[1] / size, a[2] / size) if size else ZERO


def with_component(a: Vec, axis: int, value: float) -> Vec:
    return (value if axis == 0 else a[0], value if axis == 1 else a[1], value if axis == 2 else a[2])


def angle_between(a: Vec, b: Vec) -> float:
    """Return the angle between two vectors, in radians. Unlike acos, this stays accurate for small angles."""
    return atan2(hypot(*cross(a, b)), dot(a, b))


def multiply(a: Quat, b: Quat) -> Quat:
    """Return the quaternion product a ⊗ b."""
    aw, ax, ay, az = a
    bw, bx, by, bz = b
    return (
        aw * bw - ax * bx - ay * by - az * bz,
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
    )


def conjugate(q: Quat) -> Quat:
    return (q[0], -q[1], -q[2], -q[3])


def normalised(q: Quat) -> Quat:
    try:
        size = hypot(*q)
    except TypeError:
        size = _lengths(q)
    return (q[0] / size, q[1] / size, q[2] / size, q[3] / size)


def turn(rotation: Vec) -> Quat:
    """Return exp(½ rotation), the quaternion that rotates about this vector through its length."""
    try:
        angle = hypot(*rotation)
    except TypeError:  # The parts are a crowd's arrays. Trying first keeps the usual case fast.
        angles = np.maximum(_lengths(rotation), 1e-150)
        return (np.cos(angles / 2), *scale(rotation, np.sin(angles / 2) / angles))
    if not angle:
        return IDENTITY
    factor = sin(angle / 2) / angle
    return (cos(angle / 2), factor * rotation[0], factor * rotation[1], factor * rotation[2])


def rotation_vector(q: Quat) -> Vec:
    """Return the shorter of the two rotation vectors whose `turn` is ±q."""
    angle = 2 * atan2(hypot(*q[1:]), abs(q[0]))
    return scale(unit(q[1:]), angle if q[0] >= 0 else -angle)


def turn_between(start: Vec, end: Vec) -> Quat:
    """Return the shortest rotation that takes one direction to another."""
    axis = cross(start, end)
    if length(axis) <= 1e-12 * length(start) * length(end):
        axis = cross(start, min(AXES, key=lambda other: abs(dot(start, other))))
    return turn(scale(unit(axis), angle_between(start, end)))


def turn_onto(x: Vec, y: Vec, z: Vec) -> Quat:
    """Return the rotation that takes x, y and z to these axes. Each row below is q times one of its components."""
    rows = (
        (1 + x[0] + y[1] + z[2], y[2] - z[1], z[0] - x[2], x[1] - y[0]),
        (y[2] - z[1], 1 + x[0] - y[1] - z[2], y[0] + x[1], z[0] + x[2]),
        (z[0] - x[2], y[0] + x[1], 1 - x[0] + y[1] - z[2], z[1] + y[2]),
        (x[1] - y[0], z[0] + x[2], z[1] + y[2], 1 - x[0] - y[1] + z[2]),
    )
    return normalised(rows[max(range(4), key=lambda part: rows[part][part])])


def attitude_angle(a: Quat, b: Quat) -> float:
    """Return the angle of the rotation from one orientation to the other, from 0 to π."""
    near, far = sorted((dist(a, b), dist(a, [-part for part in b])))
    return 4 * atan2(near, far)


def to_world(q: Quat, v: Vec) -> Vec:
    """Return R v, the vector rotated by q. For a body's orientation, that takes it from the body's axes to the world's.

    It converts between any two frames in the same way, such as from principal axes to the axes of the user's file.
    """
    w, x, y, z = q
    vx, vy, vz = v
    tx = 2 * (y * vz - z * vy)
    ty = 2 * (z * vx - x * vz)
    tz = 2 * (x * vy - y * vx)
    return (vx + w * tx + y * tz - z * ty, vy + w * ty + z * tx - x * tz, vz + w * tz + x * ty - y * tx)


def to_body(q: Quat, v: Vec) -> Vec:
    """Return Rᵀ v, which takes a vector from the world's axes to the body's."""
    return to_world((-q[0], q[1], q[2], q[3]), v)
