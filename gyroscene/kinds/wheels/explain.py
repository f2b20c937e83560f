"""This module has the wheels' overlay, equations and theory."""

from collections.abc import Sequence
from functools import partial
from math import sqrt, tau

from ...explain.blocks import SPIN_UP, TRIPLE, Block, Formula, Words, denoised, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Copy, Sketch
from ...explain.staging import PosedPart
from ...explain.theory import Check, Theory, kept_momentum, period
from ...explain.vectors import MOMENTUM_LENGTH, momentum_parts
from ...physics.changes import wheel_momentum
from ...physics.drives import Cubic
from ...physics.hints import has_torques, hidden_support, stored_momentum
from ...physics.joints import Wheel
from ...physics.measurements import body_momentum
from ...physics.rotation import (
    UP,
    Vec,
    add,
    dot,
    length,
    multiply,
    to_world,
    turn,
    turn_between,
)
from ...physics.state import State
from ...physics.system import System
from ...physics.vectors import total
from ...shapes.figure import prop_figure

_WHEEL_RADIUS = 0.3
_WHEEL_SPIN = 9.0  # The drawn spin at full momentum, in rad/s. A real wheel's spin would be a blur.
_ALIGNED_COSINE = 0.9  # Above this cosine, a body counts as spinning about an axis.
_COAXIAL_COSINE = 0.999  # Above this cosine, two wheels count as being on one shaft.
_SHORTEST_ARROW = 0.02  # The wheels' momentum is not drawn if its arrow would be shorter than this, in body radii.


def _wheels(system: System) -> list[Wheel]:
    return [part.joint for part in system.parts if isinstance(part.joint, Wheel)]


def _drive_at(wheel: Wheel, t: float) -> Cubic:
    """Return the cubic of a wheel's drive at a time. Its rate is h, and its value is proportional to the angle."""
    assert wheel.drive
    return wheel.drive.piece(t)


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Draw each wheel on the body's surface, where it can be seen. Wheels on the same axis are drawn as one."""
    shafts: dict[Vec, list[Wheel]] = {}
    for wheel in _wheels(lane.system):
        shaft = next((axis for axis in shafts if dot(axis, wheel.axis) > _COAXIAL_COSINE), wheel.axis)
        shafts.setdefault(shaft, []).append(wheel)
    q = lane.state.q
    # `full` is the momentum that is drawn as `_WHEEL_SPIN`. Its floor keeps a tiny momentum from looking fast.
    full = max(stored_momentum(lane.system), 0.1 * max(lane.moments))
    trunk = lane.staging.parts[0] if lane.staging.parts else PosedPart(lane.figure)
    for axis, coaxial in shafts.items():
        # This is the integral of the wheels' momentum over the lane's age, which is proportional to their angle.
        turned = sum(
            _drive_at(wheel, lane.time).value - _drive_at(wheel, lane.time - lane.age).value for wheel in coaxial
        )
        spun = multiply(turn_between(UP, axis), turn((0.0, 0.0, _WHEEL_SPIN * turned / full % tau)))
        surface_distance = trunk.size * lane.figure.reach(lane.in_own_axes(axis))
        place = add(trunk.position, to_world(q, axis), surface_distance)
        sketch.add(Copy(prop_figure("props/wheel"), multiply(q, spun), place, _WHEEL_RADIUS * trunk.size, opacity=1.0))
    stored = wheel_momentum(lane.system, lane.state)
    if length(stored) * MOMENTUM_LENGTH > _SHORTEST_ARROW * lane.scales.momentum:
        momentum_parts(lane, sketch, _momentum_without_wheels(lane), stored)


def _momentum_without_wheels(lane: LaneSample) -> Vec:
    return add(body_momentum(lane.system, lane.state), wheel_momentum(lane.system, lane.state), -1)


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    """Return Euler's equations with the wheels' momentum h, and the live value of each momentum."""
    blocks: list[Block] = [
        Words("Motors set the wheels' momentum h against the body."),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × (𝐈𝝎 + 𝐡)', lane.coupled)} = \torque{{𝝉}} − \wheel{{\dot{{𝐡}}}}"),
    ]
    system = lane.system
    if not (wheels := _wheels(system)):
        return [*blocks, Words(f"“{lane.title}” has no wheel.", "text")]
    # A drive's rate is h, so its acceleration is the rate of change of h.
    rows = {
        r"\spin{𝐈𝝎}": _momentum_without_wheels(lane),
        r"\wheel{𝐡}": wheel_momentum(system, lane.state),
        r"\wheel{\dot{𝐡}}": total(wheel.axis * _drive_at(wheel, lane.time).acceleration for wheel in wheels),
        r"\momentum{𝐋}": body_momentum(system, lane.state),
    }
    for name, vector in rows.items():
        blocks.append(Formula(f"{name} = {TRIPLE}", denoised(lane.in_own_axes(vector), stored_momentum(system))))
    return [*blocks, Words("What a wheel gains, the body loses. All are along the body's axes.")]


def _spin_about(axis: int, _: float, state: State) -> float:
    return state.omega[axis]


def theory(system: System, start: State) -> Theory | None:
    """Predict whether a spin is stable with the wheels' momentum h along its axis.

    A spin q about the axis of moment B is stable if (q(B − A) + h)(q(B − C) + h) > 0.
    """
    has_only_wheels = system.parts and len(_wheels(system)) == len(system.parts)
    if not has_only_wheels or system.jumps or has_torques(system) or hidden_support(system):
        return None
    kept = kept_momentum(system, start)
    axis = max(range(3), key=lambda axis: abs(start.omega[axis]))
    q = start.omega[axis]
    stored = wheel_momentum(system, start)
    h = stored[axis]
    spins_about_the_axis = abs(q) > _ALIGNED_COSINE * length(start.omega)
    wheels_are_off_the_axis = abs(h) < (1 - 1e-9) * length(stored)
    if not spins_about_the_axis or wheels_are_off_the_axis:
        return Theory("The total L is kept. The wheel and the spin are not along one principal axis.", checks=(kept,))
    b, a, c = (system.trunk.moments[(axis + shift) % 3] for shift in range(3))
    low, high = sorted((q * (a - b), q * (c - b)))  # The spin is unstable for any h between these two roots.
    checks = (
        kept,
        Check("Least unstable h", low, key="least_unstable_wheel", unit="N m s"),
        Check("Greatest unstable h", high, key="greatest_unstable_wheel", unit="N m s"),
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
