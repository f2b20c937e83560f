"""Works out from the names in a log's header which columns hold the time, the orientation and the spin.

A column's stem is its name without the unit, the axis and any path: the stem of "imu/gyro_x (deg/s)" is "gyro".
"""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

NEEDED = "It needs a time (t), with a quaternion (qw, qx, qy, qz), a spin (wx, wy, wz) or both."
EULER_RATES = "eulerrate"  # The stem of columns such as "roll rate", which may not be about the body's axes.
_BODY_RATES = "bodyrate"  # The stem of columns such as "gyro roll", which are clearly about the body's axes.

_PER_SECOND = r"(?: ?(?:/|per|p)? ?s(?:ec(?:ond)?)?(?:\^?-1)?)?"
_SPIN_SPELLINGS = {
    rf"rad(?:ian)?s?{_PER_SECOND}": "rad/s",
    rf"(?:deg(?:ree)?s?|°){_PER_SECOND}|dps": "deg/s",
    r"rpm|rev/min": "rpm",
    r"rev/s|rps": "rev/s",
}
_TIME_SPELLINGS = {
    r"s|secs?|seconds?": "s",
    r"ms|msecs?|millis|millisec(?:ond)?s?": "ms",
    r"[uμ]s|[uμ]secs?|micros|microsec(?:ond)?s?": "us",
    r"ns|nsecs?|nanos|nanosec(?:ond)?s?": "ns",
}
_TIME = re.compile(r"t|zeit|temps|tiempo|tempo|(?:sim(?:ulation)?|game|elapsed|fixed)?(?:time(?:stamp)?|elapsed)|")
_TIME_RANKS = {"elapsed": 0, "stamp": 2, "": 1}  # A name takes the rank of the first of these words that it contains.
_OTHER_TIME_RANK = 3
_SIMULATOR_TIME = "totltime"  # X-Plane writes this column beside several other clocks.
_OTHER_TIME = re.compile(r"(?:date|real|up|missn|elapsedreal)time|time(?:boot|utc|ofday)|utc(?:time)?|clock|date")
_ROS_STAMP = re.compile(r"(?:\w*header)?stamp")
_SPIN = re.compile(r"w|omega|spin|av|g[iy]ro\w*|gyr|ang(?:ular)?(?:vel(?:ocity)?|rate|speed)|(?:rot(?:ation)?)?rate")
_LIKELY_SPIN = re.compile(r"g|gy|xyz|pqr|angular|rot(?:ation(?:al)?)?vel(?:ocity)?")
_ATTITUDE = re.compile(r"q|quat\w*|rot(?:ation)?|orient\w*|attitude|")
_STEMS = {
    "orientation": (_ATTITUDE,),
    "spin": (_SPIN, _LIKELY_SPIN, re.compile(_BODY_RATES), re.compile(EULER_RATES), re.compile("")),
}
_UNFILTERED = re.compile(r"unfilt|raw|uncal")
_NO_READING = re.compile(r"cov|bias|drift|offset|clip|reset|accura|integral|setpoint")
_AXES = {"orientation": ("wxyz", "0123", "1234"), "spin": ("xyz", "012", "123")}
_AIRCRAFT_AXES = {"p": "x", "q": "y", "r": "z", "roll": "x", "pitch": "y", "yaw": "z"}
_AIRCRAFT_ANGLE = re.compile("roll|pitch|yaw")
_RATE = re.compile(r"(?:rot(?:ation(?:al)?)?)?(?:rates?|speed|vel(?:ocity)?)|ang(?:ular)?(?:rates?|speed)")
_GYROSCOPE = re.compile(r"w|omega|(?:g[iy]ro(?:scope)?|gyr)(?:rates?)?|ang(?:ular)?vel(?:ocity)?")
# A bare "deg" or "rad" may be the unit of an angle, so it does not show that a column holds a rate.
_RATE_UNIT = re.compile(r"[/ ]s(?:ec(?:ond)?)?\b|\b(?:dps|rps|rpm|degps|radps)\b")
_LETTERS = str.maketrans({"ω": "w", "γ": "y", "−": "-", "_": " "})  # Unicode has no subscript y, so γ stands in.
# Some programs have fixed units. Each row has a column name that identifies a program, then its units of time and spin.
_CONVENTIONS = (
    (r"gyro_rad\[0\]|^xyz\[0\]", "us", "rad/s"),  # PX4
    (r"^TimeUS$", "us", "rad/s"),  # ArduPilot
    (r"^rollspeed$", None, "rad/s"),  # MAVLink
    (r"^gyroADC\[0\]", "us", "deg/s"),  # Betaflight
    (r"header[./_](?:stamp|frame_id)", None, "rad/s"),  # ROS
)


class Vector(NamedTuple):
    """A group of columns whose names differ only in their axis."""

    stem: str = ""  # The name without the axis, such as "gyro".
    axes: str = ""  # The names of the axes, such as "xyz" or "0123".
    indices: tuple[int, ...] = ()
    units: tuple[str | None, ...] = ()
    world: bool = False  # Whether the names say that the axes are the world's.


