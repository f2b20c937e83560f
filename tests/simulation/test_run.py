import pickle

import numpy as np
import pytest
from samples import free_body, free_scene
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.control.player import Player
from gyroscene.formats.files import bundled
from gyroscene.physics.measurements import momentum
from gyroscene.physics.solvers.source import FixedStep
from gyroscene.physics.torques import Drag
from gyroscene.scene.models import MODELS, OWN_MODELS
from gyroscene.scene.write import document_of
from gyroscene.simulation.run import FRAME_WORK, Run
from gyroscene.simulation.sampling import samples_of
from gyroscene.simulation.time_series import TimeSeries


def playing(name="flip"):
    player = Player(load_scene(name), FRAME_WORK)
    player.clock.budget = 60
    return player


@pytest.mark.parametrize("frame", [1 / 23, 1 / 60, 1 / 144])
def test_any_frame_rate_gives_the_numbers_of_simulate(frame):
    player, random = playing("engines"), np.random.default_rng(0)
    while player.run.time < 5:
        player.tick(frame * random.uniform(0.5, 1.5))
        samples_of(player.run)
    runs = simulate("engines", duration=player.run.now.time).values()
    assert [lane.state[:2] for lane in player.run.now.lanes] == [
        (tuple(run.q[-1]), tuple(run.omega[-1])) for run in runs
    ]


def test_the_picture_between_steps_is_the_true_motion():
    run = Run(free_scene((2, 3, 4), (3, 50, 3), "rate = 10").setup)
    run.go_to(0.37)
    fine = simulate(free_scene((2, 3, 4), (3, 50, 3)), duration=0.37, rate=100)["euler"]
    assert samples_of(run)[1].state.q == pytest.approx(fine.q[-1], abs=1e-11)


def edited_run():
    player, seen = playing(), {}
    edits = {
        100: lambda: player.change({"torque": {"body": (1, 0, 0)}}),
        217: player.toggle_coupling,
        301: lambda: player.flick((1, 2, 3)),
    }
    for step in range(500):
        edits.get(step, lambda: None)()
        seen[step] = player.run.now
        player.step()
    return player, seen


def test_a_replay_repeats_the_run_bit_for_bit_with_its_edits():
    player, seen = edited_run()
    assert seen[499].lanes[1].spec.model_name == "decoupled"
    player.scrub(41 / 60)
    for step in range(41, 500):
        assert player.run.now == seen[step]
        player.step()
    for step in range(499, 200, -1):
        player.step(-1)
        assert player.run.now == seen[step]
    assert list(player.run.replay().snapshots()) == [seen[step] for step in range(202)]


def test_a_change_after_a_rewind_forgets_the_future():
    player, _ = edited_run()
    player.scrub(50 / 60)
    assert not player.scene.setup.torque
    player.change({"torque": {"drag": 0.1}})
    player.run.go_to(499 / 60)
    assert player.lane.system == free_body((2, 3, 4), (Drag(0.1),))
    times = player.run.trace(player.lane).series("omega", 0, 9, 1000).times
    assert (np.diff(times) >= 0).all()


def test_a_flick_gives_every_lane_the_same_impulse():
    player = playing("engines")
    player.run.go_to(4)
    before = [momentum(lane.system, lane.state) for lane in player.run.now.lanes]
    player.flick((1, 2, 3))
    after = [momentum(lane.system, lane.state) for lane in player.run.now.lanes]
    assert np.subtract(after, before) == pytest.approx(np.tile((1, 2, 3), (4, 1)))


def test_ten_minutes_are_remembered_and_no_more():
    run = Run(free_scene((2, 3, 4), (0.01, 0.5, 0.01), "rate = 2").setup)
    run.go_to(900)
    then = run.now
    run.go_to(1490)
    run.go_to(900)
    assert run.now == then
    run.go_to(0)
    assert 870 <= run.time <= 890


def test_a_stall_causes_no_burst():
    player = playing()
    player.tick(0.1)
    player.tick(10)
    assert player.run.time == pytest.approx(0.2)
    assert player.clock.speed_reached > 0.85


def test_very_slow_frames_still_move_and_say_so():
    player = playing()
    for _ in range(20):
        player.tick(1)
    assert (player.run.time, player.clock.speed_reached < 0.3) == (pytest.approx(2), True)


def test_when_the_budget_is_spent_time_slows_and_says_so():
    player = playing()
    player.clock.budget = 1e-9
    for _ in range(30):
        player.tick(0.1)
    assert (player.run.now.step, player.clock.speed_reached < 0.3) == (30, True)


