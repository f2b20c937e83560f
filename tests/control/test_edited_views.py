"""An edited view, and what is made from it: its slide, its saved scene and its description."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from samples import write

from gyroscene import InputError, load_scene, simulate
from gyroscene.control import lane_list, scene_edits
from gyroscene.control.player import Player
from gyroscene.control.screen import Screen
from gyroscene.control.settings import Settings
from gyroscene.control.slide_capture import lanes_in_view, view_as_a_slide
from gyroscene.control.workspace import Workspace
from gyroscene.formats import keys
from gyroscene.formats.table import toml_text
from gyroscene.kinds import KINDS
from gyroscene.scene.talk import read_talk

SCENES = ("flip", "top", "hammer", "backspin", "race", "two-turns", "damper", "skater", "tippe-top", "drop", "mixed")
MIXED = """
loop = 2
camera_path = [{ at = 0, view = "front" }, { at = 1, view = "top" }]
body = { shape = "racket", inertia = [2, 3, 4], axes = "own", mass = 2 }
start = { omega = [1, 2, 3], orientation = [1, 1, 0, 0] }
torque = { drag = 0.1 }
pulse = [{ from = 0, until = 1, body = [1, 0, 0] }]
lane = [{ model = "euler", torque = { drag = 1 }, omega = [3, 0, 1] }, { model = "decoupled" }]
"""
CHANGES = (
    {"loop": None},
    {"loop": 3},
    {"rate": 120},
    {"camera_path": None},
    {"plot_span": 2, "speed": 0.5, "backdrop": "stars"},
    {"models": ["euler"]},
    {"start": {"omega": [1, 0, 2]}},
    {"torque": {"drag": 0.01}},
)
LANE_CHANGES = (
    {"start": {"omega": [0, 3, 1]}},
    {"start": {"orientation": None}},
    {"start": {"velocity": None}},
    {"start": {"angles_deg": {"nutation": 20}, "rates": {"spin": 9}}},
    {"body": {"mass": 3}},
    {"body": {"mass": None}},
    {"body": {"inertia": [3, 4, 5]}},
    {"body": {"inertia": None, "tensor": None, "axes": None}},
    {"torque": {"body": [0.001, 0, 0]}},
    {"torque": None},
    {"pulse": None},
    {"pose": {"time": 1}},
    {"ground": {"friction": 0.4}},
    {"flight": None, "ground": None, "start": {"position": None, "velocity": None}},
    *({kind.name: None} for kind in KINDS),
    *({kind.name: []} for kind in KINDS if kind.most_rows),
)
ADDED = {kind.name: kind for kind in KINDS if kind.sidebar.add and kind.name != "crowd"}
EDITS = st.one_of(
    st.tuples(st.just("scene"), st.sampled_from(CHANGES)),
    st.tuples(st.just("lane"), st.sampled_from(LANE_CHANGES)),
    st.tuples(st.sampled_from(["add", "add alone"]), st.sampled_from(list(ADDED))),
    st.tuples(st.sampled_from(["own", "share"]), st.sampled_from(["body", "start", "torque"])),
    st.tuples(st.just("shape"), st.sampled_from(["ball", "wheel", None])),
    st.tuples(st.just("model"), st.sampled_from(["decoupled", "euler", "bullet"])),
    st.tuples(st.just("select"), st.integers(0, 2)),
    st.tuples(st.just("solo"), st.none()),
)


def workspace_of(name):
    scene = load_scene(write(MIXED, "mixed.toml") if name == "mixed" else name)
    return Workspace(Player(scene), Screen(), Settings())


def make_edit(player, action, value):
    """Make an edit as the sidebar does."""
    scene = player.scene
    index = player.selected
    match action:
        case "scene":
            player.change(value)
        case "lane":
            player.change_lane(value)
        case "add" | "add alone" if (
            ADDED[value] not in scene.lanes[index].kinds and scene.lanes[index].spec.model_name != "turns"
        ):
            player.change(scene_edits.with_kind(scene, index, ADDED[value], alone=action == "add alone"))
        case "own":
            player.change(scene_edits.with_own_table(scene.setup, index, value, True))
        case "share" if value in scene.lanes[index].spec.given:
            player.change(scene_edits.with_own_table(scene.setup, index, value, False))
        case "shape":
            player.change_lane(scene_edits.with_shape(scene.lanes[index], value))
        case "model":
            player.set_lanes(lane_list.with_model(player.lane_list, index, value))
        case "select":
            player.select(value)
        case "solo":
            player.solo = True


@settings(max_examples=200)
@given(st.sampled_from(SCENES), st.lists(EDITS, min_size=1, max_size=5))
@example("hammer", [("scene", {"loop": None})])
@example("backspin", [("lane", {"start": {"orientation": None}})])
@example("mixed", [("lane", {"body": {"inertia": None, "tensor": None, "axes": None}})])
@example("mixed", [("lane", {"torque": {"drag": 0.5}})])
def test_any_edited_view_and_its_slide_run_alike(name, edits):
    workspace = workspace_of(name)
    for edit in edits:
        with suppress(InputError):
            make_edit(workspace.player, *edit)
    view = lanes_in_view(workspace)
    talk = read_talk(write(toml_text({"slide": [view_as_a_slide(workspace)]}), "talk.toml"))
    slide = talk.slides[0].scene
    assert not talk.warnings
    assert keys.written(slide, defaults=True) == keys.written(view, defaults=True)
    assert slide.setup.rate == view.setup.rate
    for ours, theirs in zip(slide.lanes, view.lanes, strict=True):
        assert (ours.body, ours.system, ours.start) == (theirs.body, theirs.system, theirs.start)
    slide_runs, view_runs = (simulate(scene, duration=0.02) for scene in (slide, view))
    assert list(slide_runs) == list(view_runs)
    for lane, run in view_runs.items():
        assert np.array_equal(slide_runs[lane].q, run.q) and np.array_equal(slide_runs[lane].omega, run.omega)


@pytest.mark.parametrize(
    "changes",
    [
        {"start": {"omega": [0, 0, -90]}},
        {"start": {"velocity": [0, 0, 0]}},
        {"ground": {"friction": 0}},
        {"flight": {"gravity": 1}},
        {"torque": {"drag": 0.001}},
        {"body": {"shape": "hoop"}},
        {"models": ["decoupled"]},
        {"rate": 30},
    ],
    ids=str,
)
def test_a_description_goes_when_what_is_simulated_changes(changes):
    workspace = workspace_of("backspin")
    workspace.player.change(changes)
    assert workspace.player.heading[1] == "Changed from “A ball with backspin”."
    workspace.files.save(Path("saved.toml"))
    assert load_scene("saved.toml").description == ""


def test_a_description_stays_through_changes_to_the_view_and_returns_when_an_edit_is_undone():
    player = workspace_of("flip").player
    heading = player.heading
    player.change({"speed": 2, "show": [], "loop": 5, "camera": "top"})
    player.set_lanes(lane_list.with_title(player.lane_list, 0, "Cheap"))
    assert player.heading == heading
    player.toggle_coupling()
    assert player.scene.description == ""
    player.toggle_coupling()
    assert player.heading == heading
    player.run.go_to(1)
    player.change({"torque": {"drag": 1}})
    player.run.go_to(2)
    assert player.scene.description == ""
    player.run.go_to(0.5)
    assert player.heading == heading
