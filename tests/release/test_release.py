"""What 1.0.0 gave and wrote, which every later version must give and read. The data files here never change."""

import json
from pathlib import Path

import numpy as np
import pytest

import gyroscene
from gyroscene.control.settings import load_settings
from gyroscene.scene.talk import read_talk
from gyroscene.scene.write import with_changes

HERE = Path(__file__).parent


def records(name):
    return [json.loads(line) for line in (HERE / name).read_text(encoding="utf-8").splitlines()]


def groups_of_runs():
    groups = {}
    for run in records("runs.jsonl"):
        groups.setdefault((run["scene"], run["duration"], run["as_model"]), []).append(run)
    return groups


RUNS = groups_of_runs()
# 1.0.0 gave these small tops a gyroscopic term that the real Bullet drops. tests/physics checks the corrected results.
TOO_SMALL_FOR_BULLET = {("top-loops", "bullet"), ("top-sleeping", "bullet")}

# These results were wrong, and the changelog says so. tests/physics/test_corrected_results.py has the right ones.
RK4_UNDER_A_VARYING_TORQUE = {
    (scene, lane) for scene in ("precession", "top-loops", "top-sleeping") for lane in ("euler-rk4", "decoupled-rk4")
}
NEVER_FLIPS = "thin-rod"


@pytest.mark.parametrize(("scene", "duration", "as_models"), RUNS)
def test_trajectories(scene, duration, as_models):
    pinned = RUNS[scene, duration, as_models]
    models = [run["lane"] for run in pinned] if as_models else None
    runs = gyroscene.simulate(scene, duration=duration, every=duration / 2, models=models)
    assert list(runs) == [run["lane"] for run in pinned]
    for then, now in zip(pinned, runs.values(), strict=True):
        if (scene, then["lane"]) in RK4_UNDER_A_VARYING_TORQUE | TOO_SMALL_FOR_BULLET:
            continue
        columns = [now.t, now.q, now.omega, now.momentum, now.energy, *([] if now.angles is None else [now.angles])]
        assert np.column_stack(columns) == pytest.approx(np.array(then["rows"]), rel=1e-9, abs=1e-9), then["lane"]
        assert now.flips == pytest.approx([] if scene == NEVER_FLIPS else then["flips"], abs=1e-9), then["lane"]
        assert (now.stopped_at, now.reason) == (then["stopped_at"], then["reason"])


def assert_same(now, then):
    if isinstance(then, dict):
        assert list(now) == list(then)
        for key in then:
            assert_same(now[key], then[key])
    elif isinstance(then, str | None):
        assert now == then
    else:
        assert np.array(now) == pytest.approx(np.array(then), rel=1e-9, abs=1e-9)


def without_flips(report):
    kept = {key: value for key, value in report.items() if key not in ("growth_rate", "flip_interval")}
    return {key: value | {"flips": []} if isinstance(value, dict) else value for key, value in kept.items()}


@pytest.mark.parametrize("report", records("reports.jsonl"), ids=lambda report: " ".join(report["words"][:2]))
def test_json_reports(command, report):
    words = [HERE / word if word.endswith(".toml") else word for word in report["words"]]
    now = json.loads(command(*words, "--json")[1])
    then = without_flips(report["json"]) if NEVER_FLIPS in words else report["json"]
    # A later version may have more models to compare.
    assert_same({key: now[key] for key in then} if words[0] == "compare" else now, then)


def test_the_keys_of_bench(command):
    figures = json.loads(command("bench", "--size", "64x36", "--json")[1])
    assert list(figures)[:5] == ["renderer", "frame_ms", "frame_p99_ms", "python_ms", "physics_ms"]


def test_a_saved_scene_keeps_its_looks():
    scene = gyroscene.load_scene(HERE / "saved-scene.toml")
    assert (scene.title, scene.speed, scene.plot) == ("My “book” – 100%", 0.5, "drift")
    assert (scene.viewpoint.azimuth_deg, scene.viewpoint.follow) == (-20.5, "body")


def test_copied_slides_run_as_the_scenes_that_they_were_copied_from():
    book, top = read_talk(HERE / "copied-slides.toml").slides
    assert (book.start_at, book.slow_flips, top.start_at, top.scene.camera) == (2.5, True, 0.25, "side")
    assert [run.omega[0].tolist() for run in gyroscene.simulate(book.scene, duration=0).values()] == [
        [1, 4, 0],
        [5, 0.1, 0],
    ]
    for slide, file in ((book, "saved-scene.toml"), (top, "saved-top.toml")):
        # The slide works its mass out from the shape, and the last digit of that depends on the processor.
        mass = gyroscene.load_scene(HERE / file).lanes[0].body.mass
        assert slide.scene.lanes[0].body.mass == pytest.approx(mass, rel=1e-15, abs=0)
        scenes = (with_changes(slide.scene, {"body": {"mass": mass}}, file), HERE / file)
        copied, saved = (gyroscene.simulate(scene, duration=1)["euler"] for scene in scenes)
        assert np.array_equal(copied.q, saved.q)


def test_settings():
    settings = load_settings(HERE / "settings.toml")
    assert (settings.theme, settings.text_size) == ("light", 1.3)
