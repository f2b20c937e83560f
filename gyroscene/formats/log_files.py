"""Finds the table in a log's file: plain text, a member of a zip, or a sheet of a workbook."""

import csv
import io
import re
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from .errors import InputError, listed, unknown
from .files import MEGABYTE, decode, read_bytes
from .log_types import MOST_BYTES, TEXT_SUFFIXES, WORKBOOK_SUFFIXES

OTHER_SENSOR = re.compile(r"(?i)acceler|(?<![a-z])acc(?:el)?(?![a-z])|magnet|gravity|compass|location|barometer")

_GYROSCOPE = re.compile(r"(?i)g[iy]ro")
_METADATA = re.compile(r"(?i)(?:^|/)(?:meta/|metadata|annotation|__MACOSX/|\.)")
_BINARY = {
    ".ulg": "PX4's binary log. Convert it with ulog2csv, and open the sensor_combined file",
    ".bin": "a binary log. If it is ArduPilot's, export its IMU messages as CSV",
    ".tlog": "a MAVLink log. Export its ATTITUDE messages as CSV",
    **dict.fromkeys((".bbl", ".bfl"), "a Blackbox log. Convert it with blackbox_decode"),
    **dict.fromkeys((".bag", ".mcap", ".db3"), "a ROS bag. Export the IMU's topic as CSV"),
}


class LogText(NamedTuple):
    """The text of a log's table, and where the text came from."""

    text: str
    path: Path
    table: str = ""  # The name of the zip's member or the workbook's sheet.
    lane: str = ""  # The name after the colon in FILE:PART, unless that name chose a table.

    @property
    def name(self) -> str:
        return PurePosixPath(self.table or self.path.name).stem

    @property
    def where(self) -> str:
        return f"{self.path}:{self.table}" if self.table else str(self.path)


def is_gyroscope(name: str) -> bool:
    return bool(_GYROSCOPE.search(name))


def log_text(path: Path, part: str) -> LogText:
    """Return the text of a log's table. `part` is what follows the colon in FILE:PART."""
    suffix = path.suffix.lower()
    if suffix in _BINARY:
        raise InputError(f"{path}: this is {_BINARY[suffix]}.")
    data = read_bytes(path, MOST_BYTES)
    try:
        if suffix == ".zip":
            return _read_zip_member(path, data, part)
        if suffix in WORKBOOK_SUFFIXES:
            return _read_sheet(path, data, part)
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise _unpacking_error(path, error) from None
    return LogText(decode(data), path, lane=part)


def _unpacking_error(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: cannot unpack it ({error}). Export it again, or export a CSV.")


def _check_unpacked_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{path}: unpacked, it is over the limit of {MOST_BYTES // MEGABYTE} MB. Cut it shorter.")


def _read_zip_member(path: Path, data: bytes, part: str) -> LogText:
    with ZipFile(io.BytesIO(data)) as archive:
        name = _choose_table(path, [name for name in archive.namelist() if name.lower().endswith(TEXT_SUFFIXES)], part)
        _check_unpacked_size(path, archive.getinfo(name).file_size)
        with archive.open(name) as member:
            text = decode(member.read(MOST_BYTES))
    return LogText(text, path, name)


def _read_sheet(path: Path, data: bytes, part: str) -> LogText:
    """Return the chosen sheet of a workbook as tab-separated text."""
    from python_calamine import CalamineError, CalamineWorkbook

    if is_zipfile(io.BytesIO(data)):  # XLSX and ODS files are zips, which may unpack to a huge size.
        with ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(path, sum(member.file_size for member in archive.infolist()))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names}
    except CalamineError as error:
        raise _unpacking_error(path, error) from None
    name = _choose_table(path, [name for name, sheet in sheets.items() if sheet.height], part)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(sheets[name].to_python(skip_empty_area=False))
    return LogText(text.getvalue(), path, name)


def _choose_table(path: Path, names: Iterable[str], part: str) -> str:
    """Choose the table that the user named, or else the gyroscope's, or else the only plausible table."""
    tables = [name for name in names if not _METADATA.search(name)]
    if not tables:
        raise InputError(f"{path}: it holds no table of readings. Export the recording as CSV.")
    if part:
        for name in tables:
            if part.lower() in (name.lower(), _stem(name)):
                return name
        raise InputError(f"{path}: {unknown('table', part, tables)}")
    preferences: tuple[Callable[[str], bool], ...] = (
        lambda stem: stem == "gyroscope",
        is_gyroscope,
        lambda stem: stem == "raw data",  # The phyphox app gives this name to the table of a single sensor.
        lambda stem: not OTHER_SENSOR.search(stem),
    )
    for is_preferred in preferences:
        found = [name for name in tables if is_preferred(_stem(name))]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(
                f"{path}: it holds several tables: {listed(found)}. Name one, as in {path.name}:{found[0]}"
            )
    raise InputError(f"{path}: it holds no gyroscope's table, only {listed(tables)}. Record with the gyroscope on.")


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.lower()
