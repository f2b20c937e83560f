"""The sidebar's State section: each lane's numbers, and theory beside measurement."""

from math import degrees

from ...control.player import Player
from ...explain.blocks import figures
from ...physics.gauges import energy_change, gauges_of, momentum_change
from ...physics.rotation import angle_between, length, to_body
from ...physics.theory.machines import LABELS
from ...physics.theory.prediction import predict
from ...simulation.lane import Lane
from ...simulation.measure import measured
from ..kit.widgets import Widgets

_WIDE = 118


def state(ui: Widgets, player: Player) -> None:
    if not ui.fold("State", "The numbers in each lane, and what theory predicts for them."):
        return
    now = player.run.now
    ui.row("t (s)", [f"{now.time:.4f}"])
    for index in player.visible:
        lane = now.lanes[index]
        ui.heading(lane.spec.heading)
        _numbers(ui, lane)
        theory_beside_measurement(ui, lane, now.time)


def _numbers(ui: Widgets, lane: Lane) -> None:
    dynamics, own = lane.dynamics, lane.own
    gauges, start = gauges_of(dynamics, lane.state), lane.record.baseline.gauges
    spin = gauges.momentum
    ui.row("ω, body", list(map(figures, own.omega)), "omega")
    ui.row("q", [f"{part:.3f}".replace("-", "−") for part in own.q])
    ui.row("L, world", list(map(figures, spin)), "momentum")
    ui.row("|L|", [figures(length(spin))], "momentum")
    ui.row("Energy (J)", [figures(gauges.kinetic + gauges.potential)])
    if lane.record.tilting:
        ui.row("L about the vertical", [figures(spin[2])], "momentum")
        ui.row("L about the body's z", [figures(to_body(own.q, spin)[2])], "momentum")
    ui.row("Drift of energy (%)", [figures(100 * energy_change(dynamics, gauges, start))])
    ui.row("Drift of L (%)", [figures(100 * momentum_change(gauges, start))])
    swing = degrees(angle_between(spin, start.momentum))
    ui.row("L swung: now, most", [f"{swing:.2f}°", f"{degrees(lane.record.swing):.2f}°"], cell_width=96)


def theory_beside_measurement(ui: Widgets, lane: Lane, now: float) -> None:
    theory, since = predict(lane.dynamics, lane.record.baseline.state), lane.record.baseline.time

    def row(label: str, predicted: str, seen: str = "") -> None:
        ui.row(label, [predicted, seen], cell_width=_WIDE)

    if (theory.free and theory.free.growth_rate) or theory.sleeping_spin is not None or theory.values:
        row("", "theory", "measured")
    for key, value in theory.values:
        found, label = measured(lane, now, key), LABELS[key].partition(" (")[0]
        row(label[0].upper() + label[1:], figures(value), "" if found is None else figures(found))
    if theory.free and theory.free.growth_rate:
        row("Growth λ (1/s)", f"{theory.free.growth_rate:.5g}")
    if theory.free and theory.free.flip_interval:
        times = [time for time in lane.record.flips.times[-2:] if time >= since]
        row(
            "Flip to flip (s)",
            f"{theory.free.flip_interval:.7g}",
            f"{times[1] - times[0]:.7g}" if len(times) == 2 else "not yet",
        )
    if (motion := theory.nutation) and (tilting := lane.record.tilting):
        for label, predicted, seen in zip(
            ("Least θ", "Greatest θ"), motion[:2], (tilting.least, tilting.most), strict=True
        ):
            row(label, f"{degrees(predicted):.3f}°", f"{degrees(seen):.3f}°")
        if motion.precession is not None:
            age = (lane.stop.time if lane.stop else now) - since
            row(
                "Mean dψ/dt",
                figures(motion.precession),
                figures((tilting.angles[1] - tilting.first_precession) / age) if age else "not yet",
            )
    if theory.sleeping_spin is not None:
        row("Sleeps above", figures(theory.sleeping_spin))
    ui.words(f"Theory: {theory.summary[0].lower()}{theory.summary[1:]}", "quiet")
