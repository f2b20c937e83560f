from itertools import groupby
from math import ceil

import pytest

from gyroscene.app.quality import QualityGovernor


def levels(governor, costs, load, frames=3000):
    """The levels that it passes through, where each level takes this many milliseconds."""
    seen = []
    for frame in range(frames):
        seen.append(governor.level)
        governor.watch(costs[governor.level] / 1000 * (20 if frame % 50 == 49 else 1), load)
    return [level for level, _ in groupby(seen)]


def test_quality_drops_until_frames_are_on_time_and_never_flickers():
    assert levels(QualityGovernor(), (60, 40, 10, 8), "large") == [0, 1, 2]


def test_a_rare_slow_frame_changes_nothing():
    assert levels(QualityGovernor(), (16, 12, 10, 8), "large") == [0]


def test_quality_comes_back_when_the_load_lightens():
    governor = QualityGovernor()
    levels(governor, (90, 80, 70, 60), "large")
    assert levels(governor, (16, 12, 10, 8), "small") == [3, 2, 1, 0]


@pytest.mark.parametrize("hertz", [24, 30, 50, 60, 144])
def test_waiting_for_the_display_is_not_work(hertz):
    governor = QualityGovernor()

    def settle(work, load):
        for _ in range(3000):
            governor.watch(ceil(work[governor.level] * hertz) / hertz, load, hertz)
        return governor.level

    idle, heavy = (0.002,) * 4, (0.1, 0.07, 0.015, 0.01)
    assert [settle(idle, "small"), settle(heavy, "large"), settle(idle, "small")] == [0, 2, 0]


@pytest.mark.parametrize("hertz", [30, 50])
def test_an_idle_gpu_stays_at_the_top_on_a_display_whose_rate_is_unknown(hertz):
    assert levels(QualityGovernor(), (1000 / hertz,) * 4, "any") == [0]


def test_a_weak_gpu_gives_up_best_once_and_for_all():
    governor, seen = QualityGovernor(best=True), []
    for frame in range(3000):
        governor.watch(0.08 if governor.best else 0.005, frame // 500)
        seen.append(governor.best)
    assert [best for best, _ in groupby(seen)] == [True, False]
    assert governor.level == 0
