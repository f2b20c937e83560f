"""The one error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, the key and the mend."""

    # Its parts, where it is about one key.
    file = ""
    key = ""
    problem = ""


def key_error(file: str, key: str, problem: str) -> InputError:
    error = InputError(f"{file}: {key}: {problem}")
    error.file = file
    error.key = key
    error.problem = problem
    return error


def shown(value: object) -> str:
    """A user's value, quoted and cut short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a huge value"
    return text if len(text) <= 60 else text[:57] + "..."


def listed(names: Iterable[str]) -> str:
    """The first of a user's names, each quoted."""
    return ", ".join(shown(name.strip()) for name in list(names)[:24] if name.strip())


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Words for a misspelt name, with the nearest real one."""
    choices = list(known)
    nearest = get_close_matches(name[:60].lower(), choices, n=1, cutoff=0.5)
    mend = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."
    return f"unknown {kind} {shown(name)}. {mend}"


def choose(kind: str, name: str, known: Iterable[str], where: str = "") -> str:
    """The known name that was meant, whatever its letter case."""
    choices = list(known)
    if (tidy := name.strip().lower()) in choices:
        return tidy
    raise InputError(f"{where}{': ' if where else ''}{unknown(kind, name, choices)}")


def missing_extra(extra: str, purpose: str) -> InputError:
    return InputError(f'{purpose} needs the "{extra}" extra. In the gyroscene folder, run: pip install ".[{extra}]"')
