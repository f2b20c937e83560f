"""What the names in a log's header mean."""

import re
import unicodedata
from collections import defaultdict
from math import tau
from typing import NamedTuple

NEEDED = "It needs a time (t), with a quaternion (qw, qx, qy, qz), a spin (wx, wy, wz) or both."

_SPIN_UNITS = {
    r"rad(?:ian)?s?(?: ?(?:/|per)? ?s(?:ec(?:ond)?)?(?:\^?-1)?)?": 1.0,
    r"(?:deg(?:ree)?s?|°)(?: ?(?:/|per)? ?s(?:ec(?:ond)?)?(?:\^?-1)?)?|dps": tau / 360,
    r"rpm|rev/min": tau / 60,
    r"rev/s|rps": tau,
}
_TIME_UNITS = {
    r"s|secs?|seconds?": 1.0,
    r"ms|msec|millis|milliseconds?": 1e-3,
    r"[uμ]s|micros|microseconds?": 1e-6,
    r"ns|nanos|nanoseconds?": 1e-9,
}
_TIME = re.compile(r"t|zeit|temps|tiempo|tempo|(?:sim(?:ulation)?|game|elapsed|fixed)?(?:time(?:stamp)?|elapsed)|")
_SPIN = re.compile(r"w|omega|spin|av|g[iy]ro\w*|gyr|ang(?:ular)?(?:vel(?:ocity)?|rate|speed)|(?:rot(?:ation)?)?rate")
_ATTITUDE = re.compile(r"q|quat\w*|rot(?:ation)?|orient\w*|attitude|")
_LETTERS = str.maketrans({"ω": "w", "γ": "y", "−": "-", "_": " "})  # Unicode has no subscript y, so γ stands in.


class Columns(NamedTuple):
    time: int
    time_unit: float | None  # in seconds, if the header says
    q: tuple[int, ...]  # w x y z, or none
    omega: tuple[int, ...]
    spin_units: tuple[float, ...]  # in rad/s
    world: bool  # whether the spin's names say so
    lane: int | None  # in our own CSV


class Ambiguous(Exception):
    """Says which columns could each be the same thing."""


def _words(name: str) -> str:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip().lstrip("#%").strip())
    return unicodedata.normalize("NFKC", name).lower().translate(_LETTERS)


def _without_unit(words: str, units: dict[str, float]) -> tuple[str, float | None]:
    for pattern, size in units.items():
        rest, count = re.subn(rf"(?:\bin )?(?<![a-z/])(?:{pattern})(?![a-z])", "", words, count=1)
        if count:
            return re.sub(r"\W", "", rest), size
    return re.sub(r"\W", "", words), None


def _time(names: list[str]) -> tuple[int, float | None] | None:
    """Seconds elapsed are preferred to a clock, which is often in nanoseconds."""
    found = []
    for index, words in enumerate(map(_words, names)):
        stem, unit = _without_unit(words, _TIME_UNITS)
        if _TIME.fullmatch(stem) and (stem or unit):
            found.append(("elapsed" not in stem, "stamp" in stem, index, unit))
    found.sort(key=lambda candidate: candidate[:3])
    if len(found) > 1 and found[0][:2] == found[1][:2]:
        raise Ambiguous(f"{names[found[0][2]]!r} and {names[found[1][2]]!r} could each be the time")
    return found[0][2:] if found else None


def _vectors(names: list[str]) -> dict[tuple[str, bool], dict[str, tuple[int, float]]]:
    """Columns that differ only in their axis, by what they are called and whether that says "world"."""
    groups: dict[tuple[str, bool], dict[str, tuple[int, float]]] = defaultdict(dict)
    for index, words in enumerate(map(_words, names)):
        words = re.sub(r"^([xyz]) (?:axis )?([a-z]{3,}(?: velocity| rate)?)", r"\2 \1", words)
        name, unit = _without_unit(words, _SPIN_UNITS)
        name, world = re.subn("world|global", "", re.sub("body|local|axis", "", name))
        if name[-1:] in tuple("wxyz0123"):
            group = groups[name[:-1], bool(world)]
            if name[-1] in group and (_SPIN.fullmatch(name[:-1]) or _ATTITUDE.fullmatch(name[:-1])):
                raise Ambiguous(f"two columns are called {names[index]!r}")
            group[name[-1]] = (index, unit or 1.0)
    return groups


def columns_of(names: list[str]) -> Columns | None:
    """None if these are not the names of a log. Raises `Ambiguous`."""
    time, attitudes, spins, bare = _time(names), [], [], []
    for (stem, world), group in _vectors(names).items():
        four, three = (next((axes for axes in pair if group.keys() >= set(axes)), "") for pair in _AXES)
        if four and _ATTITUDE.fullmatch(stem):
            attitudes.append((world, [group[axis] for axis in four]))
        elif three and _SPIN.fullmatch(stem):
            spins.append((world, [group[axis] for axis in three]))
        elif three and not stem:
            bare.append((world, [group[axis] for axis in three]))
    # Beside a quaternion, a bare x, y and z are a position.
    spins = [spin for spin in spins if not spin[0]] or spins or ([] if attitudes else bare)
    if time is None or not (attitudes or spins):
        return None
    for kind, found in (("orientation", attitudes), ("spin", spins)):
        if len(found) > 1:
            first, second = (names[columns[0][0]] for _, columns in found[:2])
            raise Ambiguous(f"{first!r} and {second!r} could each begin the {kind}")
    q, (world, spin) = attitudes[0][1] if attitudes else [], spins[0] if spins else (False, [])
    lane = next((index for index, name in enumerate(names) if _words(name) == "model"), None)
    indices, units = tuple(index for index, _ in spin), tuple(unit for _, unit in spin)
    return Columns(*time, tuple(index for index, _ in q), indices, units, world, lane)


_AXES = (("wxyz", "0123"), ("xyz", "123"))
