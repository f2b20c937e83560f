"""Turns a run into rows of numbers, to be written as CSV or gathered into arrays."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, TextIO

import numpy as np

from ..explain.measures import COMMON_COLUMNS, TRAVEL_COLUMNS, Measures, state_columns
from ..formats.writing import atomic_write
from ..physics.angles import ANGLE_NAMES
from ..physics.coordinates import joint_columns, joint_values
from ..physics.hints import top_angles
from ..physics.measurements import energy, momentum
from ..physics.rotation import ZERO
from ..physics.state import State
from ..physics.system import System
from .lane import Lane
from .snapshot import Snapshot

COLUMNS = ("model", *COMMON_COLUMNS)

MeasuresByLane = Mapping[str, Measures]
_NO_MEASURES: MeasuresByLane = MappingProxyType({})


class Row(NamedTuple):
    """A row holds one lane's numbers at one time. The last three groups are empty if the lane has no such columns."""

    common: tuple[float, ...]
    angles: tuple[float, ...]
    travel: tuple[float, ...]
    named: dict[str, float]  # The joints', markers' and curves' values, by the column's name.


def rows(snapshot: Snapshot, measures: MeasuresByLane) -> Iterator[tuple[Lane, Row]]:
    """Yield each lane with its row. A lane that has stopped has no state at this time, and so no row."""
    for lane in snapshot.lanes:
        if not lane.stop:
            own = lane.own
            invariants = (*momentum(lane.system, lane.state), energy(lane.system, lane.state))
            common = (snapshot.time, *own.q, *own.omega, *invariants)
            angles = lane.record.angle_range.angles if lane.record.angle_range else ()
            named = _joint_columns_of(lane.system, lane.state)
            if any(own_measures := measures.get(lane.spec.name, Measures())):
                named |= _measured_columns(lane, snapshot.time, own_measures)
            yield lane, Row(common, angles, (*(own.position or ()), *(own.velocity or ())), named)


def _measured_columns(lane: Lane, time: float, measures: Measures) -> dict[str, float]:
    columns = state_columns(lane.system, time, lane.state, lane.record.precession)
    columns = measures.with_curves(columns | measures.of_markers(lane.system, lane.state))
    return {name: float(columns[name]) for name in measures.columns}


def _joint_columns_of(system: System, state: State) -> dict[str, float]:
    return dict(zip(joint_columns(system), joint_values(system, state), strict=True))


def _member_rows(lane: Lane, time: float) -> Iterator[Row]:
    """Yield a row for each member of the lane's crowd. A member's precession is not unwrapped."""
    assert lane.crowd
    system = lane.system
    state = lane.crowd.state
    own = system.own(state)
    common = np.column_stack([*own.q, *own.omega, *momentum(system, state), energy(system, state)]).tolist()
    travel = np.reshape([*(state.position or ()), *(state.velocity or ())], (-1, len(common))).T.tolist()
    named = {name: np.asarray(values).tolist() for name, values in _joint_columns_of(system, state).items()}
    for index, (w, x, y, z) in enumerate(np.column_stack(state.q).tolist()):
        angles = top_angles(system, State((w, x, y, z), ZERO)) or ()
        joints = {name: values[index] for name, values in named.items()}
        yield Row((time, *common[index]), angles, tuple(travel[index]), joints)


def steps_between_rows(every: float | None, rate: float) -> int:
    return max(1, round(every * rate)) if every else 1


def write_csv(
    snapshots: Iterable[Snapshot],
    file: TextIO,
    stride: int = 1,
    members: bool = False,
    measures: MeasuresByLane = _NO_MEASURES,
) -> Snapshot:
    """Write every `stride`th step, and return the last snapshot. With `members`, a column numbers a crowd's members."""
    writer = csv.writer(file, lineterminator="\n")
    columns = None
    for snapshot in snapshots:
        if columns is None:
            columns = _optional_columns(snapshot, members, measures)
            writer.writerow(
                (*COLUMNS, *columns.angles, *columns.travel, *columns.member, *map(_escape_cell, columns.named))
            )
        if snapshot.step % stride == 0:
            writer.writerows(_csv_rows(snapshot, columns, measures))
    return snapshot


class _OptionalColumns(NamedTuple):
    """These are the names of the columns that follow the common ones. A group is empty if no lane needs it."""

    angles: tuple[str, ...]
    travel: tuple[str, ...]
    member: tuple[str, ...]
    named: tuple[str, ...]  # The columns of joints, markers and curves.


def _optional_columns(first: Snapshot, members: bool, measures: MeasuresByLane) -> _OptionalColumns:
    joint_names = [name for lane in first.lanes for name in joint_columns(lane.system)]
    measure_names = [name for own in measures.values() for name in own.columns]
    return _OptionalColumns(
        angles=ANGLE_NAMES if any(lane.record.angle_range for lane in first.lanes) else (),
        travel=TRAVEL_COLUMNS if any(lane.state.position for lane in first.lanes) else (),
        member=("member",) if members else (),
        named=tuple(dict.fromkeys(joint_names + measure_names)),
    )


def _csv_rows(snapshot: Snapshot, columns: _OptionalColumns, measures: MeasuresByLane) -> Iterator[tuple[object, ...]]:
    """Yield the cells for each lane, or for each member of its crowd. A column that a lane lacks is left blank."""
    for lane, lane_row in rows(snapshot, measures):
        for index, row in enumerate(_member_rows(lane, snapshot.time) if lane.crowd else [lane_row]):
            angles = row.angles or [""] * len(columns.angles)
            travel = row.travel or [""] * len(columns.travel)
            member = [index if lane.crowd else ""] * len(columns.member)
            named = [row.named.get(name, "") for name in columns.named]
            yield (_escape_cell(lane.spec.name), *row.common, *angles, *travel, *member, *named)


def save_csv(
    snapshots: Iterable[Snapshot],
    path: Path,
    stride: int = 1,
    members: bool = False,
    measures: MeasuresByLane = _NO_MEASURES,
) -> Snapshot:
    with atomic_write(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        return write_csv(snapshots, file, stride, members, measures)


def _escape_cell(cell: str) -> str:
    """Return text that is safe in a cell, since a spreadsheet would run text that starts like a formula."""
    cell = cell.replace("\r", " ")
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
