"""Any input loads or gives our error, and whatever is saved reads back equal."""

import tomllib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import write

import gyroscene
from gyroscene import InputError
from gyroscene.bodies.body_table import BodyTable
from gyroscene.bodies.pivot import PivotTable
from gyroscene.bodies.start import StartTable
from gyroscene.bodies.torques import PulseTable
from gyroscene.formats.files import assets, bundled
from gyroscene.formats.keys import keys_of
from gyroscene.formats.table import toml_text
from gyroscene.kinds.axle.table import AxleTable
from gyroscene.kinds.combined import predict
from gyroscene.kinds.damper.table import DamperTable
from gyroscene.kinds.flight.table import FlightTable
from gyroscene.kinds.ground.contacts import ContactTable
from gyroscene.kinds.ground.table import GroundTable
from gyroscene.kinds.orbit.table import OrbitTable
from gyroscene.kinds.top.controls import top_motion
from gyroscene.kinds.top.starts import MOTIONS
from gyroscene.kinds.wheels.table import WheelTable
from gyroscene.scene.library import catalogue
from gyroscene.scene.scene import KEYS
from gyroscene.scene.tables import LaneTable
from gyroscene.scene.talk import SLIDE_KEYS, read_talk
from gyroscene.scene.viewpoint import Viewpoint
from gyroscene.scene.write import save_scene, with_changes
from gyroscene.shapes.parts import read_part_list

NUMBERS = st.floats() | st.integers(-3, 400) | st.sampled_from([0, 1e-320, 1e-60, 1e-9, 1e9, 1e60, 10**400])
WORDS = st.text(max_size=8) | st.sampled_from(["euler-angles", "top", "lathe", "ride", "a.stl", "/", "flip"])
VALUES = st.one_of(
    NUMBERS,
    st.lists(NUMBERS, min_size=3, max_size=4),
    st.recursive(
        NUMBERS | WORDS | st.booleans(),
        lambda inner: (
            st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["spin", "body", "model", "a"]), inner)
        ),
        max_leaves=5,
    ),
)


@st.composite
def damaged(draw, folder, names):
    """A bundled file with a value or two, anywhere in it, replaced or removed."""
    document = tomllib.loads((assets(folder) / f"{draw(st.sampled_from(names))}.toml").read_text("utf-8"))
    for key in ("slide", "part"):
        del document.get(key, [])[4:]
    for _ in range(draw(st.integers(1, 2))):
        holder = document
        while holder:
            key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            if isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 4)):
                holder = holder[key]
            elif draw(st.integers(0, 6)):
                holder[key] = draw(VALUES)
                break
            else:
                del holder[key]
                break
    return toml_text(document)


def runs_or_is_refused(text):
    with suppress(InputError):
        scene = gyroscene.load_scene(write(text))
        assert np.isfinite(scene.lanes[0].body.figure.surface.vertices).all()
        assert "nan" not in repr(predict(scene.lanes[0].system, scene.lanes[0].start))
        save_scene(scene, Path("saved.toml"))
        assert gyroscene.load_scene("saved.toml") == scene
        for run in gyroscene.simulate(scene, duration=0.002, rate=1000).values():
            assert np.isfinite(run.omega).all()


@given(damaged("scenes", bundled("scenes")))
def test_a_damaged_scene_runs_or_is_refused(text):
    runs_or_is_refused(text)


# A table that is in order, for each key to be tried in.
TABLES = {
    "body": (BodyTable, {"tensor": [[2, 0.1, 0], [0.1, 3, 0], [0, 0, 4]]}),
    "start": (StartTable, {"omega": [1, 2, 3]}),
    "pivot": (PivotTable, {"center_of_mass": [0, 0.1, 0.1]}),
    "damper": (DamperTable, {"inertia": 1, "friction": 1}),
    "orbit": (OrbitTable, {"period": 9}),
    "axle": (AxleTable, {"axis": [1, 2, 3]}),
    "flight": (FlightTable, {}),
    "ground": (GroundTable, {}),
    "contact": (ContactTable, [{"radii": [1, 1, 1]}]),
    "camera": (Viewpoint, {}),
    "pulse": (PulseTable, [{"from": 0, "until": 1, "body": [1, 0, 0]}]),
    "wheel": (WheelTable, [{"axis": [1, 0, 0], "momentum": 1}]),
    "lane": (LaneTable, [{"model": "euler"}]),
    "camera_path": (Viewpoint, [{"at": 1}]),
}
MATRICES = st.lists(st.lists(NUMBERS, min_size=3, max_size=3), min_size=3, max_size=3)
FOR_ANY_KEY = VALUES | MATRICES | st.lists(NUMBERS, min_size=2, max_size=2)


