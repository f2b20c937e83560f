"""Other drivers are stricter than Mesa, so every program is also put through the reference compiler."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import count
from samples import ROOT

from gyroscene.view import shaders
from gyroscene.view.shaders import OPTIONS, PROGRAMS, shader_source


def test_the_list_covers_every_shader():
    listed = {name for vertex, fragment, *_ in PROGRAMS.values() for name in (f"{vertex}.vert", f"{fragment}.frag")}
    assert listed == {path.name for path in (ROOT / "shaders").iterdir() if path.suffix != ".glsl"}


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("options", [OPTIONS[0], "BEST MOTION_BLUR"])
def test_a_program_compiles_and_links_as_glsl_150(name, options):
    vertex, fragment, define, _ = PROGRAMS[name]
    for file in (f"{vertex}.vert", f"{fragment}.frag"):
        Path(file).write_text(shader_source(file, f"{define} {options}"))
        assert re.match(r"#version 150\n", Path(file).read_text())
    done = subprocess.run(
        ["glslangValidator", "-l", f"{vertex}.vert", f"{fragment}.frag"], capture_output=True, text=True
    )
    assert (done.returncode, "WARNING" in done.stdout) == (0, False), done.stdout


@pytest.fixture
def refuse(monkeypatch):
    def break_shader(name):
        def source(file, defines=""):
            return shader_source(file, defines).replace("void main() {", "void main() { oops = 1;", file == name)

        monkeypatch.setattr(shaders, "shader_source", source)

    return break_shader


@pytest.mark.parametrize("file", ["lit.frag", "quick.frag", "floor.frag", "curve.vert"])
def test_a_refused_shader_is_reported_and_the_picture_goes_on_without_it(drive, refuse, file):
    refuse(file)
    app = drive(sidebar=False, quality="best" if file == "lit.frag" else "fast")
    app.wait(1)
    picture = app.picture()
    assert "oops" in app.notices
    assert min(count(picture, "momentum"), count(picture, "z")) > 300
    assert (picture.min(axis=2) > 200).mean() < 0.05


def test_with_nothing_to_fall_back_to_render_fails_and_writes_nothing(command, refuse):
    refuse("panel.frag")
    status, _, message = command("render", "flip", "--size", "64x64", "-o", "a.png")
    assert (status, "panel shader" in message, "oops" in message, Path("a.png").exists()) == (2, True, True, False)


def test_doctor_tries_every_shader(command, refuse):
    status, report, _ = command("doctor")
    assert status == 0
    assert all(
        words in report for words in ("panda3d", "OpenGL", "display", f"{len(PROGRAMS)} of {len(PROGRAMS)} compile")
    )
    refuse("glass.frag")
    status, report, _ = command("doctor")
    assert (status, "oops" in report, "Update the graphics driver" in report) == (2, True, True)
