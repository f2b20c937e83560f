"""The page as a class meets it: on phones, from shared links, on a course site and over a bad network."""

import io
import re
from contextlib import chdir

import browser
import numpy as np
import pytest
from PIL import Image
from samples import write

from gyroscene.cli import main

pytestmark = pytest.mark.skipif(not browser.READY, reason="It needs Chromium, and the packages that .ci/run fetches.")

UPRIGHT = {"width": 390, "height": 664}
SIDEWAYS = {"width": 750, "height": 342}
FLIP, EQUATIONS, WORDS, RACE, SKATER = range(1, 6)
TALK = r"""title = "Classical mechanics II, lecture 14: the rotation of rigid bodies, from Euler to the tennis racket"
[[slide]]
scene = "flip"
caption = "The box on the right turns over, and the other never does, although they start with the very same spin."
[[slide]]
scene = "flip"
title = "Euler's equations"
text = "One line.\n\nAnother line.\n\nA third line.\n\nA fourth line."
equations = ["law", "components", "live"]
caption = "Watch the flip."
[[slide]]
stage = false
text = '$$T = I_1 \omega_1^2 + I_2 \omega_2^2 + I_3 \omega_3^2 + m v^2 + 2 m g h + a + b + c + d + e + f+g+h+j+k+m+n$$'
image = "diagram.png"
[[slide]]
scene = "race"
pause_at = [0]
[[slide]]
scene = "skater"
pause_at = [0]
"""
OVERHEARING = """
window.writes = [];
const replaceState = history.replaceState.bind(history);
history.replaceState = (...given) => writes.push(performance.now()) && replaceState(...given);
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data.frame && (window.frame = data.frame));
  }
};
"""
DRAG = """async (slider) => {
  for (let value = 1; value <= 120; value++) {
    slider.value = value / 20;
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
}"""
IS_IN_SIGHT = """(element) => {
  const { left, top, right, bottom, height } = element.getBoundingClientRect();
  const uppermost = document.elementFromPoint((left + right) / 2, top + height / 2);
  return top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1 && element.contains(uppermost);
}"""
INLINE = "script-src 'unsafe-inline' 'unsafe-eval'"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("class")):
        diagram = np.zeros((40, 80, 4), np.uint8)
        diagram[18:22, :, 3] = 255
        Image.fromarray(diagram).save("diagram.png")
        assert main(["render", str(write(TALK, "talk.toml")), "-o", "talk.html"]) == 0
    return folder / "talk.html"


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as opened:
        yield opened


@pytest.fixture
def open_page(chromium):
    """Each visit is closed, since a page that plays on takes the processor from the next."""
    visits = []

    def start(*arguments, **settings):
        visits.append(browser.Visit(chromium, *arguments, device_scale_factor=0.5, **settings))
        return visits[-1]

    yield start
    for visit in visits:
        visit.context.close()


@pytest.fixture(scope="module")
def shared_visit(chromium, path):
    visit = browser.Visit(chromium, path, script=OVERHEARING, color_scheme="dark", device_scale_factor=0.5)
    yield visit
    visit.context.close()


@pytest.fixture
def at_slide(shared_visit):
    """Python takes seconds to start, so these tests share one page. Each finds its slide unchanged and paused."""
    page = shared_visit.page

    def show(number, size=SIDEWAYS, sliders=False):
        page.set_viewport_size(size)
        page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        for passed in (RACE if number == WORDS else WORDS, number):
            page.evaluate("number => location.hash = `slide=${number}`", passed)
            shared_visit.wait_for("#number", f"^{passed} /")
        if number != WORDS:
            shared_visit.until_alive()
            if page.inner_text("#pause") == "Pause":
                page.click("#pause")
            shared_visit.wait_for("#pause", "Play")
            if page.is_visible("#panel") != sliders:
                page.click("#change")
        return shared_visit

    yield show
    assert not shared_visit.errors


def field(page, label):
    return page.locator(f"[aria-label='{label}, exactly']")


def enter(page, label, value):
    field(page, label).fill(str(value))
    field(page, label).press("Enter")


def slider_values(page):
    return page.locator("#controls [type=number]").evaluate_all("fields => fields.map(field => field.value)")


def in_sight(page, selector):
    return page.locator(f"{selector}:visible").evaluate(IS_IN_SIGHT)


def pixels_of(locator):
    return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def test_a_friend_gets_the_students_scene(at_slide, open_page):
    page = at_slide(FLIP, sliders=True).page
    enter(page, "I₂", 5)
    page.click("text=Greatest")
    enter(page, "I₁", -1)
    page.locator("[data-control=units] select").select_option("rpm")
    enter(page, "I₂", 4.5)
    page.wait_for_url(re.compile(r"4\.5"))
    friend = open_page(page.url)
    friend.until_alive()
    assert slider_values(friend.page) == slider_values(page)
    assert field(friend.page, "ω₂").input_value() == "47.7465"


