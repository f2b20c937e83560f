"""The limbs on the stage, and why L is kept while they move."""

from collections.abc import Sequence
from dataclasses import replace

from ...explain.blocks import OMEGA, TRIPLE, Block, Formula, Words, denoised
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.sketch import Sketch
from ...explain.staging import Staging
from ...explain.theory import NO_CLOSED_FORM, Check, Fact, Observed, Theory, kept_momentum
from ...explain.vectors import momentum_parts
from ...physics.hints import has_torques, is_on_a_stand, limbs, sample_states, total_mass
from ...physics.measurements import Composite, body_momentum, composite, poses
from ...physics.rotation import AXES, Vec, dot, length, to_body, to_world
from ...physics.state import State
from ...physics.supports import Axle
from ...physics.system import System
from ...shapes.figure import Figure
from ..form import LaneParts
from . import mechanism
from .hardware import farthest_reach, hardware_of

_SNUG = 0.9  # A limb's sphere holds more than the limb does.


def figure(lane: LaneParts, trunk: Figure) -> Figure:
    """Return the trunk's figure on a stage that is wide enough for every pose. Its `size` scales it down to that."""
    reaches = []
    if lane.system.free_limbs:
        on_a_stand = is_on_a_stand(lane.system)
        drift = length(poses(lane.system, lane.start)[0].position)
        reaches.append(drift + farthest_reach(lane.system, lane.limbs, on_a_stand and bool(lane.body.shape)))
    for state in sample_states(lane.system):
        places = poses(lane.system, state)
        reaches.append(trunk.radius + length(places[0].position))
        reaches += [_SNUG * (length(places[limb.place].position) + limb.figure.radius) for limb in lane.limbs]
    return replace(trunk, radius=max(reaches), size=trunk.radius / max(reaches))


def stage(lane: LaneSample) -> Staging:
    """Add the joints' hardware. On an upright axle the body needs no frame, and stands on the floor as on a skate."""
    if lane.system.free_limbs:
        lane = lane._replace(staging=lane.staging._replace(parts=(*lane.staging.parts, *hardware_of(lane))))
    support = lane.system.support
    if isinstance(support, Axle) and abs(to_world(lane.state.q, support.axis)[2]) > 0.999:
        down = to_body(lane.own.q, (0.0, 0.0, -1.0))
        floor = -float((lane.figure.proxy.vertices @ down).max()) * lane.figure.size
        return lane.staging._replace(props=(), floor=floor)
    return lane.staging


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    if lane.limbs:
        whole = composite(lane.system, lane.state)
        momentum_parts(lane, sketch, whole.inertia @ lane.state.omega, whole.internal_momentum)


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


def _muscles(lane: Reading) -> tuple[float, ...]:
    moment = _moment_about(composite(lane.system, lane.state), lane.spin_axis)
    spin = dot(lane.spin_axis, lane.state.omega)
    return (moment, spin, _kept_momentum(lane.system, lane.state), lane.now.energy.rotational)


def _along_the_axle(lane: Observed) -> float:
    return _kept_momentum(lane.system, lane.state)


def theory(system: System, start: State) -> Theory | None:
    if not limbs(system):
        return None
    if of_the_joints := mechanism.theory(system, start):
        return of_the_joints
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
    "muscles": Plot(
        "I, ω, L and energy",
        "About the spin axis. L stays flat while the muscles do work.",
        (
            Panel("", (("I (kg·m²)", "spin"),), 1e-6, from_zero=True),
            Panel("", (("ω (rad/s)", "omega"),), 1e-3, from_zero=True),
            Panel("", (("L (kg·m²/s)", "momentum"),), 1e-6, from_zero=True),
            Panel("", (("energy (J)", "text"),), 1e-6, from_zero=True),
        ),
        _muscles,
        measurable=lambda system: bool(limbs(system)) and not is_on_a_stand(system),
    )
}
