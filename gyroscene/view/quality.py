"""Defines how much work goes into the 3D picture."""

from typing import NamedTuple

RESOLUTIONS = {"Full": 1.0, "High": 0.8, "Medium": 0.62, "Low": 0.48}


class Quality(NamedTuple):
    """A quality is `best` or `fast`, at one of the resolutions. `fast` has no multisampling, self-shadow or glow."""

    best: bool
    level: int = 0  # An index into `RESOLUTIONS`.

    @property
    def name(self) -> str:
        return "best" if self.best else "fast"

    @property
    def label(self) -> str:
        return f"{self.name}, {list(RESOLUTIONS)[self.level].lower()} resolution"

    @property
    def resolution(self) -> float:
        """Return the 3D picture's width as a fraction of its width in the window."""
        return list(RESOLUTIONS.values())[self.level]

    def pixels(self, width: float, height: float) -> tuple[int, int]:
        return max(1, round(width * self.resolution)), max(1, round(height * self.resolution))
