"""A top's controls set its classic motions, its angles and their rates, and its weight."""

from math import degrees, radians

from ...bodies.start import named_angles
from ...formats.errors import InputError
from ...formats.table import Document
from ...physics.angles import ANGLE_NAMES, state_from
from ...physics.rotation import UP, Vec, length, scale, unit, with_component
from ..form import Form, LaneParts
from .starts import MOTIONS, ImpossibleStart, start_for

_ANGLES = (
    ("θ", (0, 180), "the tilt of the axis from the vertical"),
    ("ψ", (-180, 180), "the turn of the axis round the vertical"),
    ("φ", (-180, 180), "the turn of the body on its axis"),
)


def controls(form: Form) -> None:
    _start_controls(form)
    _weight_controls(form)


def _start_controls(form: Form) -> None:
    """Draw a button for each classic motion, and sliders for the Euler angles and their rates at the start."""
    ui = form.ui
    lane = form.lane
    ui.heading("Start it in")
    if (index := ui.buttons({name.capitalize(): tip for name, tip in MOTIONS.items()}, across=3)) is not None:
        form.edit(top_motion(lane, list(MOTIONS)[index]), afresh=True)

    angles, rates = lane.start_table.in_angles(lane.own_omega)
    ui.heading("Angles at the start (degrees)")
    for axis, (role, (symbol, span, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        value = ui.number(f"{symbol} {role}", angles[axis], span, f"{role.capitalize()}: {meaning}.", role, indent=140)
        if value is not None:
            form.edit(with_top_start(lane, with_component(angles, axis, value), rates))
    form.heading_with_units("Their rates")
    for axis, (role, (symbol, _, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        least_reach = 100 if role == "spin" else 10  # This is in rad/s, and the slider is in the scene's units.
        reach = ui.slider_limit(role, abs(rates[axis]), least_reach / lane.start_table.unit)
        value = ui.number(
            f"d{symbol}/dt", rates[axis], (-reach, reach), f"How fast {meaning} changes.", role, indent=140
        )
        if value is not None:
            form.edit(with_top_start(lane, angles, with_component(rates, axis, value)))


def _weight_controls(form: Form) -> None:
    """Draw the sliders for the three factors of gravity's torque: the mass, the arm and gravity itself."""
    ui = form.ui
    body = form.lane.body
    pivot = form.lane.tables["pivot"]
    assert body.center_of_mass
    center = body.center_of_mass
    if ui.removable("Weight (kg, m, m/s²)", "pivot"):
        form.edit({"pivot": None})
    reach = ui.slider_limit("mass", body.mass)
    tip = "More weight means more torque, unless the moments grow too."
    if (mass := ui.number("Mass", body.mass, (reach / 100, reach), tip)) is not None:
        form.edit({"body": {"mass": mass}})
    reach = ui.slider_limit("arm", length(center), least=0.01)
    tip = "From the pivot to the centre of mass: gravity's lever."
    if (arm := ui.number("Arm ℓ", length(center), (0, reach), tip)) is not None:
        form.edit({"pivot": {"center_of_mass": scale(unit(center) if any(center) else UP, arm)}})
    tip = "9.81 on Earth and 1.62 on the Moon. At zero the top is a free body."
    if (gravity := ui.number("Gravity", pivot.gravity, (0, 25), tip)) is not None:
        form.edit({"pivot": {"gravity": gravity}})


def with_top_start(lane: LaneParts, angles_deg: Vec, rates: Vec) -> Document:
    """Return the changes that start a top at these angles, with these rates in the units of its [start] table."""
    if lane.own_omega:
        theta, psi, phi = map(radians, angles_deg)
        return {"start": {"angles_deg": named_angles(angles_deg)}, "omega": state_from((theta, psi, phi), rates).omega}
    return {"start": {"angles_deg": named_angles(angles_deg), "rates": named_angles(rates)}}


def top_motion(lane: LaneParts, motion: str) -> Document:
    """Return the changes that start a top in the named classic motion. Raise `InputError` if it cannot move so."""
    angles_deg = lane.start_table.in_angles()[0]
    try:
        tilt, rates = start_for(motion, lane.system, radians(angles_deg[0]), lane.start.omega[2])
    except ImpossibleStart as reason:
        raise InputError(f"Not possible: {reason}.") from None
    angles_deg = with_component(angles_deg, 0, round(degrees(tilt), 10))
    return with_top_start(lane, angles_deg, scale(rates, 1 / lane.start_table.unit))
