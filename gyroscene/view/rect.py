"""Defines a rectangular part of the window."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle is measured in pixels, from the top left of the window."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, margin: float) -> "Rect":
        return Rect(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def fitted(self, aspect: float) -> "Rect":
        """Return the largest rectangle of this shape that fits in the middle, in whole pixels."""
        width = max(int(min(self.width, aspect * self.height)), 2)
        height = max(round(width / aspect), 2)
        left = round((self.left + self.right - width) / 2)
        top = round((self.top + self.bottom - height) / 2)
        return Rect(left, top, left + width, top + height)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.top < other.bottom and other.top < self.bottom and self.left < other.right and other.left < self.right
        )

    def fraction_of(self, whole: "Rect", across: float = 1, up: float = 1) -> tuple[float, float, float, float]:
        """Return left, right, bottom and top as fractions of `whole`, which is how Panda3D measures a region."""
        left, right = (across * (x - whole.left) / whole.width for x in (self.left, self.right))
        bottom, top = (up * (whole.bottom - y) / whole.height for y in (self.bottom, self.top))
        return left, right, bottom, top
