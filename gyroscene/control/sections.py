"""Declares the controls that every body has. They name no toolkit, so the sidebar and a web page both show them."""

from math import isclose

from ..kinds.form import Controls, Span, starting_spin, with_spin
from ..physics.hints import gravity_torque, is_rigid, typical_moments
from ..physics.rotation import AXIS_NAMES, Vec, length, with_component
from ..physics.torques import Applied
from . import scene_edits
from .lane_form import LaneForm

Form = LaneForm[Controls]

_SUBSCRIPTS = "₁₂₃"
_RANKS = {
    "Least": "Spin about the axis of least moment: stable.",
    "Middle": "Spin about the middle axis: any nudge grows into a flip.",
    "Greatest": "Spin about the axis of greatest moment: stable.",
}


def spin(form: Form) -> None:
    """Show the sliders for the starting spin, and the buttons that spin the body about a principal axis."""
    ui = form.ui
    lane = form.lane
    omega = starting_spin(form.lane)
    form.heading_with_units("Initial spin ω, body frame")
    reach = ui.slider_limit("omega", max(map(abs, omega)), 10 / lane.start_table.unit)
    tip = "The spin about {} at the start. Type a nudge as small as 1e-6."
    if changed := ui.vector("ω", omega, (-reach, reach), tip):
        form.edit(with_spin(lane, changed), afresh=True)
    if is_rigid(lane.system) and (rank := ui.buttons(_RANKS)) is not None:
        form.edit(scene_edits.spin_about(lane, rank), afresh=True)


def principal_moments(form: Form) -> None:
    """Show the sliders for the principal moments. A symmetric top has one slider for its two equal moments."""
    ui = form.ui
    inertia = form.lane.body.inertia
    reach = ui.slider_limit("inertia", max(inertia))
    span = (reach / 100, reach)
    changed = None
    center = form.lane.body.center_of_mass
    is_centred_on_z = center and not any(center[:2])
    symmetric = is_centred_on_z and isclose(inertia[0], inertia[1], rel_tol=1e-12)
    if not symmetric:
        changed = ui.vector("I", inertia, span, "How hard it is to spin the body up about {}.")
    else:
        across, _, axial = inertia
        if (value := ui.number("I₁ = I₂", across, span, "The moment about any axis across the top.")) is not None:
            changed = (value, value, axial)
        if (value := ui.number("I₃", axial, span, "The moment about the top's own axis.", role="z")) is not None:
            changed = (across, across, value)
    if changed:
        form.edit({"body": {"inertia": changed}})


def natural_torque(form: Form) -> float:
    """Return a size of torque that makes a visible difference to this body."""
    return gravity_torque(form.lane.system) or max(typical_moments(form.lane.system))


def can_feel(form: Form, table: str) -> bool:
    """Return whether this table of torques can act. A log feels no torque, and some models allow none."""
    models = [lane.spec.model for lane in form.sharing(table)]
    return not all(model.recording for model in models) and all(model.takes_torques for model in models)


def torque(form: Form, kind: type[Applied]) -> None:
    """Show the sliders for one term of the applied torque."""
    ui = form.ui
    natural = natural_torque(form)
    value = next((term.value for term in form.lane.tables.torque or () if type(term) is kind), kind.off)
    changed: object
    if isinstance(value, tuple):
        reach = ui.slider_limit(kind.key, max(map(abs, value)), natural)
        changed = ui.vector("τ", value, (-reach, reach), kind.tip, in_body=kind.in_body)
    else:
        rate_of_spin = max(length(form.lane.start.omega), 1.0)
        torque_per_unit = kind(1.0).bound(rate_of_spin)
        reach = ui.slider_limit(kind.key, value, natural / torque_per_unit)
        changed = ui.number(kind.label, value, (0, reach), kind.tip)
    if changed is not None:
        form.edit({"torque": {kind.key: changed}})


def vector_sliders(ui: Controls, symbol: str, value: Vec, reach: Span, tip: str, in_body: bool) -> Vec | None:
    """Show a slider for each axis, and return the vector if one moved. `tip` has a {} for the axis."""
    changed = None
    for axis, name in enumerate(AXIS_NAMES):
        axis_name = name if in_body else name.upper()
        label = symbol + _SUBSCRIPTS[axis] if in_body else f"{symbol} {axis_name}"
        role = name if in_body else "torque"
        component = ui.number(label, value[axis], reach, tip.format(axis_name), role, indent=44)
        if component is not None:
            changed = with_component(value, axis, component)
    return changed
