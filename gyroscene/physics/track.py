"""A track is a logged orientation and spin at uneven times. If either is missing, it is worked out from the other."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .rotation import IDENTITY, Quat, Vec, conjugate, multiply, to_body

Floats = NDArray[np.floating[Any]]

DISAGREEING = 0.05
"""In a sound log, q and ω differ by no more than this fraction of the spin."""
_WIDEST_TURN = 0.5  # Past this many radians between two rows, q says little about ω.


@dataclass(frozen=True, eq=False)
class Track:
    t: Floats
    q: Floats  # A quaternion for each time. If the log has none, they start from the identity.
    omega: Floats  # The spin at each time, in the axes that `frame` names.
    frame: str
    has_q: bool
    disagreement: dict[str, float]  # The misfit between q and ω if the log has both, with ω taken in either frame.


def track_of(t: Floats, q: Floats | None, omega: Floats | None, frame: str) -> Track:
    if q is None:
        assert omega is not None
        return Track(t, _integrated(t, omega, frame), omega, frame, False, {})
    if omega is None:
        return Track(t, q, _at_the_rows(t, _mean_spins(t, q)), "body", True, {})
    return Track(t, q, omega, frame, True, disagreement(t, q, omega))


def disagreement(t: Floats, q: Floats, omega: Floats) -> dict[str, float]:
    """Return the relative difference between ω and the spin that q implies, with ω taken in either frame."""
    return {"body": _misfit(t, q, omega), "world": _misfit(t, q, in_body(q, omega))}


def _columns(rows: Floats) -> Any:
    """Split a table into columns, on which the quaternion arithmetic works as it does on numbers."""
    return tuple(rows.T)


def in_body(q: Floats, vectors: Floats) -> Floats:
    """Rotate each row of vectors from the world's axes into the body's, by that row's quaternion."""
    return np.column_stack(to_body(_columns(q), _columns(vectors)))


def _integrated(t: Floats, omega: Floats, frame: str) -> Floats:
    """Integrate ω to orientations by Magnus's first two terms, taking ω to change evenly from row to row."""
    h = np.diff(t)[:, None]
    early = omega[:-1]
    late = omega[1:]
    sign = 1 if frame == "body" else -1
    rotations = h / 2 * (early + late) + sign * h * h / 12 * np.cross(early, late)
    angles = np.linalg.norm(rotations, axis=1, keepdims=True)
    # These are the rows' quaternions. With sinc, a row that does not turn needs no special case.
    turns = np.hstack([np.cos(angles / 2), rotations * np.sinc(angles / (2 * np.pi)) / 2])

    def then(q: Quat, step: Quat) -> Quat:
        return multiply(q, step) if frame == "body" else multiply(step, q)

    rows: Any = map(np.ndarray.tolist, turns)
    q = np.fromiter(accumulate(rows, then, initial=IDENTITY), (float, 4), len(t))
    return np.asarray(q / np.linalg.norm(q, axis=1, keepdims=True))


def _mean_spins(t: Floats, q: Floats) -> Floats:
    """Return the mean spin from each row to the next, in body axes."""
    w, *vector = map(np.asarray, multiply(conjugate(_columns(q[:-1])), _columns(q[1:])))
    size = np.linalg.norm(vector, axis=0)
    rate = 2 * np.arctan2(size, np.abs(w)) * np.copysign(1, w) / np.maximum(size, 1e-300) / np.diff(t)
    return np.asarray(np.column_stack(vector) * rate[:, None])


def _at_the_rows(t: Floats, means: Floats) -> Floats:
    """Return the spin at each row, by a straight line through the means at the middles of two intervals."""
    if len(means) == 1:
        return np.repeat(means, 2, axis=0)
    middles = (t[1:] + t[:-1]) / 2
    later = np.arange(len(t)).clip(1, len(means) - 1)
    fraction = (t - middles[later - 1]) / (middles[later] - middles[later - 1])
    return np.asarray(means[later - 1] + fraction[:, None] * (means[later] - means[later - 1]))


def _misfit(t: Floats, q: Floats, omega: Floats) -> float:
    """Return the misfit as a fraction of the spin.

    Engines turn by the old ω, the new one or their mean, so any of those will do.
    """
    spins = _mean_spins(t, q)
    fine = np.linalg.norm(spins, axis=1) * np.diff(t) < _WIDEST_TURN
    size = max(np.linalg.norm(spins[fine]), np.linalg.norm(omega[1:][fine]))
    if not size or np.count_nonzero(fine) < 0.9 * len(fine):
        return 0.0
    logged = (omega[:-1], omega[1:], (omega[:-1] + omega[1:]) / 2)
    return float(min(np.linalg.norm((spins - guess)[fine]) for guess in logged) / size)


def in_world(q: Floats, vectors: Floats | Vec) -> Floats:
    """Rotate each row of vectors, or a single vector, by each row's quaternion."""
    return in_body(q * (1, -1, -1, -1), np.broadcast_to(vectors, (len(q), 3)))
