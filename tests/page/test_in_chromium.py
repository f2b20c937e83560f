"""One page in a real browser. Python takes some seconds to start there, so most tests share a visit."""

import re
from contextlib import chdir

import browser
import numpy as np
import pytest
from cubes import CORNERS
from gltf_files import Gltf
from PIL import Image
from samples import FLIP_TOML, write
from tosses import save

from gyroscene.cli import main

pytestmark = pytest.mark.skipif(not browser.READY, reason="It needs Chromium, and the packages that .ci/run fetches.")

HOSTILE = "</script><img src=x onerror=window.hacked=1><b>&amp;"
TALK = f"""title = "{HOSTILE}"
[[slide]]
scene = "flip"
speed = 4
[[slide]]
stage = false
title = "{HOSTILE}"
text = '''{HOSTILE} and $\\frac{{\\omega}}{{2}}$

```python
print("</pre><script>window.hacked=1</script>")
```
'''
notes = "A private cue"
[[slide]]
scene = "mine.toml"
caption = "{HOSTILE}"
"""
MINE = f"""{FLIP_TOML}
[[lane]]
model = "euler"
title = "{HOSTILE}"
body = {{ mesh = "MESH" }}
[[lane]]
recording = "log.csv"
[[lane]]
model = "mine.py"
[[lane]]
model = "bullet-live"
"""
# This listener comes before the page's own, so it can act while a frame is still on its way.
OVERHEARING = """
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data.frame?.controls && window.meanwhile?.());
  }
};
"""
UNCHECK_AND_SPEED_UP_MEANWHILE = """new Promise((resolve) => {
  const box = document.querySelector("[type=checkbox]");
  const speed = document.querySelector("#speed");
  window.meanwhile = () => {
    window.meanwhile = null;
    box.click();
    speed.value = "1";
    speed.dispatchEvent(new Event("input"));
    setTimeout(() => resolve([box.checked, speed.value]));
  };
})"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("page")):
        mesh = Gltf()
        mesh.primitive["attributes"]["TEXCOORD_0"] = mesh.add(CORNERS[:, :2])
        mesh.primitive["material"] = 0
        magenta = mesh.texture(np.tile([255, 0, 255], (4, 4, 1)))
        mesh.document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": magenta, "metallicFactor": 0}}]
        write(MINE.replace("MESH", mesh.save().name), "mine.toml")
        save(np.arange(9000) / 30, np.tile((0.05, 5, 0.05), (9000, 1)), name="log.csv")
        write("SHARE = 0.99", "helper.py")
        write(
            "from helper import SHARE\ndef step(q, omega, inertia, torque, dt):\n    return q, SHARE * omega", "mine.py"
        )
        assert main(["render", str(write(TALK, "talk.toml")), "-o", "talk.html", "--allow-code"]) == 0
    return folder / "talk.html"


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as opened:
        yield opened


def first_flip(visit):
    """Once it has flipped, the timeline goes back to just after the first."""
    visit.wait_for(".flips", r"at \d")
    visit.page.fill("#timeline", "0")
    visit.wait_for("#time", "^0.00 s")
    visit.page.fill("#speed", "-1")
    visit.page.click("#pause")
    visit.wait_for(".flips", r"^1 flip, at")
    return visit.texts(".flips")


def test_a_student_plays_with_the_talk(chromium, path):
    address = '#slide=1&set={"start":{"omega":[0.05,10,0.05]}}'
    visit = browser.Visit(chromium, path, address, script=OVERHEARING, has_touch=True, device_scale_factor=0.5)
    page = visit.page
    visit.until_alive()
    page.click("#change")
    assert page.input_value("[aria-label='ω₂, exactly']") == "10"
    page.click("#forget")
    page.wait_for_function("document.querySelector(`[aria-label='ω₂, exactly']`).value == 5")
    page.wait_for_url(re.compile("#slide=1$"))
    assert first_flip(visit) == ["0 flips", "1 flip, at 3.81 s"]

    page.fill("[aria-label='ω₂']", "10")
    visit.wait_for(".flips", "at 2.10 s")
    assert "omega" in page.url and page.locator("#charts path:not(.flag)").count() == 8
    assert page.evaluate(UNCHECK_AND_SPEED_UP_MEANWHILE) == [False, "1"], "An older frame must not undo them."
    visit.wait_for(".lane:nth-of-type(2) .title", "Cheap engine")
    page.check("[type=checkbox]")
    visit.wait_for(".lane:nth-of-type(2) .title", "Euler")

    page.click("#pause")
    visit.wait_for("#pause", "Play")
    label = "[...document.querySelectorAll('.label')].map(label => label.style.left).join()"
    before = page.evaluate(label)
    page.mouse.move(100, 150)
    page.mouse.down()
    page.mouse.move(200, 200)
    page.mouse.up()
    page.wait_for_function(f"before => {label} != before", arg=before)

    page.keyboard.press("ArrowRight")
    assert page.inner_text(".slide:visible h2") == HOSTILE == page.title()
    page.wait_for_url(re.compile("#slide=2$"))
    touches = visit.context.new_cdp_session(page)
    for kind, points in (("touchStart", [500]), ("touchMove", [300]), ("touchEnd", [])):
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 120} for x in points]})
    visit.wait_for(".title", "log.csv")
    visit.wait_for("#time", r"^[1-9]")
    assert visit.texts(".title") == [HOSTILE, "log.csv", "mine.py", "Bullet"] and not visit.texts(".note")
    assert "recorded at export" in visit.texts(".tagline")[3]
    page.click("#pause")
    page.fill("#timeline", "0")  # How much of the cube is lit depends on how far it has turned.
    visit.wait_for("#time", "^0.00 s")
    page.locator("#live canvas").screenshot(path="page.png")
    red, green, blue = np.array(Image.open("page.png").convert("RGB"), int).T
    assert np.count_nonzero((red > green + 80) & (blue > green + 80)) > 400
    assert page.evaluate("window.hacked") is None and (visit.errors, visit.refused) == ([], [])


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        ({"refusing": "https"}, "three.js could not be fetched"),
        ({"refusing": "pyodide"}, "Python or NumPy could not be fetched"),
        ({"script": "HTMLCanvasElement.prototype.getContext = () => null"}, "no WebGL"),
    ],
)
def test_the_stills_stay_and_one_line_says_why(chromium, path, trouble, reason):
    visit = browser.Visit(chromium, path, viewport={"width": 360, "height": 700}, **trouble)
    visit.wait_for("#status", reason)
    assert visit.page.locator(".still:visible").evaluate("still => still.naturalWidth") == 1280
    visit.page.click("#next")
    assert visit.page.locator(".formula").evaluate("formula => formula.naturalWidth") > 0
    assert visit.page.evaluate("document.documentElement.scrollWidth") == 360
    assert "private cue" not in visit.page.content()
