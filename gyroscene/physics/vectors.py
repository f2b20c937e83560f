"""These vectors, matrices and rotations have operators, so that equations can be written as a textbook writes them.

They work on any kind of scalar, and are meant to be traced. Code that runs as it stands uses the faster functions on
plain tuples in `rotation.py`, which take these too.
"""

from collections.abc import Iterable
from typing import NamedTuple, overload

from . import rotation
from .rotation import Quat, Vec
from .tracing import Scalar, cos, hypot, sin


class Vec3(NamedTuple):
    x: Scalar
    y: Scalar
    z: Scalar

    def __add__(self, other: Vec) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Vec) -> "Vec3":
        return Vec3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __neg__(self) -> "Vec3":
        return Vec3(-self.x, -self.y, -self.z)

    def __mul__(self, factor: Scalar) -> "Vec3":
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: Scalar) -> "Vec3":
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    @property
    def plain(self) -> Vec:
        """The same vector as an ordinary tuple, on which + joins and does not add."""
        return (self.x, self.y, self.z)


ZERO = Vec3(0.0, 0.0, 0.0)
X, Y, Z = (Vec3(*axis) for axis in rotation.AXES)


def cross(a: Vec, b: Vec) -> Vec3:
    return Vec3(*rotation.cross(a, b))


def total(vectors: Iterable[Vec3]) -> Vec3:
    return sum(vectors, ZERO)


class Mat3(NamedTuple):
    """A matrix is its three rows."""

    x: Vec3
    y: Vec3
    z: Vec3

    @classmethod
    def of(cls, rows: Iterable[Iterable[Scalar]]) -> "Mat3":
        return cls(*(Vec3(*row) for row in rows))

    @classmethod
    def outer(cls, a: Vec3, b: Vec3) -> "Mat3":
        """Return a bᵀ."""
        return cls(b * a.x, b * a.y, b * a.z)

    @classmethod
    def diagonal(cls, values: Vec) -> "Mat3":
        return cls(X * values[0], Y * values[1], Z * values[2])

    def turned(self, by: "Mat3") -> "Mat3":
        """Return R S Rᵀ for this symmetric matrix S, such as an inertia. Equal entries are worked out once."""
        left = by @ self
        return Mat3.of([rotation.dot(left[min(i, j)], by[max(i, j)]) for j in range(3)] for i in range(3))

    @property
    def T(self) -> "Mat3":
        return Mat3.of(zip(*self, strict=True))

    def __add__(self, other: "Mat3") -> "Mat3":  # type: ignore[override]
        return Mat3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Mat3") -> "Mat3":
        return Mat3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: Scalar) -> "Mat3":
        return Mat3(self.x * factor, self.y * factor, self.z * factor)

    @overload
    def __matmul__(self, other: "Mat3") -> "Mat3": ...
    @overload
    def __matmul__(self, other: Vec) -> Vec3: ...
    def __matmul__(self, other: "Mat3 | Vec") -> "Mat3 | Vec3":
        if isinstance(other, Mat3):
            return Mat3(*(other.T @ row for row in self))
        return Vec3(*(rotation.dot(row, other) for row in self))


IDENTITY_MATRIX = Mat3(X, Y, Z)


class Rotation(NamedTuple):
    """A rotation is kept both as a quaternion and as a matrix. Tracing drops whichever of them is not used."""

    q: Quat
    matrix: Mat3

    @classmethod
    def of(cls, q: Quat) -> "Rotation":
        w, x, y, z = q
        twice_x, twice_y, twice_z = Vec3(x, y, z) * 2.0
        rows = (
            (1.0 - (twice_y * y + twice_z * z), twice_x * y - twice_z * w, twice_x * z + twice_y * w),
            (twice_x * y + twice_z * w, 1.0 - (twice_x * x + twice_z * z), twice_y * z - twice_x * w),
            (twice_x * z - twice_y * w, twice_y * z + twice_x * w, 1.0 - (twice_x * x + twice_y * y)),
        )
        return cls(q, Mat3.of(rows))

    @classmethod
    def about(cls, axis: Vec3, angle: Scalar) -> "Rotation":
        """Return the rotation about a unit vector a, by Rodrigues's formula: R = aaᵀ + (1 − aaᵀ) cos θ + [a]× sin θ."""
        along = Mat3.outer(axis, axis)
        across = Mat3(cross(X, axis), cross(Y, axis), cross(Z, axis))
        matrix = along + (IDENTITY_MATRIX - along) * cos(angle) + across * sin(angle)
        return cls((cos(angle * 0.5), *(axis * sin(angle * 0.5)).plain), matrix)

    def then(self, inner: "Rotation") -> "Rotation":
        """Return this rotation followed by another, which is about the axes that this one has turned."""
        return Rotation(rotation.multiply(self.q, inner.q), self.matrix @ inner.matrix)

    def __matmul__(self, vector: Vec) -> Vec3:
        return self.matrix @ vector

    def undo(self, vector: Vec) -> Vec3:
        """Return Rᵀ v."""
        return self.matrix.T @ vector


NO_ROTATION = Rotation(rotation.IDENTITY, IDENTITY_MATRIX)


def quaternion_rate(q: Quat, omega: Vec) -> Quat:
    """Return q̇ = ½ q ⊗ (0, ω), where ω is in the turned axes."""
    return rotation.multiply(q, (0.0, *rotation.scale(omega, 0.5)))


def unit_quaternion(q: Quat) -> Quat:
    size = hypot(*q)
    return (q[0] / size, q[1] / size, q[2] / size, q[3] / size)
