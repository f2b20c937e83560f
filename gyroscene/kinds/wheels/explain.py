"""The wheels' overlay, their equations and their theory."""

from collections.abc import Sequence
from functools import partial
from math import sqrt, tau

from ...explain.blocks import SPIN_UP, TRIPLE, Block, Formula, Words, denoised, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Copy, Label, Sketch
from ...explain.theory import Check, Theory, kept_momentum, period
from ...explain.vectors import MOMENTUM_LENGTH, drawn
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import (
    UP,
    Vec,
    add,
    dot,
    length,
    multiply,
    product,
    scale,
    to_world,
    turn,
    turn_between,
)
from ...physics.state import State
from ...shapes.figure import prop_figure
from .physics import Wheel, Wheels

# A real wheel's spin would be a blur.
_WHEEL_RADIUS = 0.3
_WHEEL_SPIN = 9.0
_ASIDE = (0.13, 0.075, 0.0)  # to the right in the home view, so that h shows even when it lies along Iω
_NEAR = 0.9  # the cosine within which a body counts as spinning about an axis


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Each stands on the body's skin, where it can be seen. Wheels on one axis are drawn as one."""
    if not (rotor := lane.dynamics.find(Wheels)):
        return
    shafts: dict[Vec, list[Wheel]] = {}
    for wheel in rotor.wheels:
        shafts.setdefault(next((axis for axis in shafts if dot(axis, wheel.axis) > 0.999), wheel.axis), []).append(
            wheel
        )
    q = lane.state.q
    full = max(rotor.greatest_momentum, 0.1 * max(lane.rigid.inertia))
    for axis, together in shafts.items():
        turned = sum(wheel.integral(lane.time) - wheel.integral(lane.time - lane.age) for wheel in together)
        spun = multiply(turn_between(UP, axis), turn((0.0, 0.0, _WHEEL_SPIN * turned / full % tau)))
        skin = lane.figure.reach(to_world(lane.dynamics.axes, axis))
        sketch.add(
            Copy(prop_figure("props/wheel"), multiply(q, spun), to_world(q, scale(axis, skin)), _WHEEL_RADIUS, 1.0)
        )
    own, stored = (
        drawn(to_world(q, part), lane.scales.momentum, MOMENTUM_LENGTH)
        for part in (product(lane.rigid.inertia, lane.state.omega), rotor.at(lane.time))
    )
    if length(stored) > 0.02:
        sketch.arrow(Arrow("spin", own, 0.8), "Iω", -1)
        sketch.add(Arrow("wheel", add(add(own, stored), _ASIDE), 1.1, add(own, _ASIDE)))
        sketch.labels.append(Label("wheel", "h", add(add(own, stored, 0.5), _ASIDE)))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words("Motors set the wheels' momentum h against the body."),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × (𝐈𝝎 + 𝐡)', lane.coupled)} = \torque{{𝝉}} − \wheel{{\dot{{𝐡}}}}"),
    ]
    dynamics = lane.dynamics
    state = lane.state
    if not (rotor := dynamics.find(Wheels)):
        return [*blocks, Words(f"“{lane.title}” has no wheel.", "text")]
    rows = {
        r"\spin{𝐈𝝎}": product(lane.rigid.inertia, state.omega),
        r"\wheel{𝐡}": rotor.at(lane.time),
        r"\wheel{\dot{𝐡}}": rotor.during(lane.time).rate,
        r"\momentum{𝐋}": dynamics.body_momentum(state),
    }
    return [
        *blocks,
        *(
            Formula(f"{name} = {TRIPLE}", denoised(lane.in_own_axes(vector), rotor.greatest_momentum))
            for name, vector in rows.items()
        ),
        Words("What a wheel gains, the body loses. All are along the body's axes."),
    ]


def _spin_about(axis: int, _: float, state: State) -> float:
    return state.omega[axis]


def theory(dynamics: Dynamics, start: State) -> Theory | None:
    """A spin q about the axis of moment B, with h along it, is stable if (q(B − A) + h)(q(B − C) + h) > 0."""
    wheels = dynamics.find(Wheels)
    if not wheels or wheels.jumps or len(dynamics.parts) > 1 or dynamics.terms or dynamics.support:
        return None
    kept = kept_momentum(dynamics, start)
    axis = max(range(3), key=lambda axis: abs(start.omega[axis]))
    q = start.omega[axis]
    h = wheels.at(0)[axis]
    if not abs(q) > _NEAR * length(start.omega) or abs(h) < (1 - 1e-9) * length(wheels.at(0)):
        return Theory("The total L is kept. The wheel and the spin are not along one principal axis.", checks=(kept,))
    b, a, c = (as_rigid(dynamics).inertia[(axis + shift) % 3] for shift in range(3))
    low, high = sorted((q * (a - b), q * (c - b)))
    checks = (
        kept,
        Check("Unstable from h", low, key="least_unstable_wheel", unit="N m s"),
        Check("Unstable up to h", high, key="greatest_unstable_wheel", unit="N m s"),
    )
    if (stiffness := (h - low) * (h - high)) <= 0:
        return Theory(f"With h = {h:.4g} this spin is unstable.", checks=checks)
    wobble = period("One wobble", tau * sqrt(a * c / stiffness), "wobble_period")
    signal = partial(_spin_about, (axis + 1) % 3)
    return Theory(f"With h = {h:.4g} this spin is stable.", checks=(*checks, wobble), signal=signal)


OVERLAYS = {
    "wheels": Overlay(
        "Wheels", "The wheels, and their momentum h, which adds to Iω to make L.", _draw, 1.45, ("wheel",)
    )
}
SECTIONS = {"wheels": Section("The wheels", _equations)}
