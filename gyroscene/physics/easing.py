"""All scripted motion uses this easing curve."""

EASED_PEAK = 1.5
"""The peak rate of an eased move is this many times its mean rate."""


def eased(u: float) -> tuple[float, float]:
    """Return the smoothstep 3u² − 2u³ and its slope, which is zero at both ends."""
    return u * u * (3 - 2 * u), 6 * u * (1 - u)
