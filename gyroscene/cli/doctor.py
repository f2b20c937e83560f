"""Runs the `doctor` command, which says whether this computer is ready for a talk, and what to do if it is not."""

import platform
import sys
from argparse import Namespace

from .. import __version__
from ..desktop.monitors import list_monitors
from ..formats.errors import InputError
from .terminal import print_table

_LIBRARIES = ("numpy", "panda3d", "imgui-bundle")
_EXTRAS = {
    "mesh": ("manifold3d", "open every kind of mesh"),
    "video": ("av", "write video"),
    "talks": ("resvg-py", "set a talk's formulas, and write handouts and decks"),
}
_SOFTWARE = "There is no GPU in use, so frames will be slow. Install the graphics driver, if this computer has one."


def _version(package: str) -> str | None:
    from importlib import metadata

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def doctor(_: Namespace) -> None:
    """Print a table of the versions, displays and graphics driver, and then advice on whatever is wrong."""
    rows = [["gyroscene", __version__], ["Python", sys.version.split()[0]], ["system", platform.platform()]]
    rows += [[name, _version(name) or "missing"] for name in _LIBRARIES]
    advice = []
    for extra, (package, purpose) in _EXTRAS.items():
        rows.append([package, _version(package) or "not installed"])
        if not _version(package):
            advice.append(f'To {purpose}, run this in the gyroscene folder: pip install ".[{extra}]"')
    monitors = list_monitors()
    rows += [[f"display {number}", str(monitor)] for number, monitor in enumerate(monitors, 1)] or [["display", "none"]]
    if not monitors:
        advice.append("There is no display for a window. `render`, `simulate` and `compare` work without one.")
    elif len(monitors) == 1:
        advice.append(
            "There is one display. To keep your notes to yourself, set the projector to extend it, not mirror it."
        )
    try:
        _try_shaders(rows, advice)
        _try_drawing(rows)
    except BaseException:
        advice.append("Update the graphics driver. If that does not help, send us all of the above.")
        raise
    finally:  # What was found so far is printed even if the driver fails.
        print_table(rows)
        print("", *advice or ["All is well."], sep="\n")


def _try_shaders(rows: list[list[str]], advice: list[str]) -> None:
    """Compile every shader, and append the findings to `rows` and `advice`. Raise `InputError` if any is refused."""
    from ..view.display import offscreen
    from ..view.shaders import PROGRAMS

    display = offscreen((64, 64))
    try:
        results = {name: display.shaders.compile(name) for name in PROGRAMS}
        # A shader that fails to compile gives the driver's complaint, as a string.
        refused = {name: result for name, result in results.items() if isinstance(result, str)}
    finally:
        display.close()
    rows += [["renderer", display.renderer], ["driver", display.driver], ["largest picture", str(display.largest_side)]]
    rows.append(["shaders", f"{len(PROGRAMS) - len(refused)} of {len(PROGRAMS)} compile"])
    rows += [[f"  {name}", complaint] for name, complaint in refused.items()]
    if display.in_software:
        advice.append(_SOFTWARE)
    if refused:
        raise InputError(f"the driver refused {len(refused)} of the shaders.")


def _try_drawing(rows: list[list[str]]) -> None:
    from .trial_picture import fault_in_picture

    faults = {quality: fault_in_picture(quality) for quality in ("best", "fast")}
    rows += [[f"{quality} picture", fault or "the bodies are drawn, and turn"] for quality, fault in faults.items()]
    if wrong := [quality for quality, fault in faults.items() if fault]:
        raise InputError(f"the picture is wrong in {' and '.join(wrong)} quality.")
