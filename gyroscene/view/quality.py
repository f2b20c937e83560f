"""How much work goes into the 3D picture."""

from typing import NamedTuple

RESOLUTIONS = {"Full": 1.0, "High": 0.8, "Medium": 0.62, "Low": 0.48}


class Quality(NamedTuple):
    best: bool  # or else fast, with no multisampling, self-shadow or glow
    level: int = 0  # which of the resolutions

    @property
    def name(self) -> str:
        return "best" if self.best else "fast"

    @property
    def label(self) -> str:
        return f"{self.name}, {list(RESOLUTIONS)[self.level].lower()} resolution"

    def pixels(self, width: float, height: float) -> tuple[int, int]:
        share = list(RESOLUTIONS.values())[self.level]
        return max(1, round(width * share)), max(1, round(height * share))
