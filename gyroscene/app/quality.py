"""Chooses the 3D quality and resolution from how long frames take."""

from statistics import median

from ..view.quality import RESOLUTIONS

_LATE = 1 / 29  # just under thirty frames a second
_SAMPLES = 12
_CALM_SECONDS = 4.0


class QualityGovernor:
    """The governor lowers the quality when frames run late, and raises the resolution when there is time to spare.

    A level that ran late is never tried again under the same load, so the picture cannot flicker.
    """

    def __init__(self, best: bool = False) -> None:
        self.level = 0
        self.best = best  # Once given up it never comes back.
        self._times: list[float] = []
        self._load: object = None
        self._sharpest = 0
        self._calm = 0.0

    def watch(self, seconds: float, load: object, hertz: float | None = None) -> None:
        """Record how long a frame took.

        `load` is anything that changes when the work in a frame does, and `hertz` is the display's rate.
        """
        if load != self._load:
            self._load = load
            self._sharpest = 0
            self._times = []
            self._calm = 0.0
        self._times.append(seconds)
        if len(self._times) < _SAMPLES and (len(self._times) < 3 or sum(self._times) < 1):
            return
        typical = median(self._times)
        spent = sum(self._times)
        self._times = []
        # A frame cannot be shorter than the display's own, so one that keeps up with it may be all waiting.
        keeps_up = typical < 1.15 / (hertz or 50)
        self._calm = self._calm + spent if keeps_up or typical < 0.6 * _LATE else 0.0
        is_late = typical > _LATE and not keeps_up
        if is_late and self.best and self.level:
            self.best = False
            self.level = 0
            self._sharpest = 0
        elif is_late:
            self.level = self._sharpest = min(self.level + 1, len(RESOLUTIONS) - 1)
        elif self._calm > _CALM_SECONDS and self.level > self._sharpest:
            self.level = self.level - 1
            self._calm = 0.0
