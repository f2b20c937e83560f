"""The web page: its size, and Python's share of its frames."""

import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import mean

import browser

from gyroscene.cli import main
from gyroscene.formats.files import bundled

# Nothing is drawn, since a software renderer would take the cores from Python, as a GPU does not.
_NOTING = """
window.times = [];
for (const call of ["drawElements", "drawElementsInstanced"]) WebGL2RenderingContext.prototype[call] = () => {};
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data.frame && times.push(data.milliseconds));
  }
};
"""


def page():
    with tempfile.TemporaryDirectory() as folder, chdir(folder), browser.chromium() as chromium:
        for name in (*bundled("talks"), "flip"):
            main(["render", name, "-o", "page.html"])
            print(f"{name}: {Path('page.html').stat().st_size / 1e6:.1f} MB")
        visit = browser.Visit(chromium, Path("page.html"), script=_NOTING)
        visit.page.wait_for_function("times.length > 700")
        print(f"Python in a frame of flip, in the page: {mean(visit.page.evaluate('times')[100:700]):.1f} ms")
