"""What a page holds, and its Python, with no browser."""

import base64
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from samples import FLIP_TOML, ROOT, write

from gyroscene.app.web_page.archive import archive_of
from gyroscene.formats.files import bundled
from gyroscene.scene.talk import read_talk

PLAY = """
import json, sys
import numpy
sys.modules.update(dict.fromkeys(("panda3d", "imgui_bundle", "PIL", "tomlkit", "scipy", "mujoco", "manifold3d")))
from gyroscene.page import session
assert session.__file__.startswith(sys.argv[1])
playing = session.Session()
for inputs in json.load(sys.stdin):
    ask = {"seconds": 0.4, "size": [800, 400], "theme": "dark", "sideBySide": False, "inputs": inputs}
    print(playing.answer(json.dumps(ask))[0])
"""


def played(talk, *inputs):
    """From its archive alone, with no library but NumPy."""
    zipfile.ZipFile(io.BytesIO(archive_of(read_talk(write(talk, "talk.toml"))))).extractall("unpacked")
    folder = Path("unpacked").absolute()
    done = subprocess.run(
        [sys.executable, "-c", PLAY, folder], cwd=folder, input=json.dumps(inputs), capture_output=True, text=True
    )
    assert not done.stderr
    return [json.loads(line, parse_constant=pytest.fail) for line in done.stdout.splitlines()]


def test_every_bundled_scene_plays(monkeypatch):
    monkeypatch.setattr("gyroscene.app.web_page.archive._MOST_TAPED_STEPS", 100)
    names = bundled("scenes")
    steps = (step for index in range(len(names)) for step in ([["open", index, ""]], [["step"]]))
    frames = played("".join(f"[[slide]]\nscene = '{name}'\n" for name in names), *steps)
    for name, frame in zip(names, frames[1::2], strict=True):
        assert frame["time"] > 0 and frame["controls"], name
        for lane in frame["lanes"]:
            assert any("body" in draw["program"] for draw in lane["passes"]["picture"]), name
            assert "Stopped" not in "".join(lane["notes"]) or name == "thin-rod", name


def test_a_recorded_engine_says_that_it_cannot_follow_a_slider():
    talk = "[[slide]]\nscene = 'flip'\nmodels = ['ode-live']"
    frames = played(talk, [["open", 0, ""]], [], [["control", "ω₂", 3]])
    assert not frames[1]["lanes"][0]["notes"] and "cannot follow" in frames[2]["lanes"][0]["notes"][0]


def test_a_strange_address_leaves_the_slide_as_it_was_and_says_so():
    strange = (
        "{",
        "[1]",
        "[" * 5000,
        '{"title": "Mine"}',
        '{"body": {"inertia": [-1, 1, 1]}}',
        '{"body": {"inertia": null, "mesh": "missing.stl"}}',
        '{"lane": {"7": 1}}',
        '{"models": ["euler", "decoupled", "bullet", "ode", "mujoco"]}',
    )
    for frame in played("[[slide]]\nscene = 'flip'", *([["open", 0, changes]] for changes in strange)):
        assert "do not fit this slide" in frame["notice"] and not frame["changes"]


@pytest.mark.parametrize(
    ("scene", "refusals"),
    [
        (
            "flip",
            {
                ("I₁", -1): "I₁ must be greater than zero.",
                ("I₁", 1e9): "That would make one moment over a million times another.",
                ("I₂", 1e70): "That is too large a value for I₂.",
                ("ω₁", 1e9): "The body cannot spin faster than 10,000 rad/s here.",
                ("drag/Drag", -1): "Drag cannot be negative.",
            },
        ),
        ("race", {("ground/Slope (°)", -1): "Slope (°) must be from 0 to 60."}),
    ],
)
def test_a_refusal_is_in_a_students_words(scene, refusals):
    edits = ([["control", *edit]] for edit in refusals)
    _, *frames = played(f"[[slide]]\nscene = '{scene}'", [["open", 0, ""]], *edits)
    assert [frame["refusal"] for frame in frames] == [
        {"control": name, "text": text} for (name, _), text in refusals.items()
    ]


def test_part_lists_and_their_limbs_travel_and_no_path_does(command):
    write("[[part]]\nkind = 'box'\nsize = [1, 0.1, 0.1]\nposition = [1, 0, 0]\nmass = 2", "parts/arm.toml")
    limb = "[[limb]]\nshape = 'arm.toml'\nhinge = [0, 0, 0]\naxis = [0, 1, 0]"
    write(f"[[part]]\nkind = 'box'\nsize = [3, 2, 1]\nmass = 2\n{limb}", "parts/trunk.toml")
    write(FLIP_TOML.replace("inertia = [2, 3, 4]", "shape = 'parts/trunk.toml'"))
    (frame,) = played("[[slide]]\nscene = 'scene.toml'\nnotes = 'A cue'", [["open", 0, ""]])
    assert len(frame["lanes"][0]["passes"]["shadowMap"]) == 2
    assert command("render", "talk.toml", "-o", "a.html", "--notes")[0] == 0
    page = Path("a.html").read_text(encoding="utf-8")
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(re.search('"package": "(.*?)"', page)[1])))
    everything = page + "".join(name + archive.read(name).decode() for name in archive.namelist())
    assert "A cue" in page and str(Path.cwd()) not in everything and f"{ROOT}/" not in everything


def test_python_goes_in_only_with_the_flag(command):
    write("def step(q, omega, inertia, torque, dt):\n    return q, omega", "mine.py")
    status, _, message = command("render", "mine.py", "-o", "a.html")
    assert status and "--allow-code" in message and not Path("a.html").exists()
