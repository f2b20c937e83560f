"""The page shows what the window shows: its plots, equations, shared world, markers and grabbing."""

import io
from contextlib import chdir

import browser
import numpy as np
import pytest
from PIL import Image
from samples import write

from gyroscene.cli import main

pytestmark = pytest.mark.skipif(not browser.READY, reason="It needs Chromium, and the packages that .ci/run fetches.")

EQUATIONS, RACE, MEASURED, WARNED = range(1, 5)
TALK = """
[[slide]]
scene = "flip"
start_at = 4.5
pause_at = [4.5]
headings = false
equations = ["live"]
set = { pulse = [{ from = 4, until = 4.2, body = [0.1, 0, 0] }] }
[[slide]]
scene = "race"
start_at = 0.8
pause_at = [0.8]
[[slide]]
scene = "flip"
models = ["euler"]
start_at = 1
pause_at = [1]
readouts = ["spin"]
set.start.omega = [0, 0, 0]
set.marker = [{ name = "<b>corner", at = [1, 1, 1] }]
set.curve = [{ name = "spin", formula = "hypot(wx, wy, wz)" }, { name = "guess", formula = "t", dashed = true }]
[[slide]]
scene = "flip"
pause_at = [0]
set.body.inertia = [1, 1, 3]
"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("like")):
        assert main(["render", str(write(TALK, "talk.toml")), "-o", "talk.html"]) == 0
    with browser.chromium() as chromium:
        opened = browser.Visit(chromium, folder / "talk.html", color_scheme="dark", device_scale_factor=0.5)
        yield opened
        assert not opened.errors


def at(visit, number):
    visit.page.evaluate("number => location.hash = `slide=${number}`", number)
    visit.wait_for("#number", f"^{number} /")
    visit.until_alive()
    return visit.page


def test_the_equations_are_live_and_the_plots_have_flips_and_pulses_and_headings_can_be_off(visit):
    page = at(visit, EQUATIONS)
    page.wait_for_selector(".live-equations .value")
    before = visit.texts(".live-equations .value")
    assert not page.is_visible(".still-equations") and not any(visit.texts(".lane .title"))
    assert (page.locator("#charts .flag").count(), page.locator("#charts .band").count()) == (1, 2)
    page.click("button[value=step]")
    page.wait_for_function("text => document.querySelector('.value').textContent !== text", arg=before[0])
    assert len(before) == len(visit.texts(".live-equations .value")) > 10


def test_a_race_is_run_in_one_world(visit):
    page = at(visit, RACE)
    visit.wait_for(".lane.shared .title", "Ball")
    assert {"Ball", "Hoop", "0.4 m"} <= set(visit.texts(".label"))
    pixels = np.array(Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB")).astype(int)
    assert (pixels[..., 2] - pixels[..., 0] > 100).sum() > 20  # The ball's blue is not painted over by a later lane.


def test_a_marker_and_its_curves_are_shown_and_a_held_press_pulls_the_body(visit):
    page = at(visit, MEASURED)
    visit.wait_for(".readout", r"^spin = 0\.000$")
    assert "<b>corner" in visit.texts(".label")
    page.wait_for_selector("#charts path[style*=dasharray]", state="attached")
    box = page.locator("canvas").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    visit.wait_for("#pause", "Pause")
    page.mouse.move(x + 80, y, steps=4)
    visit.wait_for(".readout", r"^spin = (0\.[1-9]|[1-9])")
    page.mouse.up()


def test_a_warning_is_shown(visit):
    at(visit, WARNED)
    visit.wait_for(".note", "No real body has these moments")
