"""Other drivers are stricter than Mesa, so every program is also put through the reference compiler."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import ROOT

from gyroscene.view.nodes import shader_source

PROGRAMS = [
    ("body", "lit", ""),
    ("body", "lit", "MARK_ENDS"),
    ("arrow", "lit", ""),
    ("body", "glass", ""),
    ("curve", "curve", ""),
    ("floor", "floor", ""),
    ("silhouette", "silhouette", ""),
    ("cover", "blur", ""),
    ("cover", "copy", ""),
    ("panel", "panel", ""),
]


def test_the_list_covers_every_shader():
    listed = {name for vertex, fragment, _ in PROGRAMS for name in (f"{vertex}.vert", f"{fragment}.frag")}
    assert listed == {path.name for path in (ROOT / "shaders").iterdir()}


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")
@pytest.mark.parametrize(("vertex", "fragment", "define"), PROGRAMS)
def test_a_program_compiles_and_links_as_glsl_150(vertex, fragment, define):
    for file in (f"{vertex}.vert", f"{fragment}.frag"):
        Path(file).write_text(shader_source(file, define))
        assert re.match(r"#version 150\n", Path(file).read_text())
    done = subprocess.run(
        ["glslangValidator", "-l", f"{vertex}.vert", f"{fragment}.frag"], capture_output=True, text=True
    )
    assert (done.returncode, "WARNING" in done.stdout) == (0, False), done.stdout
