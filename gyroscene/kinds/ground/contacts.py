"""This module has the keys of [[contact]], and finds what each body touches the ground with."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...formats import keys
from ...formats.keys import key
from ...physics.contact_shapes import Contact
from ...physics.rotation import ZERO, Vec
from ...physics.vectors import IDENTITY_MATRIX, Mat3, Vec3
from ...shapes.figure import Figure, box_sides
from ...shapes.hull import hull_corners
from ...shapes.mass import Floats
from ...shapes.rounds import Round, ball, box_corners
from ...shapes.shape import Shape, as_vec
from ...shapes.touching import MOST_VERTICES, contact_pieces
from ..building import BuildContext, snap_to_integers, tidy_matrix

MOST_CONTACTS = 256
_MOST_ON_A_LIMB = 64
_TOLERANCE = 1e-9  # This is a fraction of a contact's size.

Contacts = tuple[Contact, ...]


@dataclass(frozen=True)
class ContactTable:
    center: Vec = key(keys.vector(-1e9, 1e9), ZERO, restarts=True)
    radii: Vec = key(keys.vector(0, 1e9), ZERO, restarts=True)
    on: str = key(keys.TEXT, "", restarts=True)


def given_contacts(context: BuildContext) -> dict[int, Contacts]:
    """Return the contacts of the [[contact]] tables, by the index of the body that each is on."""
    found: dict[int, Contacts] = {}
    axes = tidy_matrix(context.to_principal_axes("contact"))
    for number, row in enumerate(context.tables["contact"] or (), 1):
        index = context.body_named(row.on, f"contact {number}, on")
        center = context.point("contact", row.center) - context.system.bodies[index].center
        found[index] = (*found.get(index, ()), Contact.ellipsoid(center, row.radii, axes))
    return found


def contacts_of(context: BuildContext, exact: bool) -> dict[int, Contacts]:
    """Return every body's contacts, by the body's index.

    A body that has no [[contact]] touches with its true shape if `exact` is set, and otherwise with its hull's corners.
    """
    found = given_contacts(context)
    on_the_trunk = found.get(0, ())  # The trunk is body 0.
    # A part list's lone rim is the circle that it rolls on. Lying on its face, the body would sink to that circle,
    # so its true shape is used instead.
    is_a_lone_rim = len(on_the_trunk) == 1 and on_the_trunk[0].rim_axis and context.is_in_the_part_list("contact")
    if 0 not in found or (exact and is_a_lone_rim):
        found[0] = trunk_contacts(context, exact)
    for limb in context.limbs:
        body = context.system.bodies[limb.place]
        if limb.place in found or not body.mass:
            continue
        if limb.shape and exact:
            found[limb.place] = _shape_contacts(limb.shape, id(limb.shape), body.axes, _MOST_ON_A_LIMB)
        elif not any(body.moments):  # It is a point mass, which is drawn as a ball.
            found[limb.place] = (Contact.ellipsoid(Vec3(*ZERO), (limb.figure.radius,) * 3, body.axes),)
        elif limb.shape:
            found[limb.place] = _hull_contacts(limb.figure, body.axes, _MOST_ON_A_LIMB)
        else:  # It has no shape, and is drawn as the box that has its moments.
            found[limb.place] = _contacts(box_corners(box_sides(body.moments / body.mass)), body.axes)
    return dict(sorted(found.items()))


def trunk_contacts(context: BuildContext, exact: bool) -> Contacts:
    """Return the trunk's contacts: its true shape if `exact` is set, or else the corners of its hull.

    A body with no shape touches with the corners of the box that has its moments.
    """
    body = context.body
    principal = np.array(body.principal_axes)
    if not body.shape:
        return _contacts(box_corners(box_sides(context.system.trunk.moments / body.mass)), IDENTITY_MATRIX)
    if not exact:
        return _hull_contacts(body.figure, tidy_matrix(principal), MOST_CONTACTS)
    axes = tidy_matrix(principal @ body.file_to_body @ np.array(body.shape.axes).T)
    return _shape_contacts(body.shape, id(body.shape), axes, MOST_CONTACTS)


@lru_cache(maxsize=64)
def _shape_contacts(shape: Shape, _: int, axes: Mat3, most: int) -> Contacts:
    """Return a shape's exact contacts. Different shapes can compare equal, so the id is part of the cache key."""
    return _contacts(contact_pieces(shape, most), axes)


@lru_cache(maxsize=64)
def _hull_contacts(figure: Figure, axes: Mat3, most: int) -> Contacts:
    surface = figure.surface if len(figure.surface.vertices) <= MOST_VERTICES else figure.proxy
    return _contacts(map(ball, hull_corners(surface.vertices * figure.radius, most)), axes)


def _contacts(rounds: Iterable[Round], axes: Mat3) -> Contacts:
    """Return the contacts for these rounded pieces, which `axes` turns into the trunk's principal axes."""
    return tuple(_contact(piece.mapped(np.array(axes), np.zeros(3))) for piece in rounds)


def _contact(piece: Round) -> Contact:
    """Return a rounded piece as a contact, with the rounding error cleared from its radii and its centre.

    Other code tests the radii for exact zeros and exact equality, to recognise a rim or a ball.
    """
    if not piece.semi_axes.any():
        return Contact(snap_to_integers(piece.center), rounding=piece.rounding)
    axes, radii, _ = np.linalg.svd(piece.semi_axes)
    radii[radii < _TOLERANCE * radii[0]] = 0.0
    radii[radii > (1 - _TOLERANCE) * radii[0]] = radii[0]
    axes[:, 2] = np.cross(axes[:, 0], axes[:, 1])
    center: Floats = np.where(np.abs(piece.center) < _TOLERANCE * radii[0], 0.0, piece.center)
    return Contact.ellipsoid(snap_to_integers(center), as_vec(radii), tidy_matrix(axes), piece.rounding)
