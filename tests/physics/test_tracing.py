"""The tracer, against the same equations run as they are written."""

from dataclasses import replace

import numpy as np
import pytest
from samples import BOX, FLIP, scene_from
from trees import random_tree

from gyroscene import load_scene
from gyroscene.physics import equations, rolling
from gyroscene.physics.state_vector import to_vector
from gyroscene.physics.torques import Drag, WorldTorque
from gyroscene.physics.tracing import bind, binding, codegen, fold, maximum, minimum, unpack, where

SCENES = ("flip", "top", "skater", "cat", "dumbbell", "explorer", "reaction-wheel", "hyperion", "rattleback")


def cases():
    for seed in range(6):
        system, start = random_tree(seed)
        yield replace(system, torques=(Drag(0.1), WorldTorque((1.0, 2.0, 3.0)))), start
    for lane in (load_scene(name).lanes[-1] for name in SCENES):
        yield replace(lane.system, ground=lane.system.ground if lane.system.forces else None), lane.start


@pytest.mark.parametrize("coupled", [True, False])
def test_traced_equations_give_the_same_bits_as_untraced_ones(coupled):
    random = np.random.default_rng(1)
    for system, start in cases():
        rates = rolling.rates if system.ground else equations.rates
        for t in (0.0, 0.3, 2.7):
            smooth = system.during(t)
            y = tuple(number + random.normal(0, 0.1) for number in to_vector(system, start))
            assert bind(rates, smooth, coupled)(t, y) == rates(smooth, coupled, t, y)


def test_the_same_trace_runs_on_arrays():
    system, start = random_tree(3)
    rows = np.array(to_vector(system, start))[:, None] + np.random.default_rng(0).normal(0, 0.1, 5)
    together = np.array(bind(equations.rates, system, True, on_arrays=True)(0.0, tuple(rows)))
    one_by_one = [equations.rates(system, True, 0.0, tuple(column)) for column in rows.T.tolist()]
    assert pytest.approx(np.array(one_by_one), rel=1e-12, abs=1e-12) == together.T


def clipped_sum(limit, rows):
    def add_row(total, row):
        low, high = unpack(row, like=(0.0, 0.0))
        return total + where(low, minimum(low, limit), maximum(high, -limit))

    return fold(add_row, 0.0, rows)


def test_loops_and_choices_are_traced():
    rows = [(3.0, 9.0), (-1.0, -7.0), (0.5, 9.0), (0.0, 1.25)]
    assert bind(clipped_sum, 2.0)(rows) == clipped_sum(2.0, rows) == 2 - 2 + 0.5 + 1.25


@pytest.mark.parametrize("branch", [lambda x: 1 if x else 0, lambda x: x > 0, lambda x: x == 0, lambda x: max(x, 1.0)])
def test_a_branch_on_a_traced_number_is_a_clear_error(branch):
    with pytest.raises(TypeError, match=r"no value yet\. Use the tracer's `where`"):
        bind(branch)


def test_a_users_text_never_reaches_the_compiled_code(monkeypatch):
    sources = []
    monkeypatch.setattr(binding, "_traces", {})
    monkeypatch.setattr(codegen, "compile", lambda text, *rest: sources.append(text) or compile(text, *rest), False)
    limb = "[[limb]]\nname = 'marmalade'\nmass = 1\ninertia = [1, 1, 1]\ncenter = [1, 0, 0]\nhinge = [0, 0, 0]\n"
    lane = scene_from(f"[body]\ninertia = [2, 3, 4]\n[start]\nomega = [1, 2, 3]\n{limb}axis = [0, 0, 1]").lanes[0]
    lane.spec.model.source.advance(lane.system, 0.0, lane.start, None, 0.1)
    assert sources and not any("marmalade" in text or "'" in text or '"' in text for text in sources)


def test_other_masses_and_moments_use_the_same_code():
    heavier = replace(BOX, trunk=replace(BOX.trunk, mass=7.0, moments=BOX.trunk.moments * 0.5))
    first, second = (bind(equations.rates, system, True) for system in (BOX, heavier))
    assert first.__code__ is second.__code__
    assert first(0.0, to_vector(BOX, FLIP)) == pytest.approx(second(0.0, to_vector(BOX, FLIP)))
