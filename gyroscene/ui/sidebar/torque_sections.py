"""Draws the sidebar's sections for the torques. Their sliders come from the terms themselves."""

from dataclasses import replace

from imgui_bundle import imgui

from ...bodies.torques import MOST_PULSES, PulseTable
from ...control.sections import can_feel, natural_torque, torque
from ...formats import keys
from ...physics.rotation import ZERO
from ...physics.torques import APPLIED, BodyTorque
from .form import Form

_PULSES_SHOWN = 4


def draw_torques(form: Form) -> None:
    if not can_feel(form, "torque"):
        return
    form.ui.heading("Torque τ (N·m, body frame)")
    torque(form, BodyTorque)
    if form.ui.collapsing_header("More torques", "A torque fixed in the world, and drag."):
        # The first term is `BodyTorque`, which is drawn above.
        for kind in APPLIED[1:]:
            imgui.push_id(kind.key)
            torque(form, kind)
            imgui.pop_id()


def draw_pulses(form: Form) -> None:
    """Draw the pulses' controls. A long list shows only a few, starting at the present time."""
    ui = form.ui
    pulses = list(form.lane.tables.pulse or ())
    heading = f"Pulses ({len(pulses)})" if pulses else "Pulses"
    if not can_feel(form, "pulse") or not ui.collapsing_header(f"{heading}###pulses", "Torques that act for a while."):
        return
    finished = sum(pulse.end < form.time for pulse in pulses)
    first = min(finished, max(len(pulses) - _PULSES_SHOWN, 0))
    for index, pulse in list(enumerate(pulses))[first : first + _PULSES_SHOWN]:
        imgui.push_id(index)
        changed = _draw_pulse(form, index + 1, pulse)
        imgui.pop_id()
        if changed != [pulse]:
            # Changing a pulse that has already begun would change the past, so the run restarts.
            has_begun = min(version.start for version in (pulse, *changed)) < form.time
            edited = [*pulses[:index], *changed, *pulses[index + 1 :]]
            form.edit({"pulse": list(map(keys.written, edited))}, afresh=has_begun)
    if ui.button(
        "Add a pulse",
        "A half-second push about x, a second or two from now.",
        width=-1,
        enabled=len(pulses) < MOST_PULSES,
    ):
        start = round(form.time + 1.5)
        size = float(f"{natural_torque(form):.2g}")  # This keeps two figures.
        added = PulseTable(start, start + 0.5, (size, 0.0, 0.0))
        form.edit({"pulse": list(map(keys.written, [*pulses, added]))})


def _draw_pulse(form: Form, number: int, pulse: PulseTable) -> list[PulseTable]:
    """Draw one pulse's controls. Return a list of the pulse as it now is, or an empty list if it was removed."""
    ui = form.ui
    latest = form.ui.slider_limit("pulse times", pulse.end, least=10)
    ui.label(f"Pulse {number}", width=280, bold=True)
    if ui.button("Remove", "Take this pulse away.", width=-1):
        return []
    start = ui.number("From (s)", pulse.start, (0, latest), "Set when the pulse begins. Its duration stays the same.")
    if start is not None:
        pulse = replace(pulse, start=start, end=round(start + pulse.end - pulse.start, 12))
    end = ui.number("Until (s)", pulse.end, (pulse.start + 0.01, pulse.start + 10), "Set when the pulse ends.")
    if end is not None:
        pulse = replace(pulse, end=end)
    body = pulse.body or ZERO
    world = pulse.world or ZERO
    reach = ui.slider_limit("pulse", max(map(abs, (*body, *world))), least=natural_torque(form))
    if changed := ui.vector("τ", body, (-reach, reach), "The pulse's torque about the body's {}."):
        pulse = replace(pulse, body=changed)
    if changed := ui.vector("τ", world, (-reach, reach), "The pulse's torque about the world's {}.", in_body=False):
        pulse = replace(pulse, world=changed)
    return [pulse]
