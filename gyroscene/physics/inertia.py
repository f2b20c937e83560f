"""These functions work out what three principal moments say about a body."""

from .rotation import Vec, cross, product


def coupling_torque(inertia: Vec, omega: Vec) -> Vec:
    """Return −ω × Iω, which is the whole gyroscopic effect."""
    return cross(product(inertia, omega), omega)


def coupling_factors(inertia: Vec) -> Vec:
    """Return (I₂ − I₃)/I₁ and its two cyclic permutations."""
    i1, i2, i3 = inertia
    return ((i2 - i3) / i1, (i3 - i1) / i2, (i1 - i2) / i3)


def ranked_axes(inertia: Vec) -> tuple[int, int, int]:
    """Return the axes of the least, the middle and the greatest moment."""
    least, middle, greatest = sorted(range(3), key=inertia.__getitem__)
    return least, middle, greatest


def _equal(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-9 * max(a, b)


def middle_axis(inertia: Vec) -> int | None:
    """Return the unstable middle axis, or None if two moments are equal."""
    a, b, c = ranked_axes(inertia)
    return None if _equal(inertia[a], inertia[b]) or _equal(inertia[b], inertia[c]) else b


def symmetry_axis(inertia: Vec) -> int | None:
    """Return the axis whose moment differs, if exactly two moments are equal, and otherwise None."""
    a, b, c = ranked_axes(inertia)
    low = _equal(inertia[a], inertia[b])
    high = _equal(inertia[b], inertia[c])
    return None if low == high else c if low else a
