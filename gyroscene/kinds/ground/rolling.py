"""This module chooses what a body rolls on, when its friction is "rolling"."""

from math import dist

from ...physics.contact import Ground
from ...physics.contact_shapes import Contact
from ...physics.forces import Weight
from ...physics.rolling import Rolling
from ...physics.rotation import cross, dot, length, to_world
from ...physics.state import State
from ...physics.vectors import Vec3
from ..building import BuildContext, Refuse
from .contacts import Contacts, given_contacts, trunk_contacts

_TOLERANCE = 1e-6  # This is a fraction of the radius, or an angle in radians.


def build_rolling(slope: float, resistance: float, context: BuildContext) -> BuildContext:
    """Add a ground on which the trunk rolls without slipping."""
    if context.start.velocity:
        problem = "a rolling body's velocity follows from its spin. Remove this key, or give ground.friction a number."
        raise context.error("start.velocity", problem)
    given = given_contacts(context)
    if any(place != 0 for place in given):
        problem = "only the body itself can roll, and a [[contact]] is on a limb. Give the friction a number."
        raise context.error("ground.friction", problem)
    contacts = given.get(0) or trunk_contacts(context, exact=True)
    roller = _roller(contacts) if len(contacts) > 1 else None
    if len(contacts) > 1 and not roller:
        problem = f"rolling needs one round contact or two equal rims, and this body has {len(contacts)} contacts."
        raise context.error("ground.friction", f"{problem} Give it one [[contact]], or give the friction a number.")
    contact = roller or contacts[0]
    ground = Ground(law=None, bodies=(0,), contacts=((contact,),), slope=slope, resistance=resistance)
    support = Rolling(contact, ground.normal, roller and roller.rim_axis)
    return context.with_system(ground=ground, support=support, forces=(*context.system.forces, Weight()))


def can_roll(contacts: Contacts) -> bool:
    return len(contacts) == 1 or _roller(contacts) is not None


def _roller(contacts: Contacts) -> Contact | None:
    """Return the circle between the two widest rims of a cylinder or a spool, or None if the body has no such pair."""
    # A rim has one radius of zero. It is a circle, and not an ellipse, if its other two are equal.
    rims = [contact for contact in contacts if contact.rim_axis and sorted(contact.radii)[1] == max(contact.radii)]
    if not rims:
        return None
    widest = max(rims, key=lambda contact: contact.radius)
    axis = widest.rim_axis
    assert axis
    radius = widest.radius

    def off_the_axis(contact: Contact) -> float:
        return length(cross(contact.center - widest.center, axis))

    # The tyres are the rims that share the widest one's axis and radius. Nothing may stick out beyond them, and the
    # centre of mass, which is the origin, must lie between two of them.
    tyres = [rim for rim in rims if abs(rim.radius - radius) + off_the_axis(rim) < _TOLERANCE * radius]
    along = [dot(tyre.center, axis) for tyre in tyres]
    is_inside = all(off_the_axis(contact) + contact.radius < radius * (1 + _TOLERANCE) for contact in contacts)
    if not (is_inside and min(along) < 0 < max(along)):
        return None
    # The result is the widest rim, slid along its axis until it is level with the centre of mass.
    x, y, z = (radius if size else 0.0 for size in widest.radii)
    return Contact.ellipsoid(widest.center - axis * dot(widest.center, axis), (x, y, z), widest.axes)


def check_roller(axle: Vec3, normal: Vec3, start: State, refuse: Refuse) -> State:
    """Return the start of a cylinder or a spool, which must lie on its side and spin only about its axis."""
    axis = to_world(start.q, axle)
    if abs(dot(axis, normal)) > 1e-4:
        raise refuse(
            "orientation", "to roll, the body must lie on its side. Remove this key, or give the friction a number."
        )
    along = (axle * dot(axle, start.omega)).plain
    if dist(along, start.omega) > _TOLERANCE * length(start.omega):
        raise refuse(
            "omega", "a rolling cylinder can spin only about its axis. Change this, or give the friction a number."
        )
    return start._replace(omega=along)