class Time(NamedTuple):
    """The column that holds a log's time."""

    column: int
    unit: str | None
    nanoseconds: int | None = None  # The column that ROS adds to a stamp's whole seconds.


class Columns(NamedTuple):
    """The columns of a log that are read."""

    time: Time
    q: Vector
    omega: Vector
    lane: int | None  # The column that names the model in our own CSV, or the sensor in ArduPilot's.

    @property
    def wanted(self) -> tuple[int, ...]:
        """The indices of the columns to read: the time, q, ω and then any nanoseconds."""
        fraction = () if self.time.nanoseconds is None else (self.time.nanoseconds,)
        return (self.time.column, *self.q.indices, *self.omega.indices, *fraction)


class AmbiguousColumns(Exception):
    """Raised when two columns could each hold the same quantity. The message names them."""


def columns_of(names: list[str]) -> Columns | None:
    """Identify a log's columns, or return None if these names are not a log's header. May raise `AmbiguousColumns`."""
    time = _find_time(names)
    if time is None:
        return None
    q = _find_vector(names, "orientation")
    omega = _find_vector(names, "spin")
    if q.indices and not omega.stem:  # Beside a quaternion, a bare x, y and z are a position.
        omega = Vector()
    if not (q.indices or omega.indices):
        return None
    # Fill in the units that a known program always uses.
    stripped = [name.strip() for name in names]
    for pattern, time_unit, spin_unit in _CONVENTIONS:
        if any(re.search(pattern, name) for name in stripped):
            if stripped[time.column] in ("timestamp", "time"):
                time = time._replace(unit=time_unit)
            omega = omega._replace(units=tuple(unit or spin_unit for unit in omega.units))
    # ArduPilot, which is recognised by its TimeUS, numbers its sensors in a column called I.
    lane_names = ("model", "i") if "TimeUS" in stripped else ("model",)
    lane = next((index for index, name in enumerate(names) if _normalise_name(name) in lane_names), None)
    return Columns(time, q, omega, lane)


def _normalise_name(name: str) -> str:
    """Return a column's name as lower-case words, with camelCase split and any comment sign removed."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip().lstrip("#%").strip())
    return unicodedata.normalize("NFKC", name).lower().translate(_LETTERS).strip()


def _without_unit(words: str, spellings: dict[str, str]) -> tuple[str, str | None]:
    """Return a column's name with the unit removed, and that unit, which is None if the name has no unit."""
    for pattern, unit in spellings.items():
        rest, count = re.subn(rf"(?:\bin )?(?<![a-z/])(?:{pattern})(?![a-z])", "", words, count=1)
        if count:
            return rest, unit
    return words, None


def _letters(words: str) -> str:
    return re.sub(r"\W", "", words)


def _find_time(names: list[str]) -> Time | None:
    """Find the time column, preferring elapsed seconds to a clock, and ROS's stamp to a message's arrival time."""
    # Each candidate is ((rank, is_vague), column). The lowest rank wins, and a vague name loses a tie.
    candidates = []
    stamps = {}  # The columns of a ROS stamp, by unit.
    for index, words in enumerate(map(_normalise_name, names)):
        # The slash in "stamp/sec" is a separator, and would otherwise be read as "per second".
        rest, unit = _without_unit(re.sub(r"(?<=stamp)/", ".", words), _TIME_SPELLINGS)
        stem = _letters(rest)
        if _ROS_STAMP.fullmatch(stem):
            stamps[unit] = index
        elif stem == _SIMULATOR_TIME:
            candidates.append(((0, False), Time(index, "s")))
        # `_TIME` also matches an empty stem, so that a column that is named only by its unit, such as "ms", counts.
        elif _TIME.fullmatch(stem) and (stem or unit):
            rank = next(rank for word, rank in _TIME_RANKS.items() if word in stem)
            is_vague = not (stem and unit)
            candidates.append(((rank, is_vague), Time(index, unit)))
        elif _OTHER_TIME.fullmatch(stem):
            candidates.append(((_OTHER_TIME_RANK, stem == "date"), Time(index, unit)))
    if "s" in stamps and "ns" in stamps:
        return Time(stamps["s"], "s", nanoseconds=stamps["ns"])
    if None in stamps:  # The whole stamp is in one column, which names no unit.
        return Time(stamps[None], unit=None)
    if not candidates:
        return None
    best_rank = min(rank for rank, _ in candidates)
    best, *ties = (time for rank, time in candidates if rank == best_rank)
    if ties:
        first, second = names[best.column], names[ties[0].column]
        raise AmbiguousColumns(f"{first!r} and {second!r} could each be the time")
    return best


class _Component(NamedTuple):
    """A column's name, parsed as one component of a vector."""

    path: str  # The topic or property that the column lies under.
    stem: str
    world: bool
    axis: str
    unit: str | None


