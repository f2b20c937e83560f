"""This module puts the limbs on the stage, and explains why L is kept while they move."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...explain.blocks import OMEGA, TRIPLE, Block, Formula, Words, denoised
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Sketch
from ...explain.staging import Staging
from ...explain.theory import NO_CLOSED_FORM, Check, Fact, Observed, Theory, kept_momentum
from ...explain.vectors import momentum_parts
from ...physics.hints import has_torques, is_on_a_stand, limbs, sample_states, total_mass
from ...physics.measurements import Composite, body_momentum, composite, poses, spin_momenta
from ...physics.rotation import AXES, UP, Vec, add, dot, length, scale, to_body, to_world
from ...physics.state import State
from ...physics.supports import Axle
from ...physics.system import System
from ...shapes.figure import Figure
from ..form import LaneParts
from . import mechanism
from .hardware import farthest_reach, hardware_of

_REACH_FACTOR = 0.9  # This is below 1 because a limb does not fill its bounding sphere.
_UPRIGHT_ARROW = 0.7  # The length of the longest arrow that stands on top of a body, in body radii.
_HALF_GAP = 0.05  # Iω and L stand side by side, this far from the axle.
_RIGHT = (0.866, 0.5, 0.0)  # The direction that is to the right in the home view.


def figure(lane: LaneParts, trunk: Figure) -> Figure:
    """Return the trunk's figure, with a `radius` that holds every pose and a `size` that scales the trunk to it."""
    reaches = []
    if lane.system.free_limbs:
        on_a_stand = is_on_a_stand(lane.system)
        drift = length(poses(lane.system, lane.start)[0].position)
        reaches.append(drift + farthest_reach(lane.system, lane.limbs, on_a_stand and bool(lane.body.shape)))
    for state in sample_states(lane.system):
        body_poses = poses(lane.system, state)
        reaches.append(trunk.radius + length(body_poses[0].position))
        reaches += [
            _REACH_FACTOR * (length(body_poses[limb.place].position) + limb.figure.radius) for limb in lane.limbs
        ]
    return replace(trunk, radius=max(reaches), size=trunk.radius / max(reaches))


def stage(lane: LaneSample) -> Staging:
    """Add the joints' hardware. On an upright axle the body needs no frame, and stands on the floor as on a skate."""
    if lane.system.free_limbs:
        lane = lane._replace(staging=lane.staging._replace(parts=(*lane.staging.parts, *hardware_of(lane))))
    if _is_on_an_upright_axle(lane):
        floor = lane.staging.parts[0].position[2] - _trunk_reach(lane, scale(UP, -1))
        return lane.staging._replace(props=(), floor=floor)
    return lane.staging


def _is_on_an_upright_axle(lane: LaneSample) -> bool:
    support = lane.system.support
    return isinstance(support, Axle) and abs(to_world(lane.state.q, support.axis)[2]) > 0.999


def _trunk_reach(lane: LaneSample, direction: Vec) -> float:
    """Return how far the trunk reaches from its own centre in a direction of the world, in body radii."""
    return lane.figure.size * float((lane.figure.proxy.vertices @ to_body(lane.own.q, direction)).max())


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    if not lane.limbs:
        return
    whole = composite(lane.system, lane.state)
    own = whole.inertia @ lane.state.omega
    if _is_on_an_upright_axle(lane):
        _draw_on_an_upright_axle(lane, sketch, own, whole.internal_momentum)
    else:
        momentum_parts(lane, sketch, own, whole.internal_momentum)


def _draw_on_an_upright_axle(lane: LaneSample, sketch: Sketch, own: Vec, stored: Vec) -> None:
    """Draw h on the limb that spins, and Iω and L on top of the body, where they can be seen.

    Only the parts of Iω and L that lie along the axle are drawn, since the bearings take up the rest.
    """
    own = to_world(lane.state.q, own)
    stored = to_world(lane.state.q, stored)
    # Iω can grow to |L| + |h|. With room for that from the start, L keeps its length while a wheel is turned over.
    stored_at_the_start = length(composite(lane.system, lane.start).internal_momentum)
    greatest_own = abs(_kept_momentum(lane.system, lane.start)) + stored_at_the_start
    longest = max(greatest_own, abs(own[2]), length(stored), 0.5 * lane.scales.momentum)
    own = scale(own, _UPRIGHT_ARROW / longest)
    stored = scale(stored, _UPRIGHT_ARROW / longest)
    spins = spin_momenta(lane.system, lane.state)
    fastest = max(range(len(lane.limbs)), key=lambda index: length(spins[lane.limbs[index].place]))
    hub = lane.staging.parts[1 + fastest].position
    sketch.arrow(Arrow("wheel", add(hub, stored), 1.1, hub), "h")
    top = lane.staging.parts[0].position[2] + _trunk_reach(lane, UP)
    for role, label, side, rise in (("spin", "Iω", -1, own[2]), ("momentum", "L", 1, own[2] + stored[2])):
        # An arrow that points down is raised, so that its tip rests on the body.
        base = add(scale(_RIGHT, side * _HALF_GAP), UP, top - min(rise, 0.0))
        sketch.arrow(Arrow(role, add(base, UP, rise), 1.1, base), label, side)


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words("The inertia follows the pose, and h is the momentum of the limbs' own motion."),
        Formula(r"\momentum{𝐋} = \spin{𝐈(t)𝝎} + \wheel{𝐡}"),
    ]
    if not lane.limbs:
        return [*blocks, Words(f"“{lane.title}” has no limbs.", "text")]
    whole = composite(lane.system, lane.state)
    rows = {
        OMEGA: lane.state.omega,
        r"\spin{𝐈𝝎}": whole.inertia @ lane.state.omega,
        r"\wheel{𝐡}": whole.internal_momentum,
        r"\momentum{𝐋}": body_momentum(lane.system, lane.state),
    }
    blocks.append(Formula(r"I_{\text{spin axis}} = #", (_moment_about(whole, lane.spin_axis),)))
    for name, vector in rows.items():
        blocks.append(Formula(f"{name} = {TRIPLE}", denoised(lane.in_own_axes(vector), lane.scales.momentum)))
    if lane.coupled:
        return [*blocks, Words("Muscles are inside the body, so they cannot change L. They can change I, and so ω.")]
    return [*blocks, Words(f"To “{lane.title}” limbs are only an animation. It keeps ω, and so L changes.", "text")]


