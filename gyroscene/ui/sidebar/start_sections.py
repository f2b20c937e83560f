"""The sidebar's sections for the start: a free body's spin, or a top's angles and rates."""

from ...control import scene_edits
from ...physics.angles import ANGLE_NAMES
from ...physics.rotation import with_component
from ...physics.theory.top_starts import MOTIONS
from ...scene.tables import RADIANS_A_SECOND
from .form import Form

_RANKS = {
    "Least": "Spin about the axis of least moment: stable.",
    "Middle": "Spin about the middle axis: any nudge grows into a flip.",
    "Greatest": "Spin about the axis of greatest moment: stable.",
}
_ANGLES = (
    ("θ", (0, 180), "the tilt of the axis from the vertical"),
    ("ψ", (-180, 180), "the turn of the axis round the vertical"),
    ("φ", (-180, 180), "the turn of the body on its axis"),
)
_UNITS = {name: (name, f"1 {name} is {size:.6g} rad/s.") for name, size in RADIANS_A_SECOND.items()}


def _heading_with_units(form: Form, heading: str) -> None:
    form.ui.label(heading, width=280, bold=True)
    if units := form.ui.choice("units", form.lane.start_table.units, _UNITS, "The same spin, in other units."):
        form.edit_scene(scene_edits.with_units(form.setup, form.selected, units))


def spin(form: Form) -> None:
    ui, lane, omega = form.ui, form.lane, scene_edits.starting_spin(form.lane)
    _heading_with_units(form, "Initial spin ω, body frame")
    reach = ui.reach("omega", max(map(abs, omega)), 10 / lane.start_table.unit)
    if changed := ui.vector(
        "ω", omega, (-reach, reach), "The spin about {} at the start. Type a nudge as small as 1e-6."
    ):
        form.edit(scene_edits.with_spin(lane, changed), afresh=True)
    if (rank := ui.buttons(_RANKS)) is not None:
        form.edit(scene_edits.spin_about(lane, rank), afresh=True)


def top(form: Form) -> None:
    ui, lane = form.ui, form.lane
    ui.heading("Start it in")
    if (index := ui.buttons({name.capitalize(): tip for name, tip in MOTIONS.items()}, 3)) is not None:
        form.edit(scene_edits.top_motion(lane, list(MOTIONS)[index]), afresh=True)

    angles, rates = lane.start_table.in_angles(lane.spec.omega)
    ui.heading("Angles at the start (degrees)")
    for axis, (role, (symbol, span, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        value = ui.number(f"{symbol} {role}", angles[axis], span, f"{role.capitalize()}: {meaning}.", role, indent=140)
        if value is not None:
            form.edit(scene_edits.with_top_start(lane, with_component(angles, axis, value), rates))
    _heading_with_units(form, "Their rates")
    for axis, (role, (symbol, _, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        reach = ui.reach(role, abs(rates[axis]), (100 if role == "spin" else 10) / lane.start_table.unit)
        value = ui.number(
            f"d{symbol}/dt", rates[axis], (-reach, reach), f"How fast {meaning} changes.", role, indent=140
        )
        if value is not None:
            form.edit(scene_edits.with_top_start(lane, angles, with_component(rates, axis, value)))
