"""The keys of [crowd], and its two layouts."""

from dataclasses import dataclass
from math import pi, sqrt

import numpy as np

from ...explain.sample import PRINCIPAL_ROLES
from ...explain.staging import Members
from ...formats import keys
from ...formats.keys import key
from ...physics.hints import axis_names, is_aligned
from ...physics.rotation import AXES, AXIS_NAMES, length, scale, to_world
from ...physics.state import SPIN_LIMIT
from ...physics.supports import Axle
from ...shapes.mass import Floats
from ...shapes.parts import rotation_matrix
from ..building import BuildContext
from ..form import Form, LaneParts
from .colours import COLOURINGS

_MOST = 20_000
_FIELD_WIDTH = 2.3
_LAYOUTS = {
    "field": ("Field", "A grid of small nudges to the start."),
    "sphere": ("Sphere", "The start's rate of spin, in every direction."),
}


@dataclass(frozen=True)
class CrowdTable:
    count: int = key(keys.whole_number(1, _MOST), 900, restarts=True)
    layout: str = key(keys.one_of("layout", _LAYOUTS), "field", restarts=True)
    nudge: float = key(keys.number(0, SPIN_LIMIT / 2), 0.1, restarts=True)
    colouring: str = key(keys.one_of("colouring", COLOURINGS), "own")

    def members(self, lane: LaneParts) -> Members:
        return _field(self, lane) if self.layout == "field" else _sphere(self, lane)


def build(table: CrowdTable, context: BuildContext) -> BuildContext:
    if context.system.ground:
        raise context.clash("crowd", "ground", "the members of a crowd cannot touch anything")
    return context


def _allowed(lane: LaneParts, spins: Floats) -> Floats:
    """Return each row of spins, which are in principal axes, as its support lets the body have it, in its own axes."""
    free: Floats = np.reshape(lane.system.support.free_axes, (-1, 3))
    return np.asarray(spins @ free.T @ free @ rotation_matrix(lane.system.own_axes).T)


def _name_and_role(lane: LaneParts, axis: int) -> tuple[str, str]:
    return axis_names(lane.system)[axis], AXIS_NAMES[axis] if is_aligned(lane.system) else PRINCIPAL_ROLES[axis]


def _field(table: CrowdTable, lane: LaneParts) -> Members:
    """Across it run the two principal components of ω other than the largest."""
    side = round(sqrt(table.count))
    largest = max(range(3), key=lambda axis: abs(lane.start.omega[axis]))
    axes = [axis for axis in range(3) if axis != largest]
    ticks = np.linspace(-1, 1, side) if side > 1 else np.zeros(1)
    grid = np.column_stack([np.tile(ticks, side), np.repeat(ticks, side)])
    spins = np.tile(lane.start.omega, (len(grid), 1))
    if isinstance(lane.system.support, Axle):  # Only the spin about the axle can be nudged.
        axes = [largest, axes[1]]
    spins[:, axes] += table.nudge * lane.start_table.unit * grid
    spacing = _FIELD_WIDTH / side
    positions = np.column_stack([grid * (_FIELD_WIDTH - spacing) / 2, np.zeros(len(grid))])
    (across, across_role), (back, back_role) = (_name_and_role(lane, axis) for axis in axes)
    if is_aligned(lane.system):
        across, back = ("₁₂₃"[axis] for axis in axes)
    edge = _FIELD_WIDTH / 2 + 0.12
    signs = (
        (across_role, f"nudge to ω{across}: − left, + right", (0.0, -edge, 0.0)),
        (back_role, f"nudge to ω{back}: − front, + back", (0.0, edge + 0.1, 0.0)),
    )
    legend = f"Each has its own nudge, of up to {table.nudge:g} {lane.start_table.units}."
    return Members(_allowed(lane, spins), positions, 0.52 * spacing, table.colouring, signs, legend)


def _sphere(table: CrowdTable, lane: LaneParts) -> Members:
    """Fibonacci's spiral spreads the directions evenly."""
    index = np.arange(table.count)
    heights = 1 - (2 * index + 1) / table.count
    angles = pi * (3 - sqrt(5)) * index
    radii = np.sqrt(1 - heights**2)
    directions = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights])
    size = min(1.75 / sqrt(table.count), 0.4)
    signs = []
    for axis in range(3):
        name, role = _name_and_role(lane, axis)
        way = to_world(lane.start.q, AXES[axis])
        signs += [(role, f"about {sign}{name}", scale(way, 1.16 * end)) for sign, end in (("", 1), ("−", -1))]
    positions = directions @ rotation_matrix(lane.system.own(lane.start).q).T
    legend = "Each stands at the axis that it was spun about."
    spins = _allowed(lane, length(lane.start.omega) * directions @ rotation_matrix(lane.system.own_axes))
    return Members(spins, positions, size, table.colouring, tuple(signs), legend, core=1 - size)


def controls(form: Form) -> None:
    ui = form.ui
    table = form.lane.tables["crowd"]
    if ui.removable("Crowd", "crowd"):
        form.edit({"crowd": None})
    colourings = {name: (colouring.label, colouring.tip) for name, colouring in COLOURINGS.items()}
    for name, options in (("layout", _LAYOUTS), ("colouring", colourings)):
        ui.label(name.capitalize())
        if picked := ui.choice(name, options[getattr(table, name)][0], options, f"The crowd's {name}."):
            form.edit({"crowd": {name: picked}})
    if count := ui.number("Count", table.count, (4, _MOST), "A field rounds it to a square.", log=True, indent=120):
        form.edit({"crowd": {"count": round(count)}})
    if table.layout == "field":
        reach = ui.reach("nudge", table.nudge, 0.5)
        if (nudge := ui.number("Nudge", table.nudge, (0, reach), "At the edge of the field.", indent=120)) is not None:
            form.edit({"crowd": {"nudge": nudge}})
    ui.words("Click a member to make its spin the start.", "quiet")
