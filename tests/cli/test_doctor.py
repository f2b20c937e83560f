"""`doctor`, with renderers that accept every shader and still draw wrongly."""

import re
from importlib import metadata

import pytest

from gyroscene.view import shaders
from gyroscene.view.display import Display
from gyroscene.view.shaders import shader_source

WELL = "the bodies are drawn, and turn"
MISSING = "a body is missing, or has the wrong colours"


def verdicts(command):
    """The status, and what it says of the best picture and of the fast one."""
    status, report, _ = command("doctor")
    assert ("Update the graphics driver" in report) == bool(status)
    return status, *re.findall(r"(?:best|fast) picture +(.*)", report)


def test_a_sound_renderer_passes(command):
    assert verdicts(command) == (0, WELL, WELL)


@pytest.mark.parametrize(
    ("file", "last_line", "expected"),
    [
        ("lit.frag", "fragment.rgb = vec3(0.0);", (MISSING, WELL)),
        ("quick.frag", "fragment.rgb = vec3(0.8);", (WELL, MISSING)),
        ("layer.frag", "fragment *= 0.0;", (MISSING, MISSING)),
    ],
)
def test_bodies_that_are_black_grey_or_absent_are_noticed(command, monkeypatch, file, last_line, expected):
    def source(name, defines=""):
        text = shader_source(name, defines)
        return text.rstrip().removesuffix("}") + last_line + "}" if name == file else text

    monkeypatch.setattr(shaders, "shader_source", source)
    assert verdicts(command) == (2, *expected)


def test_a_blank_picture_is_noticed(command, monkeypatch):
    capture = Display.draw_and_capture
    monkeypatch.setattr(Display, "draw_and_capture", lambda display: 0 * capture(display))
    assert verdicts(command) == (2, "it is blank", "it is blank")


def test_a_renderer_that_stops_after_one_frame_is_noticed(command, monkeypatch):
    capture = Display.draw_and_capture

    def capture_and_stop(display):
        pixels = capture(display)
        display.output.get_gsg().set_active(False)
        return pixels

    monkeypatch.setattr(Display, "draw_and_capture", capture_and_stop)
    assert verdicts(command) == (2, "a body does not turn", "a body does not turn")


def test_it_says_how_to_install_the_talks_extra_only_if_that_is_missing(command, monkeypatch):
    assert ".[talks]" not in command("doctor")[1]
    installed = metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: installed("no-such-package" if name == "resvg-py" else name))
    assert 'pip install ".[talks]"' in command("doctor")[1]
