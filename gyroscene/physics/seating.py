"""This module sets a system down on the ground, with the ground's springs already carrying its weight.

Set down with slack springs, a body would drop into them and rock. So the small displacement x of the whole is found at
which no contact accelerates. With J taking x to the springs' stretches, K their stiffness and f the weight:

    M ẍ = f − JᵀK(Jx + gaps)        J ẍ = 0

A body that can roll still accelerates, which (JᵀKJ + εM) x = f − JᵀK gaps allows for as ε goes to zero.

A probe is a point or a round shape that is tested against the ground, as `probes.py` makes them. A probe's weight is a
factor on its stiffness, and its stretch is how far the sideways spring of its friction is pulled.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .contact import ContactLaw, Sticking
from .ground import Placement, ground_of, just_touching, placements
from .hints import radius_of_gyration, total_mass
from .measurements import composite
from .probes import probes_of
from .rotation import add, multiply, turn
from .state import Footing, State
from .system import System
from .track import Floats
from .vectors import Rotation, Z

RESISTANCE = -1
"""In a footing's keys, this stands in place of a probe for the stretch of a body's resistance to turning."""

_REGULARISATION = 1e-9  # This is ε, as a fraction of the stiffness over the mass.
_MOST_ROUNDS = 30
_NEAR = 2  # A probe may carry weight if its gap is within this many times the depth to which one contact would sink.
_TILT_COST = 1e3  # This makes a body on one contact sink straight down, and not turn as well.


class _Feet(NamedTuple):
    """The feet are the probes that may carry the weight, with a row for each, in the ground's axes."""

    keys: list[tuple[int, int]]  # The body's index in `Ground.bodies`, and the probe's index in that body.
    arms: Floats  # The positions, from the common centre of mass.
    gaps: Floats
    weights: Floats


def set_down(system: System, state: State) -> State:
    """Return the state resting on the ground. Under the smooth friction it only just touches."""
    state = just_touching(system, state)
    law = ground_of(system).law
    if not (law and isinstance(law.grip, Sticking) and system.gravity):
        return state
    grip = law.grip
    ground = ground_of(system)
    weight = total_mass(system) * system.gravity
    feet = _feet(system, state, _NEAR * total_mass(system) * system.gravity / law.stiffness)
    # x is a shift and then a small rotation, and each foot's 3×6 block of J takes x to that foot's own shift.
    jacobian = np.array([np.hstack([np.eye(3), np.cross(arm, np.eye(3))]) for arm in feet.arms])

    # First suppose that the rolling resistance stops the body from turning, and see whether it is strong enough.
    x, depths, grips = _balance(system, state, law, grip, feet, jacobian, holds_its_turning=True)
    # The twist is the stretch of the spring that resists turning. It is kept as a length, like the other stretches.
    twist = grip.gyration * x[3:]
    torque_needed = grip.stiffness * grip.gyration * np.linalg.norm(twist)
    is_held = torque_needed < ground.resistance * (weight * ground.normal.z)
    if not is_held:
        x, depths, grips = _balance(system, state, law, grip, feet, jacobian, holds_its_turning=False)

    sideways_shifts = (jacobian[:, :2] @ x) * grips[:, None]
    stretches = list(zip(feet.keys, map(tuple, sideways_shifts.tolist()), strict=True))
    if is_held:
        first_body, _ = feet.keys[0]
        stretches.append(((first_body, RESISTANCE), tuple(twist.tolist())))
    state = _sink_to_depths(system, state, jacobian[:, 2], feet.gaps, depths)
    return with_footing(system, state, placements(system, state), tuple(stretches))


def with_footing(
    system: System,
    state: State,
    bodies: Sequence[Placement],
    stretches: tuple[tuple[tuple[int, int], tuple[float, ...]], ...],
) -> State:
    """Return the state with these stretches, and with the energy that they and the depths of their probes hold."""
    law = ground_of(system).law
    assert law and isinstance(law.grip, Sticking)
    probes = probes_of(system)
    twice_the_energy = 0.0
    for (place, index), stretch in stretches:
        stored = law.grip.stiffness * sum(part * part for part in stretch)
        if index != RESISTANCE:
            probe = probes[place].each[index]
            depth = max(probe.depth(bodies[place].height, bodies[place].axes.z), 0.0)
            stored = (stored + law.stiffness * depth * depth) * probe.weight
        twice_the_energy += stored
    return state._replace(footing=Footing(stretches, twice_the_energy / 2))


