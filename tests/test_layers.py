import doctest
import shutil
import subprocess
import sys

import pytest
from samples import ROOT, write

import gyroscene

LINT = "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"


def lint(folder):
    return subprocess.run([sys.executable, "-c", LINT], cwd=folder, capture_output=True, encoding="utf-8")


def test_imports_point_one_way_and_toolkits_stay_in_their_layers():
    done = lint(ROOT)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("line", ["from gyroscene.ui import interface", "from .. import ui", "import panda3d.core"])
def test_an_import_the_wrong_way_is_seen_however_it_is_written(line):
    shutil.copytree(ROOT / "gyroscene", "gyroscene")
    shutil.copy(ROOT / "pyproject.toml", ".")
    write(line, "gyroscene/scene/stray.py")
    assert "gyroscene.scene.stray" in lint(".").stdout


def modules_after(*words):
    code = f"import sys; from gyroscene.cli import main; main({list(words)}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    return set(done.stdout.split())


def test_heavy_libraries_load_only_when_used(tmp_path):
    drawn = modules_after("render", "racket", "--size", "64x64", "-o", str(tmp_path / "a.png"))
    assert "panda3d" in drawn
    assert not drawn & {"trimesh", "scipy", "av", "tomlkit", "tqdm", "platformdirs"}
    assert not modules_after("inspect", "top") & {"panda3d", "imgui_bundle"}


def test_the_public_api_is_what_was_promised():
    assert set(gyroscene.__all__) == {"InputError", "Scene", "Trajectory", "__version__", "load_scene", "simulate"}
    assert doctest.testmod(gyroscene)[:2] == (0, 2)
