"""A sketch is what an overlay asks the stage to draw. Lengths are in body radii, and a role names a colour."""

from dataclasses import dataclass, field
from functools import cache
from math import dist
from typing import NamedTuple

import numpy as np

from ..physics.rotation import IDENTITY, ZERO, Quat, Vec
from ..shapes import primitives
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.surface import Surface, shaded

REACH = 1.7
"""Nothing is drawn farther than this from the centre, so nothing leaves its lane."""


class Arrow(NamedTuple):
    role: str
    tip: Vec
    thickness: float = 1.0
    base: Vec = ZERO
    opacity: float = 1.0


class Curve(NamedTuple):
    role: str
    points: Floats
    thickness: float = 1.0
    opacity: Floats | float = 1.0  # An opacity for each point, or a single opacity for all.
    q: Quat = IDENTITY


class Glass(NamedTuple):
    """Glass is a translucent surface, which is scaled along its own axes, then rotated, then moved."""

    role: str
    surface: Surface
    size: Vec
    opacity: float
    q: Quat = IDENTITY
    position: Vec = ZERO


class Copy(NamedTuple):
    """A copy is a figure that is drawn in its own materials, such as a strobe's image or a gimbal's ring."""

    figure: Figure
    q: Quat
    position: Vec
    size: float
    opacity: float
    role: str = "text"


Mark = Arrow | Curve | Glass | Copy


class Label(NamedTuple):
    role: str
    text: str
    point: Vec
    side: float = 1.0  # The text is left of the point for −1, right of it for +1, and on it for 0.


@dataclass
class Sketch:
    """A sketch collects the marks, labels and notes that one overlay draws in one frame."""

    marks: list[Mark] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    body_size: float = 1.0  # The body's scale. A construction shrinks the body to make room.
    holds_the_body: bool = False  # Whether the sketch draws what holds the body, in place of the lane's props.

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def arrow(self, arrow: Arrow, text: str, side: float = 1.0) -> None:
        """Add an arrow with its label, unless the arrow is too short to show a direction."""
        if dist(arrow.tip, arrow.base) > 0.015:
            self.marks.append(arrow)
            self.labels.append(Label(arrow.role, text, arrow.tip, side))

    def drop_what_is_off_the_stage(self) -> None:
        self.marks = [mark for mark in self.marks if not isinstance(mark, Arrow) or dist(mark.tip, ZERO) <= REACH]
        self.labels = [label for label in self.labels if dist(label.point, ZERO) <= REACH]

    def dot(self, role: str, point: Vec, radius: float = 0.05) -> None:
        self.add(Glass(role, ball(0.015), (radius, radius, radius), 1.0, position=point))


@cache
def ball(tolerance: float = 0.0) -> Surface:
    solid = primitives.ellipsoid(np.ones(3), tolerance)
    return shaded(solid.vertices, solid.faces)


@cache
def disc() -> Surface:
    solid = primitives.cylinder(1.0, 0.002, 0.0, most=72)
    return shaded(solid.vertices, solid.faces)


@cache
def cone() -> Surface:
    """Return a thin funnel, from the origin to a rim of radius 1 at z = 1."""
    return shaded(*primitives.revolved(np.array([(0, 0), (1, 1), (0.999, 1), (0, 0.001)]), segments=72))


def circle(radius: float, height: float = 0.0, points: int = 73) -> Floats:
    """Return the points of a closed circle round the z axis."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.full(points, height)])


def joined_lines(lines: list[Floats]) -> tuple[Floats, Floats]:
    """Join several lines into the points and opacities of one curve, which is invisible between the lines."""
    points = np.concatenate([np.concatenate([line[:1], line, line[-1:]]) for line in lines])
    return points, np.concatenate([np.r_[0, np.ones(len(line)), 0] for line in lines])
