"""Draws the sidebar's State section: each lane's numbers, and theory beside measurement."""

from math import degrees

from ...control.player import Player
from ...explain.blocks import format_number
from ...kinds.combined import predict
from ...physics.invariants import energy_change, invariants_of, momentum_change
from ...physics.rotation import angle_between, length, to_body
from ...simulation.lane import Lane
from ..kit.widgets import Widgets

_THEORY_COLUMN_WIDTH = 118


def draw_state(ui: Widgets, player: Player) -> bool:
    """Draw the section, and return whether it is open."""
    if not ui.collapsing_header("State", "The numbers in each lane, and what theory predicts for them."):
        return False
    now = player.run.now
    ui.row("t (s)", [f"{now.time:.4f}"])
    for index in player.visible:
        lane = now.lanes[index]
        ui.heading(lane.spec.heading)
        _draw_numbers(ui, lane)
        draw_theory_beside_measurement(ui, lane, now.time)
    return True


def _draw_numbers(ui: Widgets, lane: Lane) -> None:
    system = lane.system
    own = lane.own
    invariants = invariants_of(system, lane.state)
    start = lane.record.baseline.invariants
    momentum = invariants.momentum
    ui.row("ω, body", list(map(format_number, own.omega)), "omega")
    ui.row("q", [f"{part:.3f}".replace("-", "−") for part in own.q])
    ui.row("L, world", list(map(format_number, momentum)), "momentum")
    ui.row("|L|", [format_number(length(momentum))], "momentum")
    ui.row("Energy (J)", [format_number(invariants.energy.total)])
    if lane.record.angle_range:
        ui.row("L about the vertical", [format_number(momentum[2])], "momentum")
        ui.row("L about the body's z", [format_number(to_body(own.q, momentum)[2])], "momentum")
    ui.row("Drift of energy (%)", [format_number(100 * energy_change(system, invariants, start))])
    ui.row("Drift of L (%)", [format_number(100 * momentum_change(invariants, start))])
    swing = degrees(angle_between(momentum, start.momentum))
    ui.row("L swung: now, most", [f"{swing:.2f}°", f"{degrees(lane.record.momentum_swing):.2f}°"], cell_width=96)


def draw_theory_beside_measurement(ui: Widgets, lane: Lane, now: float) -> None:
    theory = predict(lane.system, lane.record.baseline.state)
    if theory.checks:
        ui.row("", ["theory", "measured"], cell_width=_THEORY_COLUMN_WIDTH)
    for check in theory.checks:
        measured = ""
        if check.measure:
            value = check.measure(lane.observed(now))
            measured = "not yet" if value is None else check.written(value)
        ui.row(check.label, [check.written(check.predicted), measured], cell_width=_THEORY_COLUMN_WIDTH)
    ui.words(f"Theory: {theory.summary[0].lower()}{theory.summary[1:]}", "quiet")