def _parse_component(name: str) -> _Component:
    """Split a column's name, such as "imu/gyro_x (deg/s)", into its path, stem, axis and unit."""
    # An axis at the front of the name, as in "x axis gyro", is moved to the end.
    words = re.sub(r"^([xyz]) (?:axis )?([a-z]{3,}(?: velocity| rate)?)", r"\2 \1", _normalise_name(name))
    words = re.sub(r"^([xyz])(gyro)", r"\2 \1", words)
    words, unit = _without_unit(words, _SPIN_SPELLINGS)
    says_body = "body" in words
    words = re.sub("body|local|axis", "", words)
    words, world_count = re.subn("world|global", "", words)
    says_world = world_count > 0

    # Split off the path. In a name such as "gyro.roll", the last two parts together name the rate.
    parts = [part for part in map(_letters, re.split("[./]", words)) if part]
    *path, last = parts or [""]
    if path and _AIRCRAFT_ANGLE.fullmatch(last) and (_GYROSCOPE.fullmatch(path[-1]) or _RATE.fullmatch(path[-1])):
        last = path.pop() + last
    has_a_rate_unit = bool(unit and _RATE_UNIT.search(_normalise_name(name)))
    last = _aircraft_rate(last, says_body, has_a_rate_unit) or last

    # The axis is now the final letter, and the stem is what comes before that letter.
    whole = "".join(path) + last
    if _SPIN.fullmatch(whole[:-1]) or _ATTITUDE.fullmatch(whole[:-1]):
        return _Component("", whole[:-1], says_world, whole[-1:], unit)
    if len(last) == 1 and path:  # In a name such as "imu.gyro.x", the stem is the part before the axis.
        last = path.pop() + last
    return _Component(".".join(path), last[:-1], says_world, last[-1:], unit)


def _aircraft_rate(letters: str, says_body: bool, has_a_rate_unit: bool) -> str | None:
    """Return the stem and axis of a column named for a rate of roll, pitch or yaw, or None for any other column.

    The two are joined into one word, so "gyroroll" gives "bodyratex". `letters` is the last part of the column's name,
    without spaces or punctuation.
    """
    if conventional := re.fullmatch(r"([pqr])|(roll|pitch|yaw)speed", letters):
        return "pqr" + _AIRCRAFT_AXES[conventional[1] or conventional[2]]
    angle = _AIRCRAFT_ANGLE.search(letters)
    if not angle:
        return None
    axis = _AIRCRAFT_AXES[angle[0]]
    quantity = letters.replace(angle[0], "", 1)
    if _GYROSCOPE.fullmatch(quantity):
        return _BODY_RATES + axis
    if _RATE.fullmatch(quantity) or (has_a_rate_unit and not quantity):
        return (_BODY_RATES if says_body else EULER_RATES) + axis
    return None


def _rank(kind: str, part: _Component) -> tuple[int, ...] | None:
    """Rank a column as an orientation or a spin, where lower is more certain, or return None if it is not that kind.

    The stem counts most. After that, a column with no path is preferred, and then a filtered reading.
    """
    if _NO_READING.search(part.path + part.stem):
        return None
    for rank, pattern in enumerate(_STEMS[kind]):
        if pattern.fullmatch(part.stem):
            return (rank, bool(part.path), bool(_UNFILTERED.search(part.stem)))
    return None


def _find_vector(names: list[str], kind: str) -> Vector:
    """Return the columns most likely to hold the orientation or the spin, preferring body axes to world axes.

    `kind` is "orientation" or "spin". If the log has no such columns, the result has no indices.
    """
    # Group the columns whose names differ only in their axis. The keys sort with the likeliest group first.
    groups: dict[tuple[tuple[int, ...], bool, str, str], list[tuple[int, _Component]]] = defaultdict(list)
    for index, part in enumerate(map(_parse_component, names)):
        if (rank := _rank(kind, part)) is not None:
            groups[rank, part.world, part.path, part.stem].append((index, part))
    # A group is a candidate if it has a full set of axes.
    candidates = []
    for (rank, world, _, stem), group in sorted(groups.items()):
        by_axis = {part.axis: (index, part.unit) for index, part in group}
        axes = next((axes for axes in _AXES[kind] if by_axis.keys() >= set(axes)), None)
        if axes is None:
            continue
        has_too_many_axes = kind == "spin" and by_axis.keys() >= set("0123")
        is_bare_numbers = not stem and axes.isdigit()
        if has_too_many_axes or is_bare_numbers:
            continue
        indices, units = zip(*(by_axis[axis] for axis in axes), strict=True)
        duplicates = [index for index, part in group if part.axis in axes and index not in indices]
        candidates.append(((rank, world), Vector(stem, axes, indices, units, world), duplicates))
    # The best candidate must have no rival.
    if not candidates:
        return Vector()
    (order, best, duplicates), *others = candidates
    if duplicates:
        raise AmbiguousColumns(f"two columns are called {names[duplicates[0]]!r}")
    ties = [vector for other_order, vector, _ in others if other_order == order]
    if ties:
        first, second = sorted(vector.indices[0] for vector in (best, ties[0]))
        raise AmbiguousColumns(f"{names[first]!r} and {names[second]!r} could each begin the {kind}")
    return best
