"""From a lane's tables to what acts on its body."""

from ..formats.table import Table
from ..physics.axle import OnAxle
from ..physics.damper import Damper
from ..physics.dynamics import Dynamics, FreeBody, Pivoted
from ..physics.orbit import Orbit
from ..physics.rotation import to_body, turn_onto, unit
from ..physics.rotor import Rotor
from ..physics.state import SPIN_LIMIT
from ..physics.torques import Torque
from ..physics.wheels import Wheel, Wheels
from ..shapes.shape import as_axes
from .body import Body
from .tables import Tables

_CLASHES = {
    ("orbit", "pivot"): "a body in orbit falls freely, so no pivot can hold it",
    ("orbit", "axle"): "a body in orbit falls freely, so no axle can hold it",
    ("axle", "pivot"): "an axle already holds the body, through its centre of mass",
    ("damper", "axle"): "an axle allows no wobble for a damper to drain",
    ("wheel", "axle"): "an axle carries one rigid body, with nothing that turns inside it",
}


def build_dynamics(body: Body, tables: Tables, holders: dict[str, Table]) -> Dynamics:
    """`holders` says which table of the file holds each of the lane's, for the messages."""
    for (one, other), reason in _CLASHES.items():
        if getattr(tables, one) and getattr(tables, other):
            raise holders[one].error(one, f"{reason}. Remove {one} or {other}.")
    axes = turn_onto(*body.principal_axes)
    common, rotors = (body.inertia, _terms(body, tables, holders["pulse"]), axes), list[Rotor]()
    if tables.axle:
        return OnAxle(*common, unit(to_body(axes, tables.axle.axis)))
    if tables.damper:
        rotors.append(Damper(tables.damper.inertia, tables.damper.friction))
    if tables.wheel:
        wheels = (Wheel(unit(to_body(axes, wheel.axis)), wheel.momentum, wheel.spin_up) for wheel in tables.wheel)
        rotors.append(Wheels(tuple(wheels), body.inertia))
        if rotors[-1].most > SPIN_LIMIT * min(body.inertia):
            problem = f"so much momentum would turn this body at over {SPIN_LIMIT:,g} rad/s, the limit. Lower it."
            raise holders["wheel"].error("wheel", problem)
    if tables.pivot and body.center_of_mass:
        return Pivoted(*common, body.center_of_mass, body.mass * tables.pivot.gravity, rotors=tuple(rotors))
    return FreeBody(*common, rotors=tuple(rotors))


def _terms(body: Body, tables: Tables, holder: Table) -> tuple[Torque, ...]:
    terms: list[Torque] = [*(tables.torque or ())]
    for number, pulse in enumerate(tables.pulse or (), 1):
        if pulse.end <= pulse.start:
            raise holder.error(f"pulse {number}, until", f"it must be later than from, {pulse.start:g} s.")
        if not (pulse.body or pulse.world):
            problem = "this is missing. Add a torque, such as body = [1, 0, 0] or world = [0, 0, 1]."
            raise holder.error(f"pulse {number}, body", problem)
        terms.append(pulse.term)
    if orbit := tables.orbit:
        terms.append(
            Orbit(orbit.period, orbit.eccentricity, as_axes(body.tensor), max(body.inertia) - min(body.inertia))
        )
    return tuple(terms)
