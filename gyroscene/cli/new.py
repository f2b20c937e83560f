"""Runs the `new` command, which writes a commented file to start from."""

import re
from argparse import Namespace
from pathlib import Path

from ..formats.errors import InputError, choose
from ..formats.files import assets, bundled, user_path
from .terminal import say

# Each kind of file has a suffix, and the arguments that come before its path to open it.
KINDS = {"scene": (".toml", ""), "talk": (".toml", "present "), "model": (".py", "--models euler,")}


def new(options: Namespace) -> None:
    """Write a scene, a talk or a model to start from, and say how to open it. An existing file is never overwritten."""
    suffix, opening = KINDS[options.kind]
    path = user_path(options.file)
    if path.suffix.lower() != suffix:
        path = Path(f"{path}{suffix}")
    text = _model(options.origin) if options.kind == "model" else _document(options.kind, options.origin)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path}: it is already there, and `new` never overwrites. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot write it ({error.strerror}). Choose another path.") from None
    say(f"wrote {path}. Open it with: gyroscene {opening}{path}")


def _model(origin: str | None) -> str:
    text = (assets("templates") / "model.py").read_text(encoding="utf-8")
    if choose("model to start from", origin or "decoupled", ("decoupled", "euler"), "--from") == "euler":
        return text
    # The decoupled model is the same template with its line for the gyroscopic torque commented out.
    return re.sub(r"(?m)^( +)(torque = .*)$", r"\1# \2", text)


def _document(kind: str, origin: str | None) -> str:
    """Return the template for a scene or a talk, or the bundled `origin` under the template's opening comment."""
    template = (assets("templates") / f"{kind}.toml").read_text(encoding="utf-8")
    if not origin:
        return template
    name = choose(kind, origin, bundled(f"{kind}s"), "--from")
    heading = template.partition("\n\n")[0]
    original = (assets(f"{kind}s") / f"{name}.toml").read_text(encoding="utf-8")
    return f"{heading}\n\n{original}"
