"""A kind is one folder, and one line in the list."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import networkx as nx
from samples import ROOT, write

USE_IT = """
from math import pi, sin
from pathlib import Path
import pytest
from driver import Driver
from gyroscene import InputError, simulate

scene = "plot = 'twist'\\n[body]\\ninertia = [2, 3, 4]\\n[start]\\nomega = [0, 0, 1]\\n[spring]\\nstiffness = 16\\n"
Path("scene.toml").write_text(scene)
run = simulate("scene.toml", duration=1)["euler"]
assert run.q[-1, 3] == pytest.approx(sin(sin(2) / 4), abs=1e-12)
Path("bad.toml").write_text(scene + "[orbit]\\nperiod = 9")
with pytest.raises(InputError, match="spring: a spring needs"):
    simulate("bad.toml")

app = Driver("scene.toml", size=(1600, 900))
app.wait(1)
app.enter("Stiffness", "25")
assert app.lanes[0].system.torques[0].stiffness == 25 and app.player.run.time > 1
app.picture()
assert "twist" in app.texts and app.app.shots[0].sketches["spring"].labels[0].text == "the spring"
app.click("Equations")
assert any("Hooke's law" in spot for spot in app.spots)
app.click("Simulation", "Remove##spring", "Add physics", "Spring")
assert app.lanes[0].system.torques[0].stiffness == 4
app.close()
"""


def test_a_new_kind_gets_its_keys_sliders_overlay_plot_and_equations():
    for folder in ("gyroscene", "models", "shaders"):
        shutil.copytree(ROOT / folder, folder)
    shutil.copytree(Path(__file__).parent / "spring", "gyroscene/kinds/spring")
    listed = Path("gyroscene/kinds/__init__.py")
    listed.write_text(listed.read_text().replace("KINDS = (", "from .spring import SPRING\nKINDS = (SPRING,"))
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    result = subprocess.run([sys.executable, write(USE_IT, "use.py")], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_nothing_else_imports_a_kind_and_no_import_goes_in_a_circle():
    graph = grimp.build_graph("gyroscene", cache_dir=None)
    imports = [(module, other) for module in graph.modules for other in graph.find_modules_directly_imported_by(module)]
    assert nx.is_directed_acyclic_graph(nx.DiGraph(imports))
    folders = [module for module in graph.find_children("gyroscene.kinds") if graph.find_children(module)]
    importers = {module for module, other in imports if other.startswith(tuple(folders))}
    assert folders and all(module.startswith("gyroscene.kinds") for module in importers)
