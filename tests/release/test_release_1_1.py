"""What 1.1.0 added, which every later version must give and read. The data files never change."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from release.test_release import assert_same, records
from ui.test_versions import old_draft

import gyroscene
from gyroscene.scene.talk import read_talk
from gyroscene.view.palette import PALETTES
from gyroscene.words.paragraph import lay_out_prose

RUNS = records("1.1.0/runs.jsonl")


@pytest.fixture(autouse=True)
def files():
    shutil.copytree(Path(__file__).parent / "1.1.0", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("scene", dict.fromkeys(run["scene"] for run in RUNS))
def test_trajectories(scene):
    pinned = [run for run in RUNS if run["scene"] == scene]
    runs = gyroscene.simulate(scene, duration=2, every=1, models=pinned[0]["models"])
    assert list(runs) == [run["lane"] for run in pinned]
    for then, now in zip(pinned, runs.values(), strict=True):
        columns = [now.t, now.q, now.omega, now.momentum, now.energy, *([] if now.angles is None else [now.angles])]
        assert np.column_stack(columns) == pytest.approx(np.array(then["rows"]), rel=1e-9, abs=1e-9), then["lane"]
        assert now.reason == then["reason"]


def keys_of(value):
    if isinstance(value, dict):
        return {(key, *inner) for key in value for inner in {(), *keys_of(value[key])}}
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("report", records("1.1.0/reports.jsonl"), ids=lambda report: " ".join(report["words"][:2]))
def test_json_reports(command, report):
    now = json.loads(command(*report["words"], "--json")[1])
    assert keys_of(report["json"]) <= keys_of(now)
    if report["words"][0] == "inspect":
        assert_same(now, report["json"])


def test_a_talk_keeps_its_words_and_their_colours():
    talk = read_talk(Path("talk.toml"))
    words, damper, on = talk.slides
    assert (talk.warnings, damper.pause_at, damper.reveal, on.fresh, on.headings) == ((), (2.0,), True, False, False)
    pixels = lay_out_prose(words.words.page.blocks[-1], 100, 2000).painted(PALETTES["dark"], "text")
    colours = {tuple(colour) for colour in pixels[pixels[..., 3] == 255][:, :3].tolist()}
    for role in ("text", "omega", "coupling", "torque"):
        assert tuple(round(255 * part) for part in PALETTES["dark"][role]) in colours


def test_a_draft(drive):
    old_draft(Path("talk.toml"), Path("draft.toml").read_text())
    app = drive(talk="talk.toml", size=(1600, 900), sidebar=True)
    app.press("h")
    app.click("Talk", "Use the draft")
    assert app.workspace.presenter.talk.source == Path("draft.toml").read_text()
