"""Defines the error that users see, and the functions that word error messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """An error in the user's input. The message names the file, the key and the fix."""

    # These parts of the message are set when the error is about a single key.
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
    """Return a user's value, quoted and cut short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a huge value"
    return text if len(text) <= 60 else text[:57] + "..."


def listed(names: Iterable[str]) -> str:
    """Return the first 24 of these names, quoted and separated by commas."""
    return ", ".join(shown(name.strip()) for name in list(names)[:24] if name.strip())


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Return a message about an unknown name, which suggests the nearest known name."""
    choices = list(known)
    nearest = get_close_matches(name[:60].lower(), choices, n=1, cutoff=0.5)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."
    return f"unknown {kind} {shown(name)}. {advice}"


def choose(kind: str, name: str, known: Iterable[str], where: str = "") -> str:
    """Return the known name that matches, ignoring letter case. Raise `InputError` if none does."""
    choices = list(known)
    if (normalised := name.strip().lower()) in choices:
        return normalised
    problem = unknown(kind, name, choices)
    raise InputError(f"{where}: {problem}" if where else problem)


def missing_extra(extra: str, purpose: str) -> InputError:
    """Return the error that tells the user to install an optional group of dependencies."""
    return InputError(f'{purpose} needs the "{extra}" extra. In the gyroscene folder, run: pip install ".[{extra}]"')
