"""The real window, under an X server of its own, worked with real keys and a real mouse."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from driver import count
from PIL import Image, ImageGrab
from samples import program, run_program, write

from gyroscene.scene.talk import read_talk

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))), reason="needs Xvfb, xdotool and openbox"
)


@contextmanager
def running(words, **options):
    with subprocess.Popen(words, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(monkeypatch, *flags):
    quiet = subprocess.DEVNULL
    with running(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", *flags],
        stdout=subprocess.PIPE,
        stderr=quiet,
    ) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        yield


@pytest.fixture
def desktop(monkeypatch):
    with (
        x_server(monkeypatch),
        running(["openbox", "--startup", f"touch {Path.cwd()}/ready"], stderr=subprocess.DEVNULL),
    ):
        until(Path("ready").exists)
        yield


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

        drag((215, 52), (215, 52))  # the Equations tab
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
        until(lambda: screen().any() and "1280x720" in geometry())
        xdotool("key", "F5", "Escape", "Next", "sleep", 0.5, "key", "b")
        until(lambda: not screen().any())
        xdotool("key", "b", "sleep", 0.5, "key", "Prior", "sleep", 0.5)
        until(lambda: screen().any())
        assert "1280x720" in geometry()
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
        assert [line[:3] for line in app.stderr if line.startswith("[")] == ["[1/", "[2/", "[1/"]


def test_a_slide_is_copied_and_the_theme_is_remembered(desktop, monkeypatch):
    clipboard = write("#!/bin/sh\ncat > copied.toml\n", "bin/pbcopy")
    clipboard.chmod(0o755)
    monkeypatch.setenv("PATH", f"{clipboard.parent}:{os.environ['PATH']}")
    with running(program("--fullscreen")) as app:
        until(lambda: count(screen(), "momentum") > 100)
        xdotool("key", "space")
        for place in ((130, 637), (130, 559), (210, 637), (24, 481)):  # Files, Room, Copy as slide, Light theme
            xdotool("mousemove", *place, "click", "--repeat", 8, 5)
            at_rest()
            drag(place, place)
        until(lambda: screen().mean() > 180)
        xdotool("key", "ctrl+q")
        assert app.wait(30) == 0
    assert len(read_talk(Path("copied.toml")).slides) == 1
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
