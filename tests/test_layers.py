import ast
import doctest
import subprocess
import sys

from samples import ROOT

import gyroscene

LAYERS = ["physics", "formats", "shapes", "explain", "scene", "simulation", "control", "view", "ui", "app", "cli"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            yield (node.module or "").split(".")[0]


def test_imports_point_one_way_and_toolkits_stay_in_their_layers():
    assert {path.parent.name for path in ROOT.glob("gyroscene/*/*.py")} == set(LAYERS)
    for path in ROOT.glob("gyroscene/*/*.py"):
        layer, used = path.parent.name, set(imports(path))
        assert not used & set(LAYERS[LAYERS.index(layer) + 1 :]), path
        assert "direct" not in used, path
        assert layer in ("view", "ui", "app") or not used & {"panda3d", "imgui_bundle"}, path


def modules_after(*words):
    code = f"import sys; from gyroscene.cli import main; main({list(words)}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    return set(done.stdout.split())


def test_heavy_libraries_load_only_when_used(tmp_path):
    drawn = modules_after("render", "racket", "--size", "64x64", "-o", str(tmp_path / "a.png"))
    assert "panda3d" in drawn
    assert not drawn & {"trimesh", "scipy", "av"}
    assert not modules_after("inspect", "top") & {"panda3d", "imgui_bundle"}


def test_the_public_api_is_what_was_promised():
    assert set(gyroscene.__all__) == {"InputError", "Scene", "Trajectory", "__version__", "load_scene", "simulate"}
    assert doctest.testmod(gyroscene)[:2] == (0, 2)
