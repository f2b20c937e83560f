"""The keys of [[contact]], and what each body touches the ground with."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...formats import keys
from ...formats.keys import key
from ...physics.contact_shapes import Contact
from ...physics.rotation import ZERO, Vec
from ...physics.system import Body
from ...shapes.figure import Figure, box_sides
from ...shapes.mass import Floats
from ..building import BuildContext, tidy, tidy_matrix
from .hull import box_corners, hull_corners

MOST_CONTACTS = 256
_MOST_ON_A_LIMB = 64
_MOST_VERTICES = 60_000  # that are searched for a hull


@dataclass(frozen=True)
class ContactTable:
    center: Vec = key(keys.vector(-1e9, 1e9), ZERO, restarts=True)
    radii: Vec = key(keys.vector(0, 1e9), ZERO, restarts=True)
    on: str = key(keys.TEXT, "", restarts=True)


def given_contacts(context: BuildContext) -> dict[int, list[Contact]]:
    """Return the contacts of the [[contact]] tables, by the place of the body that each is on."""
    found: dict[int, list[Contact]] = {}
    axes = tidy_matrix(context.to_principal_axes("contact"))
    for number, row in enumerate(context.tables["contact"] or (), 1):
        index = context.body_named(row.on, f"contact {number}, on")
        center = context.point("contact", row.center) - context.system.bodies[index].center
        found.setdefault(index, []).append(Contact.ellipsoid(center, row.radii, axes))
    return found


def contacts_of(context: BuildContext) -> dict[int, list[Contact]]:
    """Return every body's contacts. A body that is given none touches with the corners of its hull."""
    bodies = context.system.bodies
    found = given_contacts(context)
    if 0 not in found:
        trunk = context.body
        corners = _hull(trunk.figure, MOST_CONTACTS) @ np.array(trunk.principal_axes).T if trunk.shape else None
        found[0] = _points(bodies[0], corners)
    for limb in context.limbs:
        if limb.place not in found:
            found[limb.place] = _points(bodies[limb.place], _hull(limb.figure, _MOST_ON_A_LIMB) if limb.shape else None)
    return dict(sorted(found.items()))


def _points(body: Body, corners: Floats | None) -> list[Contact]:
    """Return contacts at these corners, which are in the body's principal axes, or else at those of its box."""
    if corners is None:
        corners = box_corners(box_sides(body.moments / body.mass))
    return [Contact(tidy(corner)) for corner in corners @ np.array(body.axes).T]


@lru_cache(maxsize=64)
def _hull(figure: Figure, most: int) -> Floats:
    surface = figure.surface if len(figure.surface.vertices) <= _MOST_VERTICES else figure.proxy
    return hull_corners(surface.vertices * figure.radius, most)
