"""This module has the keys of [crowd], with its layouts and controls."""

from dataclasses import dataclass
from math import degrees, radians, sqrt

import numpy as np

from ...explain.sample import PRINCIPAL_ROLES
from ...explain.staging import Members
from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document
from ...physics.hints import axis_names, free_hinges, is_aligned, is_on_a_stand
from ...physics.rotation import AXES, AXIS_NAMES, length, scale, to_world
from ...physics.state import SPIN_LIMIT
from ...physics.supports import Axle
from ...shapes.mass import Floats
from ...shapes.parts import rotation_matrix
from ...shapes.rounds import points_on_a_sphere
from ...shapes.shape import as_vec
from ..building import BuildContext
from ..form import Form, LaneParts, with_spin
from .colours import COLOURINGS

_MOST_MEMBERS = 20_000
_FIELD_WIDTH = 2.3  # The width of a grid of members, in body radii.
_MEMBER_SIZE = 0.52  # The radius of a member of a field, as a fraction of the spacing.
_LAYOUTS = {
    "field": ("Field", "A grid of small nudges to the start."),
    "sphere": ("Sphere", "Each member spins at the starting rate, about a different axis."),
    "angles": ("Angles", "A grid over the starting angles of the first two free hinges."),
}


@dataclass(frozen=True)
class CrowdTable:
    count: int = key(keys.whole_number(1, _MOST_MEMBERS), 900, restarts=True)
    layout: str = key(keys.one_of("layout", _LAYOUTS), "field", restarts=True)
    nudge: float = key(keys.number(0, SPIN_LIMIT / 2), 0.1, restarts=True)
    colouring: str = key(keys.one_of("colouring", COLOURINGS), "own")

    def members(self, lane: LaneParts) -> Members:
        """Return the members' starts and positions, in this table's layout."""
        layouts = {"field": _field_layout, "sphere": _sphere_layout, "angles": _angles_layout}
        return layouts[self.layout](self, lane)

    def member_as_the_start(self, lane: LaneParts, members: Members, index: int) -> Document:
        """Return the changes that give the lane the start of one of its crowd's members."""
        if members.angles is None:
            return with_spin(lane, scale(as_vec(members.spins[index]), 1 / lane.start_table.unit))
        rows = list(map(keys.written, lane.tables["limb"]))
        hinges = (row for row in rows if row.get("joint") == "hinge" and "gear" not in row)
        for row, angle in zip(hinges, members.angles[index].tolist(), strict=False):
            row["start"] = row.get("start", {}) | {"angle_deg": round(degrees(angle), 6)}
        return {"limb": rows}


def build(table: CrowdTable, context: BuildContext) -> BuildContext:
    """Refuse a crowd that does not suit the system. A crowd adds nothing to the system itself."""
    if context.system.ground:
        raise context.clash("crowd", "ground", "the members of a crowd cannot touch anything")
    if table.layout == "angles" and len(free_hinges(context.system)) < 2:
        raise context.error("crowd.layout", '"angles" needs two limbs with free hinges. Add them, or use "field".')
    if table.layout != "angles" and is_on_a_stand(context.system):
        problem = (
            'a stand\'s spin cannot be nudged. Use layout = "angles". Remove crowd or stand if it has no two hinges.'
        )
        raise context.error("crowd.layout", problem)
    return context


def _constrained_spins(lane: LaneParts, spins: Floats) -> Floats:
    """Project each spin onto the support's free axes, and convert it from principal axes to the body's own."""
    free: Floats = np.reshape(lane.system.support.free_axes, (-1, 3))
    return np.asarray(spins @ free.T @ free @ rotation_matrix(lane.system.own_axes).T)


def _name_and_role(lane: LaneParts, axis: int) -> tuple[str, str]:
    return axis_names(lane.system)[axis], AXIS_NAMES[axis] if is_aligned(lane.system) else PRINCIPAL_ROLES[axis]


