"""A run as rows of numbers: streamed as CSV, or gathered into arrays."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ..formats.files import replacing
from ..physics.angles import ANGLE_NAMES
from ..physics.body import energy, momentum
from .lane import Lane
from .moment import Moment

COLUMNS = ("model", "t", "qw", "qx", "qy", "qz", "wx", "wy", "wz", "Lx", "Ly", "Lz", "energy")


def rows(moment: Moment) -> Iterator[tuple[Lane, tuple[float, ...]]]:
    """A frozen lane has no row: it has no state at this time."""
    system = moment.system
    for lane in moment.lanes:
        if not lane.stop:
            state = lane.state
            values = (moment.time, *state.q, *state.omega, *momentum(system, state), energy(system, state))
            yield lane, values + lane.angles if system.pivoted else values


def steps_between_rows(every: float | None, rate: float) -> int:
    return max(1, round(every * rate)) if every else 1


def write_csv(moments: Iterable[Moment], file: TextIO, stride: int = 1) -> Moment:
    """Returns the last moment."""
    writer = csv.writer(file, lineterminator="\n")
    for count, moment in enumerate(moments):
        if not count:
            writer.writerow(COLUMNS + ANGLE_NAMES * moment.system.pivoted)
        if moment.step % stride == 0:
            writer.writerows((_as_text(lane.spec.name), *values) for lane, values in rows(moment))
    return moment


def save_csv(moments: Iterable[Moment], path: Path, stride: int = 1) -> Moment:
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        return write_csv(moments, file, stride)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    cell = cell.replace("\r", " ")
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