def test_a_drag_writes_the_address_a_few_times_a_second(at_slide):
    page = at_slide(FLIP, sliders=True).page
    page.evaluate("writes.length = 0")
    page.locator("[aria-label='ω₂']").evaluate(DRAG)
    page.wait_for_function("decodeURIComponent(location.hash).includes(',6.0,')")
    gaps = np.diff(page.evaluate("writes"))
    assert len(gaps) and gaps.min() > 300


def test_changes_outlive_a_turn_of_the_slide(at_slide):
    visit = at_slide(FLIP, sliders=True)
    enter(visit.page, "I₂", 3.5)
    visit.page.wait_for_url(re.compile(r"3\.5"))
    for button, moment in (("#next", "3"), ("#back", "3.5")):
        visit.page.click(button)
        visit.until_alive()
        assert field(visit.page, "I₂").input_value() == moment


def test_the_keys_work_after_a_click(at_slide):
    visit = at_slide(FLIP)
    page = visit.page
    page.click("#next")
    visit.until_alive()
    page.keyboard.press("Space")
    visit.wait_for("#pause", "Play")
    assert page.inner_text("#number") == "2 / 5"
    page.click("text=Reset")
    visit.wait_for("#time", "^0.00 s")
    page.keyboard.press("n")
    visit.wait_for("#time", "^0.02 s")
    page.keyboard.press("r")
    visit.wait_for("#time", "^0.00 s")
    page.focus("#back")
    page.keyboard.press("Space")
    assert page.inner_text("#number") == "1 / 5", "A button that the keyboard has reached must still take Space."


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_refusal_is_beside_its_control_and_the_bodies_stay_in_sight(at_slide, size):
    page = at_slide(FLIP, size, sliders=True).page
    enter(page, "I₃", -1)
    assert page.inner_text("[data-control='I₃'] + #refusal") == "I₃ must be greater than zero."
    assert field(page, "I₃").input_value() == "4"
    assert in_sight(page, "#refusal") and in_sight(page, "#view")
    enter(page, "I₃", 4.5)
    page.wait_for_selector("#refusal", state="detached")
    page.locator("#forget").scroll_into_view_if_needed()
    assert in_sight(page, "#view")


def test_a_limb_follows_its_slider_while_paused(at_slide):
    visit = at_slide(SKATER, sliders=True)
    enter(visit.page, "Left arm", 33)
    visit.page.wait_for_function("frame.changes && frame.resting")
    assert field(visit.page, "Left arm").input_value() == "33" and visit.page.inner_text("#pause") == "Play"


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
@pytest.mark.parametrize("number", [FLIP, EQUATIONS])
def test_the_bodies_and_the_caption_are_seen_together(at_slide, number, size):
    page = at_slide(number, size).page
    page.evaluate("scrollTo(0, 0)")
    assert in_sight(page, "#view") and in_sight(page, ".caption")
    assert page.locator("#view").bounding_box()["height"] > 0.45 * min(size.values())


def test_the_stage_stays_while_the_equations_scroll(at_slide):
    page = at_slide(EQUATIONS, UPRIGHT).page
    page.wait_for_selector(".live-equations")
    assert page.evaluate("scrollTo(0, 1e4), scrollY") > UPRIGHT["height"] / 2
    assert in_sight(page, "#view")


def test_the_lane_on_the_right_is_on_the_right(at_slide):
    page = at_slide(FLIP, {"width": 320, "height": 900}).page
    page.wait_for_function("frame.lanes[1].rect[2] == 320")
    assert page.evaluate("frame.lanes[1].rect.slice(0, 2)") == [160, 0]


def test_the_racers_are_more_than_specks(at_slide):
    page = at_slide(RACE, UPRIGHT).page
    page.wait_for_function("frame.resting")
    for lane in page.evaluate("frame.lanes"):
        left, right, _, _, near, _ = lane["eye"]["frustum"]
        focal = (lane["rect"][2] - lane["rect"][0]) * near / (right - left)
        # The body stands at the origin, and its radius is the unit of length.
        assert 2 * focal / np.linalg.norm(lane["eye"]["position"]) > 30


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_legend_does_not_hide_its_plots_title(at_slide, size):
    page = at_slide(FLIP, size).page
    clipped = page.locator(".unit").evaluate_all("titles => titles.map(one => one.scrollWidth > one.clientWidth)")
    assert clipped == [False, False]


