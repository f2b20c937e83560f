"""The sidebar's sections for a damper, wheels, an orbit and an axle. Each shows only in a lane that has one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from imgui_bundle import imgui

from ...control import scene_edits
from ...formats import keys
from ...physics.rotation import AXES, AXIS_NAMES, dot, length, product, scale, unit
from ...physics.solvers.exact import Exact
from ...scene.setup import LaneSetup
from ...scene.tables import MOST_WHEELS, WheelTable
from .form import Form

_ADDITIONS = {
    "Damper": "A ball in a fluid. It drains the energy, and keeps L.",
    "Wheel": "A wheel along the spin. Its slider turns the body the other way.",
    "Orbit": "The gravity gradient of a planet.",
}
_AXES = {name: (name, f"Along the body's {name}.") for name in AXIS_NAMES}


def _kept(form: Form, heading: str, noun: str) -> bool:
    """A heading with a button that removes the thing."""
    form.ui.label(heading, width=280, bold=True)
    return not form.ui.button(f"Remove##{noun}", f"Take the {noun} away.", -1)


def _natural_momentum(form: Form) -> float:
    lane = form.lane
    return length(product(lane.dynamics.inertia, lane.start.omega)) or max(lane.dynamics.inertia)


def damper(form: Form) -> None:
    ui, table = form.ui, form.lane.tables.damper
    if not table:
        return
    if not _kept(form, "Damper (kg·m², N·m·s)", "damper"):
        form.edit({"damper": None})
    reach = ui.reach("damper", table.inertia, min(form.lane.body.inertia) / 2)
    if (inertia := ui.number("Ball J", table.inertia, (reach / 100, reach), "The ball's moment.")) is not None:
        form.edit({"damper": {"inertia": inertia}}, afresh=True)
    reach = ui.reach("friction", table.friction, 2 * table.inertia * length(form.lane.start.omega) or 1.0)
    tip = "It drains fastest when c/J is near the rate of the wobble. It acts at once."
    if (friction := ui.number("Friction c", table.friction, (0, reach), tip)) is not None:
        form.edit({"damper": {"friction": friction}})


def wheels(form: Form) -> None:
    listed = list(form.lane.tables.wheel or ())
    for index, wheel in enumerate(listed):
        imgui.push_id(f"wheel {index}")
        changed = _wheel(form, index + 1, wheel)
        imgui.pop_id()
        if changed != [wheel]:
            form.edit({"wheel": list(map(keys.written, [*listed[:index], *changed, *listed[index + 1 :]]))})


def _wheel(form: Form, number: int, wheel: WheelTable) -> list[WheelTable]:
    """What it has become: itself, a changed one, or none."""
    ui = form.ui
    if not _kept(form, f"Wheel {number} (N·m·s)", "wheel"):
        return []
    reach = ui.reach(f"wheel {number}", abs(wheel.momentum), _natural_momentum(form) / 2)
    tip = "The wheel's momentum. What it gains, the body loses at once."
    if (momentum := ui.number("h", wheel.momentum, (-reach, reach), tip, "wheel", indent=44)) is not None:
        wheel = replace(wheel, momentum=momentum)
    ui.label("Axis")
    current = (
        AXIS_NAMES[AXES.index(wheel.axis)] if wheel.axis in AXES else ", ".join(f"{part:.3g}" for part in wheel.axis)
    )
    if name := ui.choice("wheel axis", current, _AXES, "A scene file can give any direction."):
        wheel = replace(wheel, axis=AXES[AXIS_NAMES.index(name)])
    if wheel.spin_up:
        ui.words("It spins up from {:g} s to {:g} s.".format(*wheel.spin_up), "quiet")
    return [wheel]


def orbit(form: Form) -> None:
    ui, table = form.ui, form.lane.tables.orbit
    if not table:
        return
    if not _kept(form, "Orbit", "orbit"):
        form.edit({"orbit": None})
    reach = ui.reach("period", table.period, 20)
    if (period := ui.number("Period (s)", table.period, (reach / 20, reach), "Once round the planet.")) is not None:
        form.edit({"orbit": {"period": period}}, afresh=True)
    if (shape := ui.number("Ellipse e", table.eccentricity, (0, 0.9), "The eccentricity: 0 is a circle.")) is not None:
        form.edit({"orbit": {"eccentricity": shape}}, afresh=True)


def axle(form: Form) -> None:
    ui, lane, table = form.ui, form.lane, form.lane.tables.axle
    assert table
    ui.heading(f"Axle, and the spin about it ({lane.start_table.units})")
    spin = dot(scene_edits.starting_spin(lane), unit(table.axis))
    reach = ui.reach("omega", abs(spin), 10 / lane.start_table.unit)
    if (changed := ui.number("s", spin, (-reach, reach), "The spin at the start.", "omega", indent=44)) is not None:
        form.edit(scene_edits.with_spin(lane, scale(unit(table.axis), changed)), afresh=True)
    if axis := ui.vector("a", table.axis, (-1, 1), "The axle's part along {}. Along a principal axis it is balanced."):
        form.edit(scene_edits.with_axle(lane, axis, spin))


def additions(form: Form) -> None:
    """Each is one click, for all the lanes or for the selected one."""
    lanes = form.setup.lanes
    for_all = _possible_parts(form, form.sharing)
    for_one = _possible_parts(form, lambda name: [form.lane]) if len(lanes) > 1 else []
    if not (for_all or for_one) or not form.ui.fold("Add a part", "A damper, a wheel or an orbit."):
        return
    rows = ((for_all, "To all the lanes", False), (for_one, f"To lane {form.selected + 1} alone", True))
    for names, heading, alone in rows:
        if names and len(lanes) > 1:
            form.ui.words(heading, "quiet")
        suffix = "##alone" if alone else ""
        if names and (picked := form.ui.buttons({name + suffix: _ADDITIONS[name] for name in names})) is not None:
            _add(form, names[picked], alone)


def _possible_parts(form: Form, lanes_of: Callable[[str], Iterable[LaneSetup]]) -> list[str]:
    def has_a_rule(name: str) -> bool:
        return all(isinstance(lane.spec.model.source, Exact) for lane in lanes_of(name))

    tables = form.lane.tables
    possible = {
        "Damper": has_a_rule("damper") and not tables.damper,
        "Wheel": has_a_rule("wheel") and len(tables.wheel or ()) < MOST_WHEELS,
        "Orbit": not (tables.orbit or tables.pivot),
    }
    return [name for name in possible if possible[name] and not tables.axle]


def _add(form: Form, name: str, alone: bool) -> None:
    lane = form.lane
    spin = lane.dynamics.own(lane.start).omega
    if name == "Damper":
        ball = float(f"{min(lane.body.inertia) / 4:.2g}")
        friction = float(f"{ball * (length(spin) or 2) / 2:.2g}")
        form.edit_scene({}, {"damper": {"inertia": ball, "friction": friction}}, alone=alone)
    elif name == "Wheel":
        wheel = WheelTable(AXES[max(range(3), key=lambda axis: abs(spin[axis]))], 0.0)
        listed = list(map(keys.written, [*(lane.tables.wheel or ()), wheel]))
        form.edit_scene({"show": [*form.show, "wheels"]}, {"wheel": listed}, alone=alone)
    else:
        scene = {"backdrop": "orbit", "show": [*form.show, "orbit-frame"]}
        form.edit_scene(scene, {"orbit": {"period": 20}}, afresh=True, alone=alone)
