"""The solver tests for the ground with probes. A probe is one contact, or one of several that stand for a rim."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .contact import Sticking
from .contact_shapes import Contact, lowest_points
from .ground import ground_of
from .hints import radius_of_gyration
from .rotation import Vec, dot
from .system import System, per_system
from .tracing import bind
from .track import Floats

_RIM_THICKNESS = 0.004  # This is a fraction of the radius of gyration.
_THICKEST_LENS = 0.05  # This is a fraction of the rim's own radius.
_LENS_SHRINKAGE = 1.25  # This is in thicknesses. It is over 1, so that a flat lens is clear of the ground.
_FEET_RADIUS = 0.98  # The feet stand at this fraction of a rim's radius, so that they never bump as the rim rolls.
_CROWDED = 24  # Above this many contacts, each is softened by how close it is to its neighbour.
_LEAST_WEIGHT = 0.1


class Probe(NamedTuple):
    center: Vec
    # This maps "up" to the lowest point, or is None if that point is always the centre.
    find_lowest: Callable[[Vec], Vec] | None
    rounding: float
    rounding_and_weight: tuple[float, float]  # The weight multiplies the stiffness of the probe and of its friction.

    @property
    def weight(self) -> float:
        return self.rounding_and_weight[1]

    def lowest(self, up: Vec) -> Vec:
        """Return the probe's lowest point, before rounding is added."""
        return self.find_lowest(up) if self.find_lowest else self.center

    def depth(self, height: float, up: Vec) -> float:
        """Return how far the probe is under the ground, when its body's centre of mass is at this height."""
        return self.rounding - height - dot(self.lowest(up), up)


class Probes(NamedTuple):
    """These are the probes of one body."""

    each: list[Probe]
    spheres: Floats  # Each probe's bounding sphere, as a row of a centre and a radius.
    reach: float


@per_system
def probes_of(system: System) -> list[Probes]:
    ground = ground_of(system)
    sticks = ground.law is not None and isinstance(ground.law.grip, Sticking)
    size = float(f"{radius_of_gyration(system):.2g}")  # Rounding keeps a slider from defeating the cache.
    return [_probes(contacts, sticks, size) for contacts in ground.contacts]


@lru_cache(maxsize=64)
def _probes(contacts: tuple[Contact, ...], sticks: bool, size: float) -> Probes:
    """Return one body's probes. `size` is the radius of gyration, and `sticks` says whether the friction sticks."""
    stand_ins = list(contacts)
    if sticks:
        stand_ins = [stand_in for contact in contacts for stand_in in _stand_ins(contact, contacts, size)]
    reach = max(contact.reach for contact in stand_ins) or size
    spheres = np.array([(*contact.center, contact.radius) for contact in stand_ins])
    is_crowded = sticks and len(stand_ins) > _CROWDED
    weights = _weights(spheres[:, :3], reach) if is_crowded else np.ones(len(stand_ins))
    probes = [_probe(contact, weight) for contact, weight in zip(stand_ins, weights.tolist(), strict=True)]
    return Probes(probes, spheres, reach)


def _probe(contact: Contact, weight: float) -> Probe:
    if contact.is_a_ball or not contact.spread:
        return Probe(contact.center.plain, None, contact.radius, (contact.radius, weight))
    lowest = bind(Contact.lowest, contact._replace(rounding=0))
    return Probe(contact.center.plain, lowest, contact.rounding, (contact.rounding, weight))


def _stand_ins(contact: Contact, all_of_the_body: tuple[Contact, ...], size: float) -> list[Contact]:
    """Return what stands for a contact whose lowest point would jump as it lies flat.

    A line becomes its two ends. A rim is thickened into a lens of the same radius, which is then lifted clear of the
    rim's own plane. If the body can stand on that rim, four feet carry it there.
    """
    ends = [
        contact.center + axis * (sign * radius)
        for axis, radius in zip(contact.axes.T, contact.radii, strict=True)
        for sign in ((1, -1) if radius else ())
    ]
    axis = contact.rim_axis
    if not axis:
        is_a_line = len(ends) == 2
        return [Contact(end, rounding=contact.rounding) for end in ends] if is_a_line else [contact]

    # The lens is made too large, and then shrunk all round by a negative rounding, which restores its radius.
    thickness = min(_RIM_THICKNESS * size, _THICKEST_LENS * max(contact.radii))
    shrinkage = _LENS_SHRINKAGE * thickness
    x, y, z = (radius + shrinkage if radius else thickness for radius in contact.radii)
    lens = Contact.ellipsoid(contact.center, (x, y, z), contact.axes, contact.rounding - shrinkage)

    # The body can stand on the rim if, one way up or the other, nothing else reaches lower.
    ups = np.array([axis, -axis])
    lowest = np.einsum("ij,ij->i", lowest_points(all_of_the_body, ups), ups)
    rim_heights = ups @ contact.center - contact.rounding - lowest
    if rim_heights.min() > thickness:
        return [lens]
    feet = (contact.center + (end - contact.center) * _FEET_RADIUS for end in ends)
    return [lens, *(Contact(foot, rounding=contact.rounding) for foot in feet)]


def _weights(centers: Floats, reach: float) -> Floats:
    """Return weights under which a ring of many contacts is about as stiff as one of six."""
    distances = np.linalg.norm(centers[:, None] - centers, axis=2) + np.diag(np.full(len(centers), np.inf))
    return np.asarray(np.clip(distances.min(axis=1) / reach, _LEAST_WEIGHT, 1.0))