def test_a_wide_formula_scrolls_and_stays_legible(at_slide):
    page = at_slide(WORDS, UPRIGHT).page
    ems = page.locator(".maths:visible").evaluate("maths => parseFloat(maths.style.getPropertyValue('--width'))")
    assert ems > 30 and page.locator(".formula:visible").bounding_box()["width"] / ems > 14
    assert page.evaluate("document.documentElement.scrollWidth") == UPRIGHT["width"]


def test_a_black_diagram_shows_in_the_dark_theme(at_slide):
    pixels = pixels_of(at_slide(WORDS, UPRIGHT).page.locator(".picture:visible"))
    height, width, _ = pixels.shape
    assert pixels[height // 4, width // 2].min() > 200 and pixels[height // 2, width // 2].max() < 50


def test_printing_gives_every_slide(at_slide):
    page = at_slide(FLIP).page
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 5
    page.emulate_media(media="print")
    stills = page.locator(".still:visible").count()
    page.emulate_media(media="null")
    assert stills == 4


def test_a_lost_context_is_restored(at_slide):
    page = at_slide(FLIP).page
    page.wait_for_function("frame.resting")
    before = pixels_of(page.locator("#view"))
    page.evaluate(
        "document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    )
    page.evaluate("frame = null")
    page.wait_for_function("window.frame && !document.querySelector('canvas').getContext('webgl2').isContextLost()")
    assert np.abs(pixels_of(page.locator("#view")) - before).mean() < 0.5


@pytest.mark.parametrize("refusing", ["pyodide.asm.wasm", "three"])
def test_a_dropped_download_is_reported_and_can_be_tried_again(open_page, path, refusing):
    visit = open_page(path, refusing=refusing, viewport=SIDEWAYS)
    visit.wait_for("#status", "could not be fetched")
    assert visit.page.locator("#status").bounding_box()["width"] > 300, "The long title must give way."
    assert in_sight(visit.page, ".still") and in_sight(visit.page, ".caption")
    visit.refusing = None
    visit.page.click("#retry")
    visit.page.wait_for_selector(".alive .lane")
    assert visit.page.is_hidden("#retry")


def test_a_download_that_ends_early_is_reported(open_page, path):
    visit = open_page(path, refusing="pyodide")
    visit.wait_for("#status", "could not be fetched")
    visit.refusing = None
    half = (browser.PACKAGES / "pyodide/pyodide.asm.wasm").read_bytes()[:3_000_000]
    headers = {"access-control-allow-origin": "*", "content-type": "application/wasm"}
    visit.context.route("**/*.wasm", lambda route: route.fulfill(body=half, headers=headers))
    with visit.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        visit.page.click("#retry")
    visit.wait_for("#status", "could not be fetched")


def test_a_stalled_download_is_reported(open_page, path):
    visit = open_page(path, refusing="three")
    visit.wait_for("#status", "could not be fetched")
    visit.refusing = None
    visit.context.route("**/*.wasm", lambda route: None)
    visit.page.clock.install()
    visit.page.reload()
    visit.wait_for("#status", "fetching Python")
    visit.page.wait_for_timeout(2000)  # The smaller downloads end, and with them the reports of progress.
    visit.page.clock.fast_forward(21_000)
    visit.wait_for("#status", "stalled")
    assert visit.page.is_visible("#retry")


@pytest.mark.parametrize("workers", ["blob:", "'none'"])
def test_it_comes_alive_in_a_frame_on_a_site_that_forbids_data_scripts(open_page, path, workers):
    with browser.course_site(path, f"{INLINE} https://cdn.jsdelivr.net; worker-src {workers}") as site:
        visit = open_page(f"{site}/course", viewport={"width": 900, "height": 600})
        frame = visit.page.frame_locator("iframe")
        frame.locator("#time", has_text=re.compile("^[1-9]")).wait_for()
        assert in_sight(frame, "#view") and in_sight(frame, ".caption")
        frame.locator("#next").click()
        frame.locator(".beside .alive .lane").first.wait_for()


def test_the_stills_turn_and_say_why_on_a_site_that_forbids_the_libraries(open_page, path):
    with browser.course_site(path, INLINE) as site:
        visit = open_page(f"{site}/talk")
        visit.wait_for("#status", "security policy forbids cdn.jsdelivr.net")
        visit.page.click("#next")
        assert visit.page.inner_text("#number") == "2 / 5" and visit.page.is_hidden("#unscripted")


def test_the_stills_scroll_and_say_why_on_a_site_that_forbids_all_scripts(open_page, path):
    with browser.course_site(path, "script-src 'none'") as site:
        page = open_page(f"{site}/talk").page
        assert page.is_visible("#unscripted")
        assert [still.bounding_box()["height"] > 200 for still in page.locator(".still").all()] == [True] * 4