def _feet(system: System, state: State, greatest_gap: float) -> _Feet:
    """Return the probes that are no more than this gap above the lowest, or more if some are softened."""
    rows = []
    for place, (body, probes) in enumerate(zip(placements(system, state), probes_of(system), strict=True)):
        for index, probe in enumerate(probes.each):
            arm = body.axes @ probe.lowest(body.axes.z) - Z * probe.rounding
            rows.append(((place, index), body.offset + arm, body.height + arm.z, probe.weight))
    softest = min(weight for *_, weight in rows)
    least = min(gap for _, _, gap, _ in rows)
    highest = least + greatest_gap / softest  # A softer probe sinks deeper, and so brings higher ones down too.
    near = [(key, arm, gap, weight) for key, arm, gap, weight in rows if gap < highest]
    keys, arms, gaps, weights = zip(*near, strict=True)
    return _Feet(list(keys), np.array(arms), np.array(gaps), np.array(weights))


def _balance(
    system: System,
    state: State,
    law: ContactLaw,
    grip: Sticking,
    feet: _Feet,
    jacobian: Floats,
    holds_its_turning: bool,
) -> tuple[Floats, Floats, Floats]:
    """Return x, each foot's depth, and the factor on its stretch that shares the friction out like the weight.

    This solves the equation at the top of the file. Its `inertia` is M, its `weight` is f, and its `stiffness` is the
    matrix on the left, all in the ground's axes. Each round lifts a foot that would have to be pulled down.
    """
    mass = total_mass(system)
    axes = np.array(ground_of(system).axes) @ _rotation_matrix(state)
    inertia = np.zeros((6, 6))
    inertia[:3, :3] = mass * np.eye(3)
    inertia[3:, 3:] = axes @ np.array(composite(system, state).inertia) @ axes.T
    weight = np.r_[np.array(ground_of(system).axes) @ (0.0, 0.0, -mass * system.gravity), np.zeros(3)]
    # On a slope that is too steep to hold it, the friction cannot carry all of the weight's pull.
    weight[0] = min(weight[0], -law.friction * weight[2])
    # The rolling resistance is a spring against turning, if it holds.
    held = np.diag([0, 0, 0, 1, 1, 1]) * grip.stiffness * grip.gyration**2 * holds_its_turning
    normals = jacobian[:, 2]
    touching = np.ones(len(normals), bool)
    grips = np.ones(len(normals))
    for _ in range(_MOST_ROUNDS):
        pushes = law.stiffness * feet.weights * touching
        stiffness = (normals.T * pushes) @ normals + held + _REGULARISATION * law.stiffness / mass * inertia
        sideways = jacobian[:, :2]  # The friction's springs add their own JᵀKJ.
        stiffness += np.einsum("k,kij,kil->jl", grip.stiffness * feet.weights * grips, sideways, sideways)
        x = np.linalg.solve(stiffness, weight - (normals.T * pushes) @ feet.gaps)
        depths = -(normals @ x + feet.gaps)
        if touching.sum() > 1 and depths[touching].min() < 0:  # The ground cannot pull, so that foot lifts.
            touching[np.where(touching, depths, np.inf).argmin()] = False
        depths *= touching
        # Each grip moves halfway toward its foot's share of the load, so that the rounds converge.
        grips = touching * (grips + np.maximum(depths, 0.0) / depths.max()) / 2
    return x, depths, grips


def _rotation_matrix(state: State) -> Floats:
    return np.array(Rotation.of(state.q).matrix)


def _sink_to_depths(system: System, state: State, normals: Floats, gaps: Floats, depths: Floats) -> State:
    """Return the state moved by the least height and tilt that sink each foot to its depth, and no other foot."""
    tilt_scale = 1 / (_TILT_COST * radius_of_gyration(system))
    scales = np.array([1.0, tilt_scale, tilt_scale])
    rises = normals[:, 2:5] * scales  # This is how far each foot rises for a unit of height, and of each tilt.
    counted = depths > 0
    for _ in range(_MOST_ROUNDS):
        move = np.linalg.lstsq(rises[counted], -(gaps + depths)[counted], rcond=1e-7)[0]
        # A foot that carries no weight must not end up under the ground. If it would, it is held at the surface.
        buried = ~counted & (gaps + rises @ move < -1e-6 * depths.max())
        if not buried.any():
            break
        counted |= buried
    height, *tilt = scales * move
    ground = ground_of(system)
    q = multiply(turn(ground.axes.T @ (float(tilt[0]), float(tilt[1]), 0.0)), state.q)
    assert state.position
    return state._replace(q=q, position=add(state.position, ground.normal, float(height)))
