"""Declares and parses the commands and their flags."""

import argparse
import re
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple, NoReturn

from .. import __version__
from ..api import LONGEST
from ..control.screen import QUALITIES
from ..control.settings import THEMES
from ..formats.errors import InputError, choose, shown, unknown
from ..formats.files import bundled, is_path
from ..formats.units import SPIN_UNITS, TIME_UNITS
from ..scene.talk import DEFAULT_TALK
from ..scene.viewpoint import VIEWS
from ..shapes.shape import METRES_PER
from . import doctor, fit, inspection, new, pictures, reports

_LARGEST_PICTURE = (7680, 4320)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removeprefix('argument ').rstrip('.')}. See `{self.prog} --help`.")


def _number(low: float, high: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if low <= (value := float(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a number from {low:,g} to {high:,g}, not {shown(text)}")

    return convert


def _one_of(kind: str, known: Sequence[str]) -> Callable[[str], str]:
    def convert(text: str) -> str:
        try:
            return choose(kind, text, known)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _rates(text: str) -> list[float]:
    rates = list(dict.fromkeys(map(_number(1, 10_000), _names(text))))
    if len(rates) < 2:
        raise argparse.ArgumentTypeError(f"expected two or more rates, such as 60,120,240, not {shown(text)}")
    return rates


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    width, height = map(int, found.groups()) if found else (0, 0)
    if width == 0 or height == 0:
        raise argparse.ArgumentTypeError(f"expected a size such as 1280x720, not {shown(text)}")
    if width > _LARGEST_PICTURE[0] or height > _LARGEST_PICTURE[1]:
        raise argparse.ArgumentTypeError(f"{text} is over the limit of 7680x4320")
    return width, height


def _position_and_size(text: str) -> tuple[tuple[int, int], tuple[int, int]]:
    found = re.fullmatch(r"\s*(-?\d{1,5})\s*,\s*(-?\d{1,5})\s*,(.*)", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected X,Y,WxH such as 1920,0,1280x720, not {shown(text)}")
    return (int(found[1]), int(found[2])), _size(found[3])


def _flag(metavar: str, convert: Callable[[str], object], text: str, default: object = None) -> dict[str, Any]:
    return {"metavar": metavar, "type": convert, "help": text, "default": default}


def _switch(text: str) -> dict[str, Any]:
    return {"action": "store_true", "help": text}


# A flag that means something else to one command has that command's name before it.
_FLAGS = {
    "models": _flag("A,B", _names, "the lanes' models. Each is a name, FILE.py[:FUNCTION] or FILE.csv[:LANE]"),
    "allow-code": _switch("run the Python models that the scene or talk names"),
    "rates": _flag("A,B", _rates, "also give each lane's error at these rates, and its order"),
    "from": _flag("S", _number(-1e30, 1e30), "ignore the log before this time, on its own clock", -inf),
    "until": _flag("S", _number(-1e30, 1e30), "ignore the log after this time, on its own clock", inf),
    "time-units": _flag("U", _one_of("unit", list(TIME_UNITS)), f"the unit of the log's time: {', '.join(TIME_UNITS)}"),
    "fit units": _flag("U", _one_of("unit", list(SPIN_UNITS)), f"the unit of the log's ω: {', '.join(SPIN_UNITS)}"),
    "rate": _flag("HZ", _number(1, 10_000), "the number of physics steps in a second"),
    "show": _flag("A,B", _names, "the overlays to show, in place of the scene's"),
    "camera": _flag("VIEW", _one_of("view", list(VIEWS)), f"the camera's view: {', '.join(VIEWS)}"),
    "theme": _flag("THEME", _one_of("theme", THEMES), f"the colours: {' or '.join(THEMES)}"),
    "quality": _flag("Q", _one_of("quality", QUALITIES), "best, or fast for a computer with no GPU"),
    "size": _flag("WxH", _size, "the width and height, in pixels"),
    "fullscreen": _switch("cover the display"),
    "windowed": _switch("present in a window, not fullscreen"),
    "no-presenter": _switch("do not open the presenter's window on a second display"),
    "no-notes": _switch("leave the speaker's notes out of a PDF or a deck"),
    "notes": _switch("put the speaker's notes in a web page"),
    "borderless": _flag("X,Y,WxH", _position_and_size, "open a window with no frame, at this place and size"),
    "display": _flag("N", int, "the display to open on, counted from 1 as `list` shows them"),
    "duration": _flag("S", _number(0, LONGEST), "how long to run, in seconds (default 10)", 10.0),
    "every": _flag("S", _number(1e-9, LONGEST), "seconds between rows, rounded to whole steps"),
    "at": _flag("S", _number(0, LONGEST), "the simulated time of the picture, or of a video's start", 0.0),
    "fps": _flag("N", _number(1, 240), "frames a second (default 60, 25 for a GIF, or 30 in a deck)"),
    "ui": _flag("TAB", _one_of("tab", ("simulation", "equations")), "add the sidebar: simulation or equations"),
    "slide": _flag("N", int, "the slide to begin on", 1),
    "mass": _flag("KG", _number(1e-60, 1e60), "the mass in kg, in place of the body's own"),
    "units": _flag("U", _one_of("unit", list(METRES_PER)), f"a mesh's unit of length: {', '.join(METRES_PER)}"),
    "crowd": _switch("write a row for each member of a crowd, with its number in a last column"),
    "json": _switch("print JSON"),
}


class _Command(NamedTuple):
    function: Callable[[argparse.Namespace], None]
    summary: str
    subject: tuple[str, str | None] | None  # The positional argument's name and default, if there is one.
    flags: str  # Keys of `_FLAGS`, separated by spaces.


_COMMANDS = {
    "run": _Command(
        pictures.run,
        "open the window (the default command)",
        ("SCENE|FILE", "flip"),
        "models rate show camera theme quality size fullscreen display borderless allow-code",
    ),
    "present": _Command(
        pictures.present,
        "give a talk, fullscreen",
        ("TALK", DEFAULT_TALK),
        "slide windowed no-presenter theme quality display borderless allow-code",
    ),
    "render": _Command(
        pictures.render,
        "write a PNG, MP4, GIF or web page, or a talk's slides, PDF or PPTX, with no display",
        ("SCENE|TALK", None),
        "at duration fps size models rate show camera theme quality ui notes no-notes allow-code",
    ),
    "simulate": _Command(
        reports.simulate,
        "write a run as CSV",
        ("SCENE", None),
        "models rate duration every crowd allow-code",
    ),
    "compare": _Command(
        reports.compare,
        "score models against Euler's equations",
        ("SCENE", None),
        "models rate rates duration json allow-code",
    ),
    "inspect": _Command(
        inspection.inspect,
        "print mass properties, and what theory predicts",
        ("SCENE|MESH", None),
        "mass units json allow-code",
    ),
    "fit": _Command(
        fit.fit,
        "find the free flights in a gyroscope's log, and fit a body to each",
        ("LOG", None),
        "from until time-units units json",
    ),
    "new": _Command(new.new, "write a scene, talk or model to start from", None, ""),
    "list": _Command(
        reports.list_bundled,
        "list the bundled scenes, talks, shapes, models and overlays, and the displays",
        None,
        "",
    ),
    "doctor": _Command(doctor.doctor, "print the versions, driver and displays, and try every shader", None, ""),
    "bench": _Command(
        pictures.bench,
        "time frames on this computer, with no display",
        ("SCENE", "flip"),
        "size quality json allow-code",
    ),
}


def _parser() -> _Parser:
    """Build the parser, with a subcommand for each entry in `_COMMANDS`."""
    parser = _Parser("gyroscene", description="See how rigid bodies really rotate.", allow_abbrev=False)
    parser.epilog = "A SCENE is a bundled name, or a path if it has a suffix or a slash."
    parser.add_argument("--version", action="version", version=f"gyroscene {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (function, summary, subject, flags) in _COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        command.set_defaults(command=function, name=name)
        if subject:
            metavar, default = subject
            command.add_argument("subject", metavar=metavar, nargs="?" if default else None, default=default)
        for flag in flags.split():
            # An entry named "COMMAND FLAG" overrides the flag's usual settings for that command.
            settings = _FLAGS.get(f"{name} {flag}", _FLAGS[flag])
            command.add_argument(f"--{flag}", **settings)
        if name == "render":
            command.set_defaults(duration=None)  # Each format of export has its own default length.
        if name == "new":
            command.add_argument("kind", metavar="|".join(new.KINDS), type=_one_of("kind of file", list(new.KINDS)))
            command.add_argument("file", metavar="FILE")
            command.add_argument("--from", dest="origin", metavar="NAME", help="a bundled one to copy")
        if name in ("render", "simulate", "fit"):
            command.add_argument("-o", "--output", metavar="FILE", required=name == "render", help="where to write")
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options of a command line. If it names no command, the command is `run`."""
    # Join --borderless to its value with "=", or argparse would take a value with a negative X for another flag.
    # No argument can contain NUL, so it is a safe separator.
    line = "\0".join(arguments or ["run"])
    words = line.replace("--borderless\0", "--borderless=").split("\0")
    first = words[0].lower()
    if first in _COMMANDS:
        words[0] = first
    elif first not in ("-h", "--help", "--version"):
        if not (first.startswith("-") or is_path(first) or first in bundled("scenes") + bundled("talks")):
            raise InputError(unknown("command or scene", words[0], [*_COMMANDS, *bundled("scenes")]))
        words.insert(0, "run")

    # Unknown words are collected, so that our messages can replace those of argparse.
    options, extra = _parser().parse_known_args(words)
    if stray := next((word for word in extra if word.startswith("-")), None):
        flags = [f"--{flag}" for flag in _COMMANDS[options.name].flags.split()]
        raise InputError(f"{options.name}: {unknown('flag', stray.partition('=')[0], flags or ['--help'])}")
    if extra:
        raise InputError(
            f"{options.name}: {shown(extra[0])} is one word too many. Put quotes round a path with spaces."
        )
    return options
