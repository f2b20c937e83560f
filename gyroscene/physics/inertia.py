"""What three principal moments say about a body."""

from .rotation import Vec, cross, product


def coupling_torque(inertia: Vec, omega: Vec) -> Vec:
    """−ω × Iω, the whole gyroscopic effect."""
    return cross(product(inertia, omega), omega)


def coupling_factors(inertia: Vec) -> Vec:
    """(I₂ − I₃)/I₁, and cyclically."""
    i1, i2, i3 = inertia
    return ((i2 - i3) / i1, (i3 - i1) / i2, (i1 - i2) / i3)


def ranked_axes(inertia: Vec) -> tuple[int, int, int]:
    """The least, middle and greatest axis."""
    least, middle, greatest = sorted(range(3), key=inertia.__getitem__)
    return least, middle, greatest


def _equal(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-9 * max(a, b)


def middle_axis(inertia: Vec) -> int | None:
    """The unstable axis. A body with two equal moments has none."""
    a, b, c = ranked_axes(inertia)
    return None if _equal(inertia[a], inertia[b]) or _equal(inertia[b], inertia[c]) else b


def symmetry_axis(inertia: Vec) -> int | None:
    """The odd one out, when exactly two moments are equal."""
    a, b, c = ranked_axes(inertia)
    low = _equal(inertia[a], inertia[b])
    high = _equal(inertia[b], inertia[c])
    return None if low == high else c if low else a
