import numpy as np
import pytest
from oracle import step

from gyroscene import load_scene
from gyroscene.explain.blocks import Formula, Words, format_number
from gyroscene.kinds.combined import SECTIONS
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of


def lanes_at(name, time, **changes):
    run = Run(with_changes(load_scene(name), changes, "test").setup)
    run.go_to(time)
    return samples_of(run)


def formulas(section, lane, lanes=()):
    return [block for block in SECTIONS[section].write(lane, lanes) if isinstance(block, Formula)]


def test_the_live_numbers_are_each_models_own_derivative():
    lanes = lanes_at("wobble", 1.5, torque={"body": (1, 0, -2), "world": (0, 3, 0), "drag": 0.2})

    def measured(lane):
        later, earlier = (step(lane.model, lane.system, lane.state, h).omega for h in (1e-5, 0))
        return pytest.approx(np.subtract(later, earlier) / 1e-5, abs=1e-3)

    for lane, other in (lanes, lanes[::-1]):
        *equations, beside = formulas("live", lane, lanes)
        assert [equation.numbers[-1] for equation in equations] == measured(lane)
        assert beside.numbers == measured(other)
        for (a, b, tau, result), gap, moment in zip(
            (e.numbers for e in equations), (-1, 2, -1), (2, 3, 4), strict=True
        ):
            assert (lane.coupled * gap * a * b + tau) / moment == pytest.approx(result, abs=1e-12)


def test_the_coupling_terms_dim_when_coupling_is_off():
    cheap, euler = lanes_at("flip", 0)
    for section in ("components", "live"):
        assert all(r"\dim" in formula.markup for formula in formulas(section, cheap))
        assert not any(r"\dim" in formula.markup for formula in formulas(section, euler))


def test_the_tops_live_terms_balance_and_match_its_motion():
    before, lane, after = (lanes_at("top-loops", time, rate=10_000)[0] for time in (0.0499, 0.05, 0.0501))
    (gravity, nod, sweep, gyroscopic), (a, b, c), _ = (f.numbers for f in formulas("top", lane) if f.numbers)
    assert (gravity, a + b) == pytest.approx((nod - sweep + gyroscopic, c))
    theta_dd = (before.angles[0] - 2 * lane.angles[0] + after.angles[0]) / 1e-8
    assert nod == pytest.approx(lane.system.trunk.moments[0] * theta_dd, rel=1e-4)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("euler", "does not use it"),
        ("euler-rk4", "does just this"),
        ("splitting", "one axis at a time"),
        ("rapier", "4 times over"),
    ],
)
def test_the_update_rule_is_that_of_the_lanes_model(model, words):
    (lane,) = lanes_at("flip", 0, models=[model])
    assert any(words in block.text for block in SECTIONS["orientation"].write(lane, [lane]) if isinstance(block, Words))


def test_a_live_number_always_fits_its_slot():
    for value in -np.logspace(-90, 90, 5000):
        assert len(format_number(value)) <= 7
        assert float(format_number(value).replace("−", "-")) == pytest.approx(
            value, rel=0.06 if 1e-9 < -value < 1e9 else 0.5
        )


def test_with_a_tensor_the_live_numbers_are_in_the_users_axes():
    _, lane = lanes_at("tensor", 1.2, torque={"body": (1, 0, -2)}, pulse=[{"from": 1, "until": 2, "body": (0, 3, 0)}])
    tensor = np.array([[2.5, -0.4, 0.1], [-0.4, 3.0, 0.3], [0.1, 0.3, 3.8]])
    omega, spin, coupling, tau, rate = (np.array(formula.numbers) for formula in formulas("live", lane))
    assert [*omega, *spin, *tau] == pytest.approx([*lane.own.omega, *tensor @ omega, 1, 3, -2])
    assert [*coupling, *tensor @ rate] == pytest.approx([*np.cross(omega, spin), *tau - coupling])
    assert [formula.numbers for formula in formulas("torques", lane)] == [(1, 0, -2), (0, 3, 0)]
    assert "2.500&−0.400&0.100;" in formulas("state", lane)[1].markup
