"""This module has the closed forms of rolling and sliding."""

from math import cos, isclose, sin, sqrt

from ...explain.theory import Check, Fact, Observed, Theory
from ...physics.contact_shapes import Contact
from ...physics.ground import ground_of, lowest_point
from ...physics.measurements import body_momentum
from ...physics.rolling import Rolling
from ...physics.rotation import AXES, ZERO, Vec, add, cross, dot, length, product, scale, to_body, unit
from ...physics.state import State
from ...physics.system import System

_ACROSS = AXES[1]  # The level direction across the slope.


def theory(system: System, start: State) -> Theory | None:
    if not system.ground:
        return None
    found = None
    if not (system.parts or system.torques or system.ground.resistance) and _contact(system).spread:
        predict = _theory_on_a_slope if system.ground.slope else _theory_on_level_ground
        found = predict(system, start)
    return found or Theory("On the ground there is no closed form for this. Friction can only take energy away.")


def _contact(system: System) -> Contact:
    return ground_of(system).contacts[0][0]


def _moment_about(system: System, axis: Vec) -> float | None:
    """Return the moment about an axis of symmetry, or None if the body is not symmetric about this axis."""
    moment = dot(axis, product(system.trunk.moments, axis))
    across = (sum(system.trunk.moments) - moment) / 2
    expected = sorted((moment, across, across))
    alike = all(
        isclose(one, other, rel_tol=1e-6) for one, other in zip(expected, sorted(system.trunk.moments), strict=True)
    )
    return moment if alike else None


def _is_centred(system: System) -> bool:
    contact = _contact(system)
    return len(ground_of(system).contacts[0]) == 1 and length(contact.center) < 1e-6 * contact.reach


def _acceleration(lane: Observed) -> float | None:
    gained = add(lane.state.velocity or ZERO, lane.start.velocity or ZERO, -1)
    return dot(gained, cross(_ACROSS, ground_of(lane.system).normal)) / lane.age if lane.age else None


def _theory_on_a_slope(system: System, start: State) -> Theory | None:
    """Predict the acceleration down a slope, which is a = g sin α / (1 + I/mR²) if the body rolls."""
    axle = to_body(start.q, _ACROSS)
    contact = _contact(system)
    moment = _moment_about(system, axle)
    _, arm_to_the_ground = lowest_point(system, start)
    radius = length(arm_to_the_ground)
    # The formula needs a circular section, which has two equal radii, and no spin except about the axle.
    is_round = sum(isclose(size, radius, rel_tol=1e-6) for size in contact.radii) >= 2
    if not (moment and is_round and _is_centred(system)) or length(cross(start.omega, axle)) > 1e-6:
        return None
    ground = ground_of(system)
    inertia_ratio = moment / (system.trunk.mass * radius**2)
    acceleration = system.gravity * sin(ground.slope) / (1 + inertia_ratio)
    summary = f"With I = {inertia_ratio:.3g} mR² it rolls down at g sin α / (1 + I/mR²)."
    friction_needed = inertia_ratio * acceleration  # This is per unit of mass.
    if ground.law and ground.law.friction * system.gravity * cos(ground.slope) < friction_needed:
        acceleration = system.gravity * (sin(ground.slope) - ground.law.friction * cos(ground.slope))
        summary = "There is too little friction for it to roll, so it slides down at g (sin α − μ cos α)."
    return Theory(summary, checks=(Check("Acceleration", acceleration, _acceleration, "acceleration", "m/s^2"),))


def _theory_on_level_ground(system: System, start: State) -> Theory | None:
    contact = _contact(system)
    if contact.is_a_ball and _is_centred(system):
        law = ground_of(system).law
        return _theory_of_a_ball(system, start) if law and law.friction else None
    if contact.is_a_ball and any(contact.center) and _moment_about(system, unit(contact.center)):
        jellett = Check("−L·r (Jellett)", _jellett_of(system, start), _jellett, "jellett", "kg m^3/s")
        return Theory("While it is on its ball, −L·r is constant under any friction.", checks=(jellett,))
    return _theory_of_a_disc(system, start) if isinstance(system.support, Rolling) else None


def _speed(lane: Observed) -> float:
    x, y, _ = lane.state.velocity or ZERO
    return length((x, y, 0.0))


def _theory_of_a_ball(system: System, start: State) -> Theory | None:
    """Predict a sliding ball's final speed. Friction conserves L about the contact, so its strength does not matter."""
    if not isclose(min(system.trunk.moments), max(system.trunk.moments), rel_tol=1e-6):
        return None
    radius = _contact(system).radii[0]
    inertia_ratio = system.trunk.moments[0] / (system.trunk.mass * radius**2)
    # The final velocity is (v + k R ω × n) / (1 + k), where k = I/mR².
    spin_across = cross(start.world_omega, ground_of(system).normal)
    x, y, _ = scale(add(start.velocity or ZERO, spin_across, inertia_ratio * radius), 1 / (1 + inertia_ratio))
    check = Check("Rolls at", length((x, y, 0.0)), _speed, "rolling_speed", "m/s")
    return Theory("It slides until it rolls, at a speed that does not depend on the friction.", checks=(check,))


def _jellett_of(system: System, state: State) -> float:
    """Return Jellett's constant −L·r, where r runs from the centre of mass to the contact."""
    point = _contact(system).lowest(to_body(state.q, ground_of(system).normal))
    return -dot(body_momentum(system, state), point)


def _jellett(lane: Observed) -> float:
    return _jellett_of(lane.system, lane.state)


def _theory_of_a_disc(system: System, start: State) -> Theory | None:
    """Predict the motion of a rolling disc.

    Upright, it is stable if v² > gR · A mR² / (C (C + mR²)).
    Nearly flat, at a tilt β, its contact goes round at Ω² = mgR / (A sin β).
    """
    contact = _contact(system)
    radius = max(contact.radii)
    if sorted(contact.radii) != [0, radius, radius]:
        return None
    axis = contact.axes.T[contact.radii.index(0)]
    if not (axial := _moment_about(system, axis)):
        return None
    across = (sum(system.trunk.moments) - axial) / 2
    rim_moment = system.trunk.mass * radius**2
    sine = length(cross(axis, to_body(start.q, ground_of(system).normal)))
    if not sine:  # It lies exactly flat, and so does not roll at all.
        return None
    if sine < 0.5:
        rate = sqrt(system.trunk.mass * system.gravity * radius / (across * sine))
        fact = Fact("contact_rate", "its contact goes round at (rad/s)", rate)
        return Theory("The flatter a thin disc lies, the faster its contact goes round.", (fact,))
    least_speed = sqrt(system.gravity * radius * across * rim_moment / (axial * (axial + rim_moment)))
    fact = Fact("least_rolling_speed", "stays up above (m/s)", least_speed)
    return Theory(
        "A rolling disc stays up only if it is fast enough.",
        (fact,),
        (Check("Stays up above", least_speed, unit="m/s"),),
    )
