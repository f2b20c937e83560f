"""This module explains free joints, with their plots, their mass matrix and the periods of their small swings."""

from collections.abc import Sequence
from functools import partial
from math import degrees

import numpy as np

from ...explain.blocks import Block, Formula, Words, denoised, faded_if_decoupled
from ...explain.equations import Section
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.theory import Check, Fact, Theory, measure_energy
from ...physics import equations
from ...physics.hints import is_on_a_stand
from ...physics.joints import Ball, Slide
from ...physics.kinematics import kinematics
from ...physics.measurements import energy, traced
from ...physics.problem import Stopped
from ...physics.rotation import length, rotation_vector
from ...physics.small_swings import joint_accelerations, small_swing_periods
from ...physics.state import State
from ...physics.system import Part, System, per_system
from .joint_keys import free_coordinates

_MOST_PLOTTED = 4
_MOST_ROWS = 5  # A larger mass matrix would not fit the panel, so only its diagonal is shown.
_MOST_LETTERS = 16
_ROLES = ("nutation", "precession", "spin", "coupling")


def _free_parts(system: System) -> list[tuple[int, Part]]:
    return [(index, system.parts[index]) for index in system.free_limbs if system.parts[index].joint.is_free]


@per_system
def _joint_indices(system: System, names: tuple[str, ...]) -> list[int | None]:
    indices = {part.body.name: index for index, part in _free_parts(system)}
    return [indices.get(name) for name in names]


def _measure(names: tuple[str, ...], of_speeds: bool, lane: Reading) -> tuple[float, ...]:
    """Return a value for each of these joints. A ball joint gives its angle from zero, or the size of its spin."""
    values = []
    for index in _joint_indices(lane.system, names):
        if index is None:
            values.append(0.0)
            continue
        joint = lane.system.parts[index].joint
        position, speed = lane.state.joints[index]
        if isinstance(joint, Ball):
            position = (length(rotation_vector(position)),)  # type: ignore[arg-type]
            speed = (length(speed),)  # type: ignore[arg-type]
        if of_speeds:
            values.append(speed[0])
        elif isinstance(joint, Slide):
            values.append(position[0])
        else:
            values.append(degrees(position[0]))
    return tuple(values)


def _for_these_joints(of_speeds: bool, plot: Plot, systems: Sequence[System]) -> Plot:
    """Return the plot with a panel for each of the first few joints that these systems have."""
    parts = {part.body.name: part for system in systems for _, part in _free_parts(system)}
    names = tuple(parts)[:_MOST_PLOTTED]
    panels = []
    for name, role in zip(names, _ROLES, strict=False):
        position_unit, speed_unit = ("m", "m/s") if isinstance(parts[name].joint, Slide) else ("°", "rad/s")
        unit = speed_unit if of_speeds else position_unit
        panels.append(Panel("", ((f"{name[:_MOST_LETTERS]} ({unit})", role),), least_range=1e-3))
    return plot._replace(panels=tuple(panels) or plot.panels, measure=partial(_measure, names, of_speeds))


def _has_free_limbs(system: System) -> bool:
    return bool(_free_parts(system))


def _joint_plot(label: str, description: str, of_speeds: bool) -> Plot:
    made_for = partial(_for_these_joints, of_speeds)
    panels = (Panel("", (("joint", "text"),)),)
    return Plot(label, description, panels, suits=_has_free_limbs, measurable=_has_free_limbs, made_for=made_for)


@traced
def _mass_matrix(system: System, state: State) -> tuple[tuple[float, ...], ...]:
    lower = equations.mass_matrix(kinematics(system, 0.0, state))
    indices = range(len(lower))
    return tuple(tuple(lower[max(row, column)][min(row, column)] for column in indices) for row in indices)


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    """Return Kane's equations, with the lane's live mass matrix if it has free joints."""
    gyroscopic = faded_if_decoupled(r"\coupling{𝝎 × 𝐈𝝎}", lane.coupled)
    blocks: list[Block] = [
        Words("The free speeds u give each body the velocity Vu and the spin Wu. The sums are over the bodies."),
        Formula(r"M = \text{Σ} (m V^T V + W^T 𝐈 W)"),
        Formula(rf"M \dot{{u}} = Q + \text{{Σ}} V^T (𝐅 − m𝐚) |+ \text{{Σ}} W^T (\torque{{𝝉}} − 𝐈α − {gyroscopic})"),
    ]
    system = lane.system
    if not _has_free_limbs(system):
        return [*blocks, Words(f"“{lane.title}” has no free joints.", "text")]
    matrix = _mass_matrix(system, lane.state)
    names = dict.fromkeys(part.body.name for part in system.parts if part.joint.is_free)
    order = ", ".join([*(["the body"] if system.support.free_axes else []), *names])
    diagonal = tuple(row[index] for index, row in enumerate(matrix))
    # In a formula, each "#" is a slot for one live number.
    if len(matrix) <= _MOST_ROWS:
        slots = ";".join("&".join("#" * len(row)) for row in matrix)
        numbers = denoised(tuple(entry for row in matrix for entry in row), min(diagonal))
        blocks.append(Formula(rf"M = \matrix{{{slots}}}", numbers))
    else:
        blocks.append(Formula(rf"\text{{diag}} M = ({', |'.join('#' * len(matrix))})", diagonal))
    return [*blocks, Words(f"Its rows belong to {order}. Off the diagonal, one joint's motion drives another's.")]


def _facts(system: System) -> tuple[Fact, ...]:
    """Return the periods of small swings, or else the accelerations from rest of a mechanism that cannot rest."""
    is_left_alone = system.support.falls_freely and not (system.ground or system.forces or system.torques)
    if not (is_on_a_stand(system) or is_left_alone) or any(part.joint.is_a_rotor for part in system.parts):
        return ()
    try:
        if periods := small_swing_periods(system):
            return (Fact("small_swing_periods", "periods of small swings (s)", periods),)
        rest = np.zeros(len(free_coordinates(system)))  # These zeros serve as both the positions and the speeds.
        accelerations = tuple(joint_accelerations(system, rest, rest).tolist())
    except (Stopped, ArithmeticError):
        return ()
    label = "accelerations from rest at zero (rad/s^2, m/s^2)"
    return (Fact("accelerations", label, accelerations),) if any(accelerations) else ()


def theory(system: System, start: State) -> Theory | None:
    """Predict whether a mechanism keeps its energy, or return None if the system has no free limbs."""
    if not _has_free_limbs(system):
        return None
    facts = _facts(system)
    is_driven = any(part.joint.drive for part in system.parts) or any(system.support.imposed_spin)
    if is_driven or system.torques or any(force.feature for force in system.forces):
        return Theory("Something drives this mechanism, so its energy is not kept.", facts)
    if any(part.joint.friction for part in system.parts):
        return Theory("The friction of its joints can only take energy away.", facts)
    check = Check("Energy", energy(system, start), measure_energy, "energy", "J")
    return Theory("Its joints do no work, so its energy is kept.", facts, (check,))


SECTIONS = {
    "mechanism": Section("The mass matrix", _equations, lambda lanes: any(lane.system.free_limbs for lane in lanes))
}
PLOTS = {
    "joints": _joint_plot(
        "Joints", "The angle or the distance of each of the first four free joints.", of_speeds=False
    ),
    "joint-speeds": _joint_plot(
        "Joint speeds", "The spin or the speed of each of the first four free joints.", of_speeds=True
    ),
}
