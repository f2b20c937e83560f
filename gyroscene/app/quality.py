"""Chooses the 3D quality and resolution from how long frames take."""

from statistics import median

from ..view.quality import RESOLUTIONS

_LATE_SECONDS = 1 / 29  # A frame is late if it takes longer than this, in s.
_QUICK_SECONDS = 0.6 * _LATE_SECONDS  # A frame has time to spare if it takes less than this.
_SAMPLES = 12  # The frames are judged in batches of this many.
_CALM_SECONDS = 4.0  # The resolution is raised after this long with time to spare.
_ASSUMED_HERTZ = 50  # The rate of a display that does not report one.
_JITTER_ALLOWANCE = 1.15  # A frame keeps up with the display if it lasts less than this many of its periods.


class QualityGovernor:
    """The governor lowers the quality when frames run late, and raises the resolution when there is time to spare.

    A level that ran late is never tried again under the same load, so the picture cannot flicker.
    """

    def __init__(self, best: bool = False) -> None:
        self.level = 0  # An index into `RESOLUTIONS`. Level 0 is the sharpest.
        self.best = best  # Once the best quality has been given up, it never comes back.
        self._times: list[float] = []
        self._load: object = None
        self._sharpest_level = 0
        self._calm_seconds = 0.0

    def watch(self, seconds: float, load: object, hertz: float | None = None) -> None:
        """Record how long a frame took, and adjust `level` and `best` after each batch of frames.

        `load` is anything that changes when the work in a frame does, and `hertz` is the display's rate.
        """
        if load != self._load:
            self._load = load
            self._sharpest_level = 0
            self._times = []
            self._calm_seconds = 0.0
        self._times.append(seconds)
        spent = sum(self._times)
        # Very slow frames are judged sooner, after three of them and one second.
        has_enough = len(self._times) >= _SAMPLES or (len(self._times) >= 3 and spent >= 1)
        if not has_enough:
            return
        typical = median(self._times)
        self._times = []
        # A frame cannot be shorter than the display's own, so one that keeps up with it may be all waiting.
        keeps_up = typical < _JITTER_ALLOWANCE / (hertz or _ASSUMED_HERTZ)
        is_calm = keeps_up or typical < _QUICK_SECONDS
        self._calm_seconds = self._calm_seconds + spent if is_calm else 0.0
        is_late = typical > _LATE_SECONDS and not keeps_up
        if is_late and self.best and self.level > 0:
            # A lower resolution was not enough, so give up the best quality and start again at full resolution.
            self.best = False
            self.level = 0
            self._sharpest_level = 0
        elif is_late:
            self.level = self._sharpest_level = min(self.level + 1, len(RESOLUTIONS) - 1)
        elif self._calm_seconds > _CALM_SECONDS and self.level > self._sharpest_level:
            self.level -= 1
            self._calm_seconds = 0.0