@pytest.mark.parametrize("table", ["", *TABLES])
@settings(max_examples=25)
@given(value=FOR_ANY_KEY)
def test_each_key_of_a_scene_takes_any_value_or_refuses_it(table, value):
    scene = {"body": {"inertia": [2, 3, 4], "mass": 1}, "start": {"omega": [1, 2, 3]}}
    kind, usual = TABLES.get(table, (None, None))
    for key in keys_of(kind) if table else KEYS:
        inner = [usual[0] | {key: value}] if isinstance(usual, list) else (usual or {}) | {key: value}
        runs_or_is_refused(toml_text(scene | ({table: inner} if table else inner)))


@settings(max_examples=30)
@given(FOR_ANY_KEY | st.text("$\\{}^_-*`#<&\n ax\u0307中", max_size=14))
def test_each_key_of_a_slide_takes_any_value_or_refuses_it(value):
    for key in SLIDE_KEYS:
        try:
            (slide,) = read_talk(write(toml_text({"slide": [{"scene": "flip", key: value}]}))).slides
        except InputError as error:
            assert "slide 1" in str(error)
        else:
            assert key in slide.keys


@given(damaged("talks", bundled("talks")))
def test_a_damaged_talk_loads_or_is_refused(text):
    with suppress(InputError):
        assert read_talk(write(text)).slides


@given(damaged("models", bundled("models")))
def test_a_damaged_part_list_loads_or_is_refused(text):
    with suppress(InputError):
        shape = read_part_list(write(text))
        assert np.isfinite([*shape.gyration, *shape.surface.vertices.ravel(), *shape.surface.normals.ravel()]).all()


@pytest.mark.parametrize("reader", [gyroscene.load_scene, read_talk, read_part_list])
@given(data=st.binary(max_size=60))
def test_junk_is_refused(reader, data):
    Path("junk.toml").write_bytes(data)
    with pytest.raises(InputError, match=r"junk\.toml"):
        reader(Path("junk.toml"))


@given(
    st.sampled_from(
        [entry.name for entry in catalogue() if entry.group in ("Free bodies", "Real things", "Heavy tops")]
    ),
    st.text(max_size=30),
    st.tuples(*[st.floats(-100, 100)] * 3),
    st.tuples(*[st.floats(0.1, 1)] * 4),
)
def test_whatever_is_saved_reads_back_equal(name, text, omega, q):
    lanes = [{"model": "ode", "name": text, "title": text, "substeps": 3, "omega": omega}]
    changes = {"title": text, "start": {"omega": omega, "orientation": q}, "torque": {"world": omega}, "lane": lanes}
    scene = with_changes(gyroscene.load_scene(name), changes, "test")
    save_scene(scene, Path("saved.toml"))
    assert gyroscene.load_scene("saved.toml") == scene


@given(
    st.sampled_from(list(MOTIONS)),
    st.floats(0, 180),
    st.floats(-5000, 5000),
    st.sampled_from([0, 1e-300, 1e-9, 9.81, 1e9, 1e59]),
)
def test_a_tops_button_gives_a_start_or_a_reason(motion, tilt, spin, gravity):
    start = {"angles_deg": {"nutation": tilt}, "rates": {"spin": spin}}
    scene = with_changes(gyroscene.load_scene("top"), {"start": start, "pivot": {"gravity": gravity}}, "test")
    with suppress(InputError):
        scene = with_changes(scene, top_motion(scene.lanes[0], motion), "test")
        assert "nan" not in repr(predict(scene.lanes[0].system, scene.lanes[0].start))


@pytest.mark.parametrize("name", bundled("scenes"))
def test_every_bundled_scene_is_saved_whole(name):
    scene = gyroscene.load_scene(name)
    save_scene(scene, Path("saved.toml"))
    assert gyroscene.load_scene("saved.toml") == scene