def _field_layout(table: CrowdTable, lane: LaneParts) -> Members:
    """Lay the members out on a grid, whose two directions nudge the two smaller principal components of ω."""
    side = round(sqrt(table.count))
    largest = max(range(3), key=lambda axis: abs(lane.start.omega[axis]))
    axes = [axis for axis in range(3) if axis != largest]

    # `grid` has a row for each member, with its place across and back, each from −1 to 1.
    ticks = np.linspace(-1, 1, side) if side > 1 else np.zeros(1)
    grid = np.column_stack([np.tile(ticks, side), np.repeat(ticks, side)])
    spins = np.tile(lane.start.omega, (len(grid), 1))
    if isinstance(lane.system.support, Axle):  # Only the spin about the axle can be nudged.
        axes = [largest, axes[1]]
    spins[:, axes] += table.nudge * lane.start_table.unit * grid
    spacing = _FIELD_WIDTH / side
    size = _MEMBER_SIZE * spacing
    positions = np.column_stack([grid * (_FIELD_WIDTH - spacing) / 2, np.zeros(len(grid))])

    # Two signs, just outside the front and back edges, say which components are nudged.
    across_axis, back_axis = axes
    across, across_role = _name_and_role(lane, across_axis)
    back, back_role = _name_and_role(lane, back_axis)
    if is_aligned(lane.system):
        across, back = ("₁₂₃"[axis] for axis in axes)
    edge = _FIELD_WIDTH / 2 + 0.12
    signs = (
        (across_role, f"nudge to ω{across}: − left, + right", (0.0, -edge, 0.0)),
        (back_role, f"nudge to ω{back}: − front, + back", (0.0, edge + 0.1, 0.0)),
    )
    legend = f"Each has its own nudge, of up to {table.nudge:g} {lane.start_table.units}."
    return Members(_constrained_spins(lane, spins), positions, size, table.colouring, signs, legend)


def _sphere_layout(table: CrowdTable, lane: LaneParts) -> Members:
    """Lay the members out on a sphere by their axes of spin, which Fibonacci's spiral spreads evenly."""
    directions = points_on_a_sphere(table.count)
    size = min(1.75 / sqrt(table.count), 0.4)
    signs = []
    for axis in range(3):
        name, role = _name_and_role(lane, axis)
        direction = to_world(lane.start.q, AXES[axis])
        signs += [(role, f"about {sign}{name}", scale(direction, 1.16 * end)) for sign, end in (("", 1), ("−", -1))]
    positions = directions @ rotation_matrix(lane.system.own(lane.start).q).T
    legend = "Each stands at the axis that it was spun about."
    spins = _constrained_spins(lane, length(lane.start.omega) * directions @ rotation_matrix(lane.system.own_axes))
    return Members(spins, positions, size, table.colouring, tuple(signs), legend, core=1 - size)


def _angles_layout(table: CrowdTable, lane: LaneParts) -> Members:
    """Lay the members out on a wall. The first hinge's angle runs across it, and the second's runs up it."""
    side = round(sqrt(table.count))
    # The ticks are at the middles of the cells, so that −180° and 180° are not both there.
    ticks = (2 * np.arange(side) + 1) / side - 1
    grid = np.column_stack([np.tile(ticks, side), np.repeat(ticks, side)])
    first, second = free_hinges(lane.system)[:2]
    # The wall is centred on the lane's own two angles. They are in radians, and the nudge is in degrees.
    middle = [lane.start.joints[index].position[0] for index in (first, second)]
    half = _FIELD_WIDTH / 2
    positions = half * np.column_stack([grid[:, 0], np.zeros(len(grid)), grid[:, 1]])
    names = [lane.system.parts[index].body.name for index in (first, second)]
    ranges = [f"{degrees(angle) - table.nudge:.0f}° to {degrees(angle) + table.nudge:.0f}°" for angle in middle]
    signs = (
        ("text", f"across: {names[0]}, {ranges[0]}".replace("-", "−"), (0.0, 0.0, -half - 0.09)),
        ("text", f"up: {names[1]}, {ranges[1]}".replace("-", "−"), (0.0, 0.0, half + 0.09)),
    )
    spins = np.tile(lane.system.own(lane.start).omega, (len(grid), 1))
    angles = middle + radians(table.nudge) * grid
    legend = "Each starts at its own two angles."
    return Members(spins, positions, half / side, table.colouring, signs, legend, angles=angles)


def controls(form: Form) -> None:
    """Draw the choices of a crowd's layout and colouring, and the sliders for its count and nudge."""
    ui = form.ui
    table = form.lane.tables["crowd"]
    if ui.removable("Crowd", "crowd"):
        form.edit({"crowd": None})
    colourings = {name: (colouring.label, colouring.tip) for name, colouring in COLOURINGS.items()}
    for name, options in (("layout", _LAYOUTS), ("colouring", colourings)):
        ui.label(name.capitalize())
        current_label, _ = options[getattr(table, name)]
        if picked := ui.choice(name, current_label, options, f"The crowd's {name}."):
            form.edit({"crowd": {name: picked}})
    tip = "The number of members. A grid rounds it to a square number."
    if count := ui.number("Count", table.count, (4, _MOST_MEMBERS), tip, log=True, indent=120):
        form.edit({"crowd": {"count": round(count)}})
    if table.layout != "sphere":
        reach = ui.slider_limit("nudge", table.nudge, least=0.5)
        tip = "The size of the nudge at the edge of the grid."
        if (nudge := ui.number("Nudge", table.nudge, (0, reach), tip, indent=120)) is not None:
            form.edit({"crowd": {"nudge": nudge}})
    ui.words("Click a member to make its start the lane's own.", "quiet")