def _moment_about(whole: Composite, axis: Vec) -> float:
    return sum(dot(row, axis) * part for row, part in zip(whole.inertia, axis, strict=True))


def _kept_momentum(system: System, state: State) -> float:
    """Return the size of L, or on an axle only its part along the axle."""
    whole = body_momentum(system, state)
    return dot(system.support.axis, whole) if isinstance(system.support, Axle) else length(whole)


_PANELS = {
    "I": Panel("", (("I (kg·m²)", "spin"),), 1e-6, from_zero=True),
    "ω": Panel("", (("ω (rad/s)", "omega"),), 1e-3, from_zero=True),
    "L": Panel("", (("L (kg·m²/s)", "momentum"),), 1e-6, from_zero=True),
    "energy": Panel("", (("energy (J)", "text"),), 1e-6, from_zero=True),
}
_READINGS: dict[str, Callable[[Reading], float]] = {
    "I": lambda lane: _moment_about(composite(lane.system, lane.state), lane.spin_axis),
    "ω": lambda lane: dot(lane.spin_axis, lane.state.omega),
    "L": lambda lane: _kept_momentum(lane.system, lane.state),
    "energy": lambda lane: lane.now.energy.rotational,
}


def _plot_of(quantities: tuple[str, ...], tip: str) -> Plot:
    """Return a plot with a panel for each of these quantities."""
    return Plot(
        f"{', '.join(quantities[:-1])} and {quantities[-1]}",
        tip,
        tuple(_PANELS[name] for name in quantities),
        lambda lane: tuple(_READINGS[name](lane) for name in quantities),
        measurable=lambda system: bool(limbs(system)) and not is_on_a_stand(system),
    )


def _along_the_axle(lane: Observed) -> float:
    return _kept_momentum(lane.system, lane.state)


def theory(system: System, start: State) -> Theory | None:
    """Predict that a body with driven limbs keeps its L. Free joints have their own theory, which comes first."""
    if not limbs(system):
        return None
    if mechanism_theory := mechanism.theory(system, start):
        return mechanism_theory
    whole = composite(system, start)
    moments = tuple(_moment_about(whole, to_body(system.own_axes, axis)) for axis in AXES)
    facts = (
        Fact("whole_mass", "with its limbs: mass (kg)", total_mass(system)),
        Fact("whole_moments", "moments about x, y, z (kg m^2)", moments),
    )
    if has_torques(system) or is_on_a_stand(system):
        return NO_CLOSED_FORM._replace(facts=facts)
    check = kept_momentum(system, start)
    if isinstance(system.support, Axle):
        check = Check("L about the axle", _kept_momentum(system, start), _along_the_axle, "axial_momentum", "kg m^2/s")
    summary = "However the limbs move, L is kept. The energy changes by the work of the muscles."
    return Theory(summary, facts, checks=(check,))


def _any_is_off_a_stand(lanes: Sequence[LaneSample]) -> bool:
    return not all(is_on_a_stand(lane.system) for lane in lanes)


OVERLAYS = {"limbs": Overlay("Iω and h", "The body's Iω and the limbs' h, which add up to L.", _draw, 1.45)}
SECTIONS = mechanism.SECTIONS | {"limbs": Section("The limbs", _equations, _any_is_off_a_stand)}
PLOTS = mechanism.PLOTS | {
    "muscles": _plot_of(("I", "ω", "L", "energy"), "All four are measured about the spin axis."),
    "spin-up": _plot_of(("I", "ω", "L"), "When I falls, ω rises, so that L = Iω stays the same."),
    "work": _plot_of(("L", "energy"), "L stays the same while the muscles do work."),
}
