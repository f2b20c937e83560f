"""The sidebar's section for a free body's starting spin."""

from ...control import scene_edits
from ...kinds.form import starting_spin, with_spin
from ...physics.rigid import Rigid
from .form import Form

_RANKS = {
    "Least": "Spin about the axis of least moment: stable.",
    "Middle": "Spin about the middle axis: any nudge grows into a flip.",
    "Greatest": "Spin about the axis of greatest moment: stable.",
}


def spin(form: Form) -> None:
    ui = form.ui
    lane = form.lane
    omega = starting_spin(form.lane)
    form.heading_with_units("Initial spin ω, body frame")
    reach = ui.reach("omega", max(map(abs, omega)), 10 / lane.start_table.unit)
    if changed := ui.vector(
        "ω", omega, (-reach, reach), "The spin about {} at the start. Type a nudge as small as 1e-6."
    ):
        form.edit(with_spin(lane, changed), afresh=True)
    if isinstance(lane.dynamics, Rigid) and (rank := ui.buttons(_RANKS)) is not None:
        form.edit(scene_edits.spin_about(lane, rank), afresh=True)
