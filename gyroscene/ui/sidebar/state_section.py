"""The sidebar's State section: each lane's numbers, and theory beside measurement."""

from math import degrees

from ...control.player import Player
from ...explain.blocks import figures
from ...explain.plots import energy_change, momentum_change
from ...physics.body import System, energy, momentum
from ...physics.rotation import angle_between, length
from ...simulation.lane import Lane
from ...simulation.theory import predict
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
        _numbers(ui, now.system, lane)
        theory_beside_measurement(ui, now.system, lane, now.time)


def _numbers(ui: Widgets, system: System, lane: Lane) -> None:
    state, start, spin = lane.state, lane.baseline.state, momentum(system, lane.state)
    ui.row("ω, body", list(map(figures, state.omega)), "omega")
    ui.row("q", [f"{part:.3f}".replace("-", "−") for part in state.q])
    ui.row("L, world", list(map(figures, spin)), "momentum")
    ui.row("|L|", [figures(length(spin))], "momentum")
    ui.row("Energy (J)", [figures(energy(system, state))])
    if system.pivoted:
        ui.row("L about the vertical", [figures(spin[2])], "momentum")
        ui.row("I₃n, about the axis", [figures(system.inertia[2] * state.omega[2])], "momentum")
    ui.row("Drift of energy (%)", [figures(100 * energy_change(system, state, start))])
    ui.row("Drift of L (%)", [figures(100 * momentum_change(system, state, start))])
    swing = degrees(angle_between(spin, lane.baseline.momentum))
    ui.row("L swung: now, most", [f"{swing:.2f}°", f"{degrees(lane.swing):.2f}°"], cell_width=96)


def theory_beside_measurement(ui: Widgets, system: System, lane: Lane, now: float) -> None:
    theory, since = predict(system, lane.baseline.state), lane.baseline.time

    def row(label: str, predicted: str, measured: str = "") -> None:
        ui.row(label, [predicted, measured], cell_width=_WIDE)

    if (theory.free and theory.free.growth_rate) or theory.sleeping_spin is not None:
        row("", "theory", "measured")
    if theory.free and theory.free.growth_rate:
        row("Growth λ (1/s)", f"{theory.free.growth_rate:.5g}")
    if theory.free and theory.free.flip_interval:
        times = [time for time in lane.flips.times[-2:] if time >= since]
        row(
            "Flip to flip (s)",
            f"{theory.free.flip_interval:.7g}",
            f"{times[1] - times[0]:.7g}" if len(times) == 2 else "not yet",
        )
    if motion := theory.nutation:
        for label, predicted, measured in zip(("Least θ", "Greatest θ"), motion[:2], lane.tilts, strict=True):
            row(label, f"{degrees(predicted):.3f}°", f"{degrees(measured):.3f}°")
        if motion.precession is not None:
            age = (lane.stop.time if lane.stop else now) - since
            row(
                "Mean dψ/dt",
                figures(motion.precession),
                figures((lane.angles[1] - lane.baseline.precession) / age) if age else "not yet",
            )
    if theory.sleeping_spin is not None:
        row("Sleeps above", figures(theory.sleeping_spin))
    ui.words(f"Theory: {theory.summary[0].lower()}{theory.summary[1:]}", "quiet")