@pytest.mark.parametrize(("frame", "steps"), [(1 / 60, 3), (1 / 30, 3), (1 / 15, 5), (0.4, 7)])
def test_a_slow_frame_may_step_for_longer_but_not_without_end(monkeypatch, frame, steps):
    player = playing()
    player.clock.budget = 0.01
    monkeypatch.setattr("gyroscene.simulation.clock.perf_counter", lambda: 0.0045 * player.run.now.step)
    player.clock.tick(player.run, frame, speed=100)
    assert player.run.now.step == steps


def test_a_torque_left_on_freezes_its_lane_at_the_limit():
    player = Player(free_scene((2, 3, 4), (0, 0, 5), "rate = 10"), FRAME_WORK)
    player.change({"torque": {"body": (0, 0, 4000)}, "models": ["jolt", "euler"]})
    player.run.go_to(12)
    jolt, euler = (lane.stop for lane in player.run.now.lanes)
    assert "10,000 rad/s" in jolt.reason
    assert "fit a frame" in euler.reason
    assert euler.time < jolt.time


def test_jump_lands_just_before_each_flip_in_turn():
    player = playing()
    player.clock.playing = False
    for flip in (3.8062, 10.4215):
        player.jump_to_flip()
        for _ in range(60):
            player.tick(1 / 60)
        assert player.run.time == pytest.approx(flip - 1.25, abs=1e-3)


def test_slow_motion_eases_through_a_flip_only():
    player = playing()
    player.slow_flips = True
    assert player.speed == pytest.approx(1, abs=0.01)
    player.run.go_to(3.8)
    assert player.speed == pytest.approx(0.25, abs=0.01)


def test_thinning_never_hides_a_peak():
    run = Run(load_scene("flip").setup)
    run.go_to(100)
    truth = simulate("flip", duration=100)["euler"].omega
    for most in (20, 300):
        lines = run.trace(run.now.lanes[1]).series("omega", 0, 100, most).values
        assert lines.shape[1] <= most + 4
        assert (lines.max(axis=1).tolist(), lines.min(axis=1).tolist()) == (
            truth.max(axis=0).tolist(),
            truth.min(axis=0).tolist(),
        )


@pytest.mark.parametrize(("rate", "spin"), [(10, 20), (60, 100), (2000, 5)])
def test_trails_stay_smooth_at_any_spin_and_rate(rate, spin):
    run = Run(free_scene((2, 3, 4), (spin, spin / 2, spin / 2), f'rate = {rate}\nmodels = ["jolt", "euler"]').setup)
    run.go_to(1)
    for sample in samples_of(run):
        tips = sample.path(0.5)[:, 1:4]
        assert np.linalg.norm(np.diff(tips, axis=0), axis=1).max() < 0.2
        assert len(tips) < 20 * spin


def test_trails_grow_again_when_a_fast_run_is_rewound_past_them():
    scene = free_scene((2, 3, 4), (100, 150, 100), 'models = ["jolt"]')
    run, fresh = Run(scene.setup), Run(scene.setup)
    run.go_to(60)
    assert run.trace(run.now.lanes[0]).since > 5
    for time in (2.4, 3.2, 50.4, 50.9):
        run.go_to(time)
        fresh.go_to(time)
        assert np.array_equal(samples_of(run)[0].path(0.2), samples_of(fresh)[0].path(0.2))


def test_a_lane_added_later_leaves_a_removed_lanes_past_alone():
    player = playing()
    player.run.go_to(4)
    trail = samples_of(player.run)[1].path(2)
    for time, models in ((5, ["decoupled"]), (6, ["decoupled", "jolt"])):
        player.run.go_to(time)
        player.change({"models": models})
    player.scrub(4)
    assert np.array_equal(samples_of(player.run)[1].path(2), trail)


@pytest.mark.parametrize("torque", [{"body": (1e12, 0, 0)}, {"drag": 1e6}])
def test_a_picture_between_steps_does_no_more_work_than_a_step_may(torque):
    player = playing()
    player.tick(0.025)
    player.change({"torque": torque, "models": ["jolt", "euler"]})
    jolt, euler = samples_of(player.run)
    assert (jolt.euler, euler.state) == tuple(lane.state for lane in player.run.now.lanes)


def test_lanes_that_swap_their_spins_start_again():
    player = playing("book")
    player.run.go_to(1)
    lanes = document_of(player.scene)["lane"]
    lanes[0]["omega"], lanes[1]["omega"] = lanes[1]["omega"], lanes[0]["omega"]
    player.change({"lane": lanes})
    assert player.run.now.lanes[0].state.omega == lanes[0]["omega"]


