"""The closed forms of rolling and sliding."""

from math import cos, isclose, sin, sqrt

from ...explain.theory import Check, Fact, Observed, Theory
from ...physics.dynamics import Dynamics
from ...physics.rotation import AXES, ZERO, Vec, add, cross, dot, length, product, scale, to_body, unit
from ...physics.state import State
from .grounded import Grounded
from .soft import Soft

_ACROSS = AXES[1]  # the slope


def theory(dynamics: Dynamics, start: State) -> Theory | None:
    if not isinstance(dynamics, Grounded):
        return None
    found = None
    if not (dynamics.parts or dynamics.resistance) and dynamics.contacts[0].spread:
        found = _downhill(dynamics, start) if dynamics.slope else _level(dynamics, start)
    return found or Theory("On the ground there is no closed form for this. Friction can only take energy away.")


def _moment_about(ground: Grounded, axis: Vec) -> float | None:
    """If it is a principal axis, and the moments across it are equal."""
    moment = dot(axis, product(ground.inertia, axis))
    across = (sum(ground.inertia) - moment) / 2
    expected = sorted((moment, across, across))
    alike = all(isclose(one, other, rel_tol=1e-6) for one, other in zip(expected, sorted(ground.inertia), strict=True))
    return moment if alike else None


def _is_centred(ground: Grounded) -> bool:
    contact = ground.contacts[0]
    return len(ground.contacts) == 1 and length(contact.center) < 1e-6 * contact.reach


def _acceleration(lane: Observed) -> float | None:
    assert isinstance(lane.dynamics, Grounded)
    gained = add(lane.state.velocity or ZERO, lane.start.velocity or ZERO, -1)
    return dot(gained, cross(_ACROSS, lane.dynamics.normal)) / lane.age if lane.age else None


def _downhill(ground: Grounded, start: State) -> Theory | None:
    """a = g sin α / (1 + I/mR²)"""
    axle = to_body(start.q, _ACROSS)
    contact = ground.contacts[0]
    moment = _moment_about(ground, axle)
    radius = length(ground.lowest(start.q))
    is_round = sum(isclose(size, radius, rel_tol=1e-6) for size in contact.radii) >= 2
    if not (moment and is_round and _is_centred(ground)) or length(cross(start.omega, axle)) > 1e-6:
        return None
    share = moment / (ground.mass * radius**2)
    acceleration = ground.gravity * sin(ground.slope) / (1 + share)
    summary = f"With I = {share:.3g} mR² it rolls down at g sin α / (1 + I/mR²)."
    if isinstance(ground, Soft) and ground.friction * ground.gravity * cos(ground.slope) < share * acceleration:
        acceleration = ground.gravity * (sin(ground.slope) - ground.friction * cos(ground.slope))
        summary = "There is too little friction for it to roll, so it slides down at g (sin α − μ cos α)."
    return Theory(summary, checks=(Check("Acceleration", acceleration, _acceleration, "acceleration", "m/s^2"),))


def _level(ground: Grounded, start: State) -> Theory | None:
    contact = ground.contacts[0]
    if contact.is_a_ball and _is_centred(ground):
        return _ball(ground, start) if isinstance(ground, Soft) and ground.friction else None
    if contact.is_a_ball and any(contact.center) and _moment_about(ground, unit(contact.center)):
        jellett = Check("−L·r (Jellett)", _jellett_of(ground, start), _jellett, "jellett", "kg m^3/s")
        return Theory("While it is on its ball, −L·r is constant under any friction.", checks=(jellett,))
    return _disc(ground, start) if ground.rolls else None


def _speed(lane: Observed) -> float:
    x, y, _ = lane.state.velocity or ZERO
    return length((x, y, 0.0))


def _ball(ground: Grounded, start: State) -> Theory | None:
    """Friction keeps L about the point of contact, so where it ends is the same whatever the friction."""
    if not isclose(min(ground.inertia), max(ground.inertia), rel_tol=1e-6):
        return None
    radius = ground.contacts[0].radii[0]
    share = ground.inertia[0] / (ground.mass * radius**2)
    x, y, _ = scale(
        add(start.velocity or ZERO, cross(start.world_omega, ground.normal), share * radius), 1 / (1 + share)
    )
    check = Check("Rolls at", length((x, y, 0.0)), _speed, "rolling_speed", "m/s")
    return Theory("It slides until it rolls, at a speed that does not depend on the friction.", checks=(check,))


def _jellett_of(ground: Grounded, state: State) -> float:
    point = ground.contacts[0].lowest(to_body(state.q, ground.normal))
    return -dot(ground.body_momentum(state), point)


def _jellett(lane: Observed) -> float:
    assert isinstance(lane.dynamics, Grounded)
    return _jellett_of(lane.dynamics, lane.state)


def _disc(ground: Grounded, start: State) -> Theory | None:
    """Upright, it is stable if v² > gR · A mR² / (C (C + mR²)).

    Nearly flat, at a tilt β, its contact goes round at Ω² = mgR / (A sin β).
    """
    contact = ground.contacts[0]
    radius = max(contact.radii)
    if not contact.axes or sorted(contact.radii) != [0, radius, radius]:
        return None
    axis = contact.axes[contact.radii.index(0)]
    if not (axial := _moment_about(ground, axis)):
        return None
    across = (sum(ground.inertia) - axial) / 2
    rim = ground.mass * radius**2
    sine = length(cross(axis, to_body(start.q, ground.normal)))
    if 0 < sine < 0.5:
        rate = sqrt(ground.mass * ground.gravity * radius / (across * sine))
        fact = Fact("contact_rate", "its contact goes round at (rad/s)", rate)
        return Theory("The flatter a thin disc lies, the faster its contact goes round.", (fact,))
    least = sqrt(ground.gravity * radius * across * rim / (axial * (axial + rim)))
    fact = Fact("least_rolling_speed", "stays up above (m/s)", least)
    return Theory("A rolling disc stays up only if it is fast enough.", (fact,), (Check("Stays up above", least),))
