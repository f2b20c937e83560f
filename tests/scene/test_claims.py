"""What the bundled talks tell the room is what their slides show."""

import re

import numpy as np
import pytest

from gyroscene import simulate
from gyroscene.formats.files import locate
from gyroscene.kinds.combined import predict
from gyroscene.kinds.top.symmetric import top_of
from gyroscene.scene.talk import read_talk

SLIDES = [slide for name in ("game-physics", "mechanics") for slide in read_talk(locate(name, "talk", "talks")).slides]


def said(pattern):
    """The slide that says this, the numbers in it, and its lanes run to its last pause."""
    slide, found = next(
        (slide, found) for slide in SLIDES if (found := re.search(pattern, slide.words.caption + slide.words.notes))
    )
    return slide, list(map(float, found.groups())), simulate(slide.scene, duration=max(slide.pause_at, default=20))


def percent(series):
    return 100 * (series[-1] / series[0] - 1)


def test_the_time_between_flips():
    _, seconds, runs = said(r"flips every ([\d.]+) seconds")
    assert np.diff(runs["euler"].flips) == pytest.approx(seconds[0], abs=0.005)


def test_the_swing_of_the_cheap_engines_momentum():
    _, degrees, runs = said(r"swings through (\d+)°")
    spin = runs["decoupled"].momentum
    assert np.degrees(np.arccos((spin @ spin[0]).min() / (spin[0] @ spin[0]))) == pytest.approx(degrees[0], abs=0.5)


def test_the_engines_after_a_minute():
    _, (gain, loss), runs = said(r"gained (\d+)% of its energy, and Bullet has lost ([\d.]+)%")
    assert (round(percent(runs["mujoco"].energy)), round(percent(runs["bullet"].energy), 1)) == (gain, -loss)


def test_ode_loses_energy_and_gains_momentum():
    _, (loss, gain), runs = said(r"energy is down ([\d.]+)%, and L has grown ([\d.]+)%")
    ode = runs["ode"]
    assert (percent(ode.energy), percent(np.linalg.norm(ode.momentum, axis=1))) == pytest.approx(
        (-loss, gain), abs=0.05
    )


def test_bullet_never_flips_the_t_handle():
    slide, (moment,), runs = said(r"moments under about ([\d.]+) kg")
    assert {name: len(run.flips) for name, run in runs.items() if run.flips} == {"euler": 3}
    assert list(runs) == ["bullet", "bullet-live", "euler"]
    assert (
        max(slide.scene.lanes[0].system.trunk.moments) < moment == round(np.finfo(np.float32).eps.item() ** (1 / 3), 3)
    )


def test_the_growth_rate():
    slide, rate, _ = said(r"λ = ([\d.]+)")
    assert predict(slide.scene.lanes[0].system, slide.scene.lanes[0].start).free.growth_rate == pytest.approx(
        rate[0], abs=0.005
    )


def test_the_sleeping_top_wakes_when_the_plotted_spin_passes_the_threshold():
    slide, (spin, time), runs = said(r"passes (\d+) at ([\d.]+) s")
    top, lane = runs["euler"], slide.scene.lanes[0]
    assert (slide.scene.plot, round(top_of(lane.system).sleeping_spin)) == ("omega", spin)
    assert top.t[top.omega[:, 2] < spin][0] == pytest.approx(time, abs=0.05)
    assert np.degrees(top.angles[top.t < time, 0].max()) < 3 < 45 < np.degrees(top.angles[:, 0].max())


@pytest.mark.parametrize(
    ("words", "lane"), [("right-hand box has turned over", "euler"), ("middle book has turned", "middle")]
)
def test_a_slide_holds_just_after_the_flip_that_it_promises(words, lane):
    assert {name: len(run.flips) for name, run in said(words)[2].items() if run.flips} == {lane: 1}


@pytest.mark.parametrize("name", ["game-physics", "mechanics", "spacecraft"])
def test_a_bundled_talk_opens_on_a_title_with_nothing_to_warn_of(name):
    talk = read_talk(locate(name, "talk", "talks"))
    assert (talk.slides[0].words.page.title, talk.warnings) == (talk.title, ())