@pytest.mark.parametrize(("model", "omega"), [("jolt", (0.05, 5, 0.05)), ("euler", (5, 0.05, 0.05))])
def test_jump_answers_without_looking_ahead_when_no_flip_can_come(model, omega, monkeypatch):
    player = Player(free_scene((2, 3, 4), omega, f'models = ["{model}"]'))
    monkeypatch.delattr("gyroscene.simulation.snapshot.Stepper")
    with pytest.raises(InputError, match="No flip"):
        player.jump_to_flip()


def test_jump_gives_up_on_a_motion_too_fast_to_follow():
    player = Player(free_scene((2, 3, 4), (0.05, 5, 0.05)))
    player.change({"torque": {"body": (1e30, 0, 0)}})
    with pytest.raises(InputError, match="No flip"):
        player.jump_to_flip()


def test_a_time_series_keeps_only_its_newest_rows():
    series = TimeSeries(2, 100)
    for number in range(1000):
        series.append((number, -number))
    rows = series.between(0, 1000)
    assert 87 < len(rows) <= 100
    assert rows[:, 1].tolist() == [-number for number in range(1000 - len(rows), 1000)]


def test_a_source_is_stepped_once_a_step_and_gets_its_memory_back_after_a_rewind(monkeypatch):
    calls, jolt = [], OWN_MODELS["jolt"].source

    class Counting(FixedStep):
        step = jolt.step

        def advance(self, system, t, state, memory, dt, budget):
            calls.append((round(t / dt), memory or 0, dt))
            return super().advance(system, t, state, memory, dt)._replace(memory=(memory or 0) + 1)

    monkeypatch.setitem(MODELS, "jolt", OWN_MODELS["jolt"]._replace(source=Counting()))
    player = Player(free_scene((2, 3, 4), (3, 50, 3), 'models = ["jolt"]'))
    for _ in range(100):
        player.tick(1 / 143)
        samples_of(player.run)
    assert calls == [(step, step, 1 / 60) for step in range(player.run.now.step + 1)]
    player.scrub(0.2)
    assert all(step == memory for step, memory, _ in calls)


def test_every_change_meets_the_readers_limits_and_a_look_never_touches_the_run():
    player, seen = edited_run()
    player.scrub(1)
    with pytest.raises(InputError, match="speed"):
        player.change({"speed": -5})
    player.change({"speed": 2})
    player.toggle_overlay("ghost")
    player.scrub(499 / 60)
    assert (player.run.now, player.scene.setup, player.scene.speed) == (seen[499], seen[499].setup, 2)


def test_a_flick_stirs_different_bodies_alike():
    player = playing("racket-and-book")
    player.flick((0, 0.01, 0))
    racket, book = (
        np.linalg.norm(np.subtract(lane.state.omega, lane.setup.start.omega)) for lane in player.run.now.lanes
    )
    assert racket == pytest.approx(book, rel=0.1)


def test_tilt_and_separation_are_the_angles_that_they_say():
    run, (first, second) = Run(load_scene("drift-apart").setup), simulate("drift-apart", duration=20).values()
    run.go_to(20)
    tilt, separation = (run.trace(run.now.lanes[0]).series(name, 0, 20, 99) for name in ("tilt", "separation"))
    a, b = (Rotation.from_quat(lane.q, scalar_first=True) for lane in (first, second))
    cosines = a.apply((0, 1, 0)) @ first.momentum[0] / np.linalg.norm(first.momentum[0])
    assert tilt.greatest[0] == pytest.approx(np.degrees(np.arccos(cosines.min())))
    assert 10 ** separation.greatest[0] == pytest.approx(np.degrees((a.inv() * b).magnitude().max()))


def test_a_plot_of_the_whole_run_reaches_back_past_the_fine_bins():
    run = Run(free_scene((2, 3, 4), (0, 0, 300), 'rate = 2000\nmodels = ["jolt"]\n[torque]\ndrag = 0.2').setup)
    run.go_to(13)
    series = run.trace(run.now.lanes[0]).series("omega", 0, 13, 300)
    assert series.values[2] == pytest.approx(300 * np.exp(-0.05 * series.times), rel=0.002)
    assert (series.times[0], series.times[-1]) == pytest.approx((0, 13), abs=0.02)


def test_every_bundled_run_can_be_sent_to_another_process():
    for name in bundled("scenes"):
        run = Run(load_scene(name).setup)
        samples_of(run)
        assert pickle.loads(pickle.dumps(run)).now.lanes[0].state == run.now.lanes[0].state, name
