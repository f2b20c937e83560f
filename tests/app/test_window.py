"""The real window, under an X server of its own, worked with real keys and a real mouse."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from driver import count
from PIL import Image, ImageGrab
from samples import FLIP_TOML, program, run_program, write

from gyroscene.scene.talk import read_talk

TOOLS = ("Xvfb", "xdotool", "openbox", "xrandr", "xwininfo", "setxkbmap", "xclip")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}")


@contextmanager
def running(words, **options):
    with subprocess.Popen(words, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(monkeypatch, *flags, size="1280x720"):
    quiet = subprocess.DEVNULL
    with running(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24", *flags],
        stdout=subprocess.PIPE,
        stderr=quiet,
    ) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        yield


@contextmanager
def window_manager():
    with running(["openbox", "--startup", f"touch {Path.cwd()}/ready"], stderr=subprocess.DEVNULL):
        until(Path("ready").exists)
        yield


@pytest.fixture
def desktop(monkeypatch):
    with x_server(monkeypatch), window_manager():
        yield


LAPTOP, PROJECTOR = (0, 0, 800, 500), (800, 0, 640, 360)


def plug_in(name, bounds):
    x, y, width, height = bounds
    shape, output = f"{width}/300x{height}/200+{x}+{y}", "none" if x else "screen"
    subprocess.run(["xrandr", "--setmonitor", name, shape, output], check=True, capture_output=True)


@pytest.fixture
def two_monitors(monkeypatch):
    with x_server(monkeypatch, size="1440x500"):
        plug_in("*laptop", LAPTOP)
        plug_in("projector", PROJECTOR)
        with window_manager():
            yield


def bounds():
    report = subprocess.run(["xwininfo", "-name", "gyroscene"], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", report)))


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def screen():
    return np.array(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB"))


def geometry():
    return xdotool("search", "--name", "^gyroscene$", "getwindowgeometry")


def at_rest():
    def same():
        before = screen()
        time.sleep(1.6)
        return np.array_equal(before, screen())

    until(same)
    return screen()


def drag(start, end):
    xdotool(
        "mousemove", *start, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mousemove", *end, "sleep", 0.3, "mouseup", 1
    )


def test_fullscreen_fly_click_resize_and_quit(desktop):
    with running(program("--size", "800x450"), stderr=subprocess.PIPE, text=True) as app:
        until(lambda: count(screen(), "momentum") > 100)
        xdotool("key", "F11")
        until(lambda: "1280x720" in geometry())
        xdotool("key", "space", "sleep", 0.3, "key", "r", "mousemove", 700, 300)
        home = at_rest()
        drag((700, 300), (850, 380))
        xdotool("keydown", "w", "sleep", 0.4, "keyup", "w")
        assert (at_rest() != home).mean() > 0.05
        xdotool("key", "0")
        assert np.abs(at_rest().astype(int) - home).mean() < 0.05

        drag((146, 80), (146, 80))  # the Equations tab
        until(lambda: count(screen()[:, :500], "coupling") > 30)
        xdotool("key", "F12")
        assert Image.open(until(lambda: next(Path().glob("gyroscene-*.png"), None))).size == (1280, 720)
        xdotool("key", "Escape")
        until(lambda: "800x450" in geometry())
        for size in ((1, 1), (1000, 600)):
            xdotool("search", "--name", "^gyroscene$", "windowsize", *size, "sleep", 0.5)
        until(lambda: count(screen(), "momentum") > 100)
        xdotool("key", "ctrl+q")
        assert (app.wait(30), app.stderr.read()) == (0, "")


def test_a_talk_is_given_with_a_remote(desktop):
    with running(program("present"), stderr=subprocess.PIPE, text=True) as app:
        until(lambda: count(screen(), "y") > 50 and "1280x720" in geometry())
        xdotool("key", "F5", "Escape", "Next", "sleep", 0.5, "key", "b")
        until(lambda: not screen().any())
        xdotool("key", "b", "sleep", 0.5, "key", "Prior", "sleep", 0.5)
        until(lambda: screen().any())
        assert "1280x720" in geometry()
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
        assert [line[:3] for line in app.stderr if line.startswith("[")] == ["[1/", "[2/", "[1/"]


def test_a_talk_is_given_on_the_second_of_two_monitors(two_monitors):
    assert "2  640x360 at 800,0" in run_program("list").stdout
    with running(program("present", "--theme", "light", "--no-presenter"), stderr=subprocess.PIPE, text=True) as app:
        until(lambda: bounds() == PROJECTOR and screen()[:360, 800:].mean() > 180)
        assert not screen()[:, :800].any()
        xdotool("key", "Down", "sleep", 0.3, "key", "Down", "sleep", 0.3, "key", "Up", "sleep", 0.3, "key", "m")
        until(lambda: bounds() == LAPTOP)
        xdotool("key", "m")
        until(lambda: bounds() == PROJECTOR)
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
        assert [line[:3] for line in app.stderr if line.startswith("[")] == ["[1/", "[2/", "[3/", "[2/"]


def test_fullscreen_stays_on_its_monitor_outlasts_the_focus_and_goes_back(two_monitors):
    with running(program("--display", 2, "--size", "400x240")):
        until(lambda: count(screen()[:, 800:], "z") > 20)
        before = bounds()
        xdotool("key", "f")
        until(lambda: bounds() == PROJECTOR)
        with running(["xev", "-geometry", "200x200+50+50"], stdout=subprocess.DEVNULL):
            until(lambda: "Event Tester" in xdotool("getactivewindow", "getwindowname"))
            time.sleep(1)
            assert (bounds(), count(screen()[:, 800:], "z") > 20) == (PROJECTOR, True)
        xdotool("search", "--name", "^gyroscene$", "windowactivate", "--sync", "sleep", 0.5)
        xdotool("key", "Escape")
        until(lambda: bounds() == before)


def test_a_talk_outlasts_its_projector(monkeypatch):
    with x_server(monkeypatch, size="1440x500"):
        plug_in("*laptop", LAPTOP)
        plug_in("projector", PROJECTOR)
        with running(program("present", "--slide", 3), stderr=subprocess.PIPE, text=True) as app:
            until(lambda: bounds() == PROJECTOR and screen().any())
            subprocess.run(["xrandr", "--delmonitor", "projector"], check=True)
            until(lambda: bounds() == LAPTOP)
            plug_in("projector", (800, 0, 600, 450))
            until(lambda: bounds() == (800, 0, 600, 450) and count(screen()[:, 800:], "z") > 100)
            app.send_signal(signal.SIGTERM)
            assert [line[:3] for line in app.stderr if line.startswith("[")] == ["[3/"]


@pytest.mark.parametrize(("layout", "keycode"), [("ru", 56), ("gr", 56), ("ru", 60), ("fr", 60)])
def test_the_remote_blanks_the_screen_on_any_layout(desktop, layout, keycode):
    """56 and 60 are the keys where a US keyboard has B and the full stop."""
    with running(program("present", write('[[slide]]\nscene = "flip"\npause_at = [0]'))):
        until(lambda: count(screen(), "y") > 50)
        xdotool("key", "shift")  # The test keyboard takes the layout only once it has been used.
        subprocess.run(["setxkbmap", layout], check=True)
        xdotool("key", keycode)
        until(lambda: not screen().any())


def test_a_terminal_that_takes_nothing_holds_nothing_up(desktop):
    talk = write(f'[[slide]]\nscene = "flip"\nnotes = "{"word " * 50_000}"\n[[slide]]')
    with running(program("present", talk), stderr=subprocess.PIPE) as app:
        until(lambda: count(screen(), "y") > 50)
        xdotool("key", "Next", "sleep", 0.3, "key", "b")
        until(lambda: not screen().any())
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0


def test_the_clipboard_works_both_ways_and_the_theme_is_remembered(desktop, drive):
    rehearsal, places = drive(), []
    for label in ("Room", "Light theme", "Room", "Slide", "Open…"):
        rehearsal.scroll_to_the_end()
        places.append(rehearsal.spot(label))
        rehearsal.click(label)

    def click(x, y):
        if y > 100:  # It is in the part that scrolls.
            xdotool("mousemove", 20, 400, "click", "--repeat", 14, "--delay", 200, 5, "sleep", 0.5)
        drag((round(x), round(y)), (round(x), round(y)))

    with running(program("--fullscreen")) as app:
        until(lambda: count(screen(), "momentum") > 100)
        xdotool("key", "space")
        at_rest()
        for place in places[:-1]:
            click(*place)
        copied = until(
            lambda: subprocess.run(["xclip", "-o", "-selection", "c"], capture_output=True, text=True).stdout
        )
        assert len(read_talk(write(copied)).slides) == 1
        path = write('show = ["cones"]\nmodels = ["euler"]\n' + FLIP_TOML, "pasted é.toml")
        subprocess.run(
            ["xclip", "-selection", "c"], input=bytes(path), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        before = at_rest()
        assert before.mean() > 180
        click(*places[-1])
        until(lambda: (screen() != before).mean() > 0.3)  # The dialog dims the window.
        xdotool("sleep", 1.5, "key", "ctrl+v", "sleep", 1, "key", "Return")
        until(lambda: not count(screen()[:, 300:], "omega", "light") and screen().mean() > 180)
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
    with running(program("--fullscreen")):
        until(lambda: screen().mean() > 180)


def test_a_borderless_window_goes_where_it_is_told(desktop):
    with running(program("--borderless", "600,100,640x360", "--theme", "light")):
        until(lambda: screen().any() and screen()[100:460, 600:1240].mean() > 180)
        assert not screen()[:100].any() and not screen()[:, :600].any()


def test_without_opengl_the_message_says_so(monkeypatch):
    with x_server(monkeypatch, "-extension", "GLX"):
        done = run_program()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "OpenGL 3.2" in done.stderr


def test_the_presenters_window_opens_on_the_other_display_and_can_be_closed(two_monitors):
    def presenter():
        return xdotool("search", "--name", "^gyroscene presenter$").strip()

    def gold(x):
        return count(screen()[100:, x : x + 640], "momentum")

    talk = write(
        '[[slide]]\nstage = false\ntitle = "Hello"\n[[slide]]\nscene = "flip"\n[[slide]]\nstage = false', "talk.toml"
    )
    with running(program("present", talk)) as app:
        xdotool("windowfocus", "--sync", until(presenter))
        until(lambda: count(screen()[:100, :800], "momentum") > 30)  # the elapsed time
        xdotool("key", "Next")
        until(lambda: gold(800) > 20 and count(screen()[100:, :400], "z") > 10)
        xdotool("key", "alt+F4")
        until(lambda: not presenter())
        xdotool("search", "--name", "^gyroscene$", "windowfocus", "--sync", "key", "Next")
        until(lambda: not gold(800))
        xdotool("key", "p")
        until(presenter)
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
