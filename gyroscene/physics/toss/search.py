"""This module searches a log for the stretches in which the body may have flown free.

With no torque, Iω + ∫ω × Iω dt is constant. That is linear in the six entries of I, so how well any stretch of the
log can obey it is one small eigenvalue problem, which also gives a first guess at I.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..track import Floats

LEAST_SECONDS = 0.25
LEAST_TURN = 5.0
LEAST_ROWS = 12

# These three describe a toss by hand. The spins are in rad/s, and the gap between rows is in seconds.
_TOSSED_SPIN = 12.0
_LEAST_SPIN = 3.0
_LONGEST_GAP = 0.2
_MOST_TURN = 150.0
_CANDIDATE_EDGES = 48
_MOST_DRIFT = 0.08
_BASIS = np.array(
    [np.outer(a, b) + np.outer(b, a) for index, a in enumerate(np.eye(3)) for b in np.eye(3)[index:]], float
)


def angle_turned(t: Floats, omega: Floats) -> Floats:
    """Return the angle turned since the first row, in radians, at each row."""
    return np.cumsum(np.linalg.norm(omega, axis=1) * np.diff(t, prepend=t[0]))


def spinning_stretches(t: Floats, omega: Floats, spin: float) -> Iterator[slice]:
    """Yield the rows of each stretch that turns at about `spin` or faster, in pieces that are short enough to fit."""
    time_scale = min(spin / _TOSSED_SPIN, 1.0)  # A slow tumble is a toss in slow motion.
    spins = np.linalg.norm(omega, axis=1)
    least = _LEAST_SPIN * time_scale
    usual = np.median(spins)
    if usual / 1.5 < least < usual * 1.5:  # A free spin varies by about so much, and would be cut to pieces.
        least = usual / 2
    fast = spins > least
    joined = fast[1:] & fast[:-1] & (np.diff(t) * time_scale < _LONGEST_GAP)  # This is true between rows of a stretch.
    edges = np.flatnonzero(np.diff(joined, prepend=False, append=False))
    for start, last in edges.reshape(-1, 2).tolist():
        if last - start >= LEAST_ROWS:
            turn = angle_turned(t[start : last + 1], omega[start : last + 1])
            pieces = int(turn[-1] / _MOST_TURN) + 1
            cuts = start + turn.searchsorted(np.linspace(0, turn[-1], pieces + 1)[:-1])
            yield from map(slice, cuts.tolist(), [*cuts[1:].tolist(), last + 1])


def _fit_tensors(t: Floats, omega: Floats, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Return, for each stretch, the least relative drift of L that any inertia tensor gives, and that tensor.

    In free flight, Iω + ∫ ω × Iω dt is constant, and it is linear in the six numbers of I. Its variance over a stretch,
    divided by the mean of |Iω|², is a ratio of two quadratic forms in those numbers. The least ratio is the least
    eigenvalue of a generalised eigenproblem, which Cholesky's factor turns into an ordinary one.
    """
    momenta = np.einsum("kij,nj->nik", _BASIS, omega)  # This is Iω at each row, for each of the six basis tensors.
    couplings = np.cross(omega[:, :, None], momenta, axis=1)
    law = momenta.copy()
    law[1:] += np.cumsum(np.diff(t)[:, None, None] * (couplings[1:] + couplings[:-1]) / 2, axis=0)

    def summed(rows: Floats) -> Floats:
        """Return the sum of the rows in each stretch."""
        totals = np.concatenate([np.zeros_like(rows[:1]), np.cumsum(rows, axis=0)])
        return np.asarray(totals[ends] - totals[starts])

    sums = summed(law)
    spread = summed(law.swapaxes(1, 2) @ law) - sums.swapaxes(1, 2) @ sums / (ends - starts)[:, None, None]
    size = summed(momenta.swapaxes(1, 2) @ momenta)
    # A steady spin leaves most of the tensor undetermined. A small regularising term penalises those parts.
    allowance = 1e-9 * np.trace(size, axis1=1, axis2=2)[:, None, None] * np.eye(6)
    whiten = np.linalg.inv(np.linalg.cholesky(size + allowance))
    values, vectors = np.linalg.eigh(whiten @ (spread + allowance) @ whiten.swapaxes(1, 2))
    tensors = np.einsum("wjk,wj,kab->wab", whiten, vectors[:, :, 0], _BASIS)
    return np.sqrt(np.abs(values[:, 0])), tensors * np.sign(np.trace(tensors, axis1=1, axis2=2))[:, None, None]


def guessed_tensor(t: Floats, omega: Floats) -> Floats:
    return np.asarray(_fit_tensors(t, omega, np.array([0]), np.array([len(t)]))[1][0])


def find_freest_stretch(t: Floats, omega: Floats) -> slice | None:
    """Return the rows that best combine length with a steady L, or None if none are long and steady enough."""
    if len(t) < LEAST_ROWS:
        return None
    edges = np.unique(np.linspace(0, len(t), _CANDIDATE_EDGES).astype(int))
    turn = angle_turned(t, omega)
    # Every pair of edges is a candidate.
    starts, ends = (edges[index] for index in np.triu_indices(len(edges), 1))
    seconds = t[ends - 1] - t[starts]
    enough = (seconds >= LEAST_SECONDS) & (turn[ends - 1] - turn[starts] >= LEAST_TURN) & (ends - starts >= LEAST_ROWS)
    if not enough.any():
        return None
    starts = starts[enough]
    ends = ends[enough]
    drifts, _ = _fit_tensors(t, omega, starts, ends)
    merit = seconds[enough] * (1 - drifts / _MOST_DRIFT)
    best = merit.argmax()
    return slice(int(starts[best]), int(ends[best])) if merit[best] > 0 else None
