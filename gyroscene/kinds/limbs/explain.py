"""The limbs on the stage, and why L is kept while they move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...bodies.body import Body
from ...explain.blocks import OMEGA, TRIPLE, Block, Formula, Words, denoised
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Label, Sketch
from ...explain.staging import Posed, Staging
from ...explain.theory import NO_CLOSED_FORM, Check, Fact, Observed, Theory, kept_momentum
from ...explain.vectors import MOMENTUM_LENGTH, drawn
from ...physics.dynamics import Dynamics
from ...physics.rotation import AXES, Quat, add, conjugate, dot, length, multiply, scale, to_body, to_world
from ...physics.state import State
from ...shapes.figure import Figure
from .physics import Articulated

_ASIDE = (0.13, 0.075, 0.0)  # to the right in the home view, so that h shows even when it lies along Iω
_SNUG = 0.9  # A limb's sphere holds more than the limb does.


def figure(body: Articulated, trunk: Body) -> Figure:
    """The trunk's, on a stage that is wide enough for every pose. `size` scales it down to that."""
    reaches = []
    for pose in body.samples:
        reaches.append(trunk.figure.radius + length(pose.origin))
        for (_, center), limb in zip(pose.places, body.figures, strict=True):
            reaches.append(_SNUG * (length(add(center, pose.origin, -1)) + limb.radius))
    return replace(trunk.figure, radius=max(reaches), size=trunk.figure.radius / max(reaches))


def _parts(body: Articulated, trunk: Figure, time: float, q: Quat) -> tuple[Posed, ...]:
    pose = body.pose(time)
    per_metre = 1 / trunk.radius
    own = multiply(q, conjugate(body.axes))
    parts = [Posed(trunk, own, to_world(q, scale(pose.origin, -per_metre)), trunk.size)]
    for (turned, center), limb in zip(pose.places, body.figures, strict=True):
        position = to_world(q, scale(add(center, pose.origin, -1), per_metre))
        parts.append(Posed(limb, multiply(q, turned), position, limb.radius * per_metre))
    return tuple(parts)


def stage(lane: LaneSample) -> Staging:
    """On an axle it needs no frame: it stands on the floor, as on a stool or a skate."""
    body = lane.dynamics
    assert isinstance(body, Articulated)
    parts_at = partial(_parts, body, lane.figure)
    staging = lane.staging._replace(parts=parts_at(lane.state.extra[0], lane.state.q), parts_at=parts_at)
    if body.axle and abs(to_world(lane.state.q, body.axle)[2]) > 0.999:
        down = to_body(lane.own.q, (0.0, 0.0, -1.0))
        return staging._replace(props=(), floor=-float((lane.figure.proxy.vertices @ down).max()) * lane.figure.size)
    return staging


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    body = lane.dynamics
    if not isinstance(body, Articulated):
        return
    pose = body.pose(lane.state.extra[0])
    own, limbs = (
        drawn(to_world(lane.state.q, part), lane.scales.momentum, MOMENTUM_LENGTH)
        for part in (pose.times(lane.state.omega), pose.momentum)
    )
    sketch.arrow(Arrow("spin", own, 0.8), "Iω", -1)
    if length(limbs) > 0.02:
        sketch.add(Arrow("wheel", add(add(own, limbs), _ASIDE), 1.1, add(own, _ASIDE)))
        sketch.labels.append(Label("wheel", "h", add(add(own, limbs, 0.5), _ASIDE)))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words("The inertia follows the pose, and h is the momentum of the limbs' own motion."),
        Formula(r"\momentum{𝐋} = \spin{𝐈(t)𝝎} + \wheel{𝐡}"),
    ]
    body = lane.dynamics
    if not isinstance(body, Articulated):
        return [*blocks, Words(f"“{lane.title}” has no limbs.", "text")]
    pose = body.pose(lane.state.extra[0])
    rows = {
        OMEGA: lane.state.omega,
        r"\spin{𝐈𝝎}": pose.times(lane.state.omega),
        r"\wheel{𝐡}": pose.momentum,
        r"\momentum{𝐋}": body.body_momentum(lane.state),
    }
    blocks.append(Formula(r"I_{\text{spin axis}} = #", (dot(lane.spin_axis, pose.times(lane.spin_axis)),)))
    for name, vector in rows.items():
        blocks.append(Formula(f"{name} = {TRIPLE}", denoised(lane.in_own_axes(vector), lane.scales.momentum)))
    if lane.coupled:
        return [*blocks, Words("Muscles are inside the body, so they cannot change L. They can change I, and so ω.")]
    return [*blocks, Words(f"To “{lane.title}” limbs are only an animation. It keeps ω, and so L changes.", "text")]


def _kept(body: Articulated, state: State) -> float:
    momentum = body.body_momentum(state)
    return dot(body.axle, momentum) if body.axle else length(momentum)


def _muscles(lane: Reading) -> tuple[float, ...]:
    body = lane.dynamics
    assert isinstance(body, Articulated)
    moment = dot(lane.spin_axis, body.pose(lane.state.extra[0]).times(lane.spin_axis))
    return (moment, dot(lane.spin_axis, lane.state.omega), _kept(body, lane.state), lane.now.spin)


def _along_the_axle(lane: Observed) -> float:
    assert isinstance(lane.dynamics, Articulated)
    return _kept(lane.dynamics, lane.state)


def theory(dynamics: Dynamics, start: State) -> Theory | None:
    if not isinstance(dynamics, Articulated):
        return None
    pose = dynamics.pose(start.extra[0])
    moments = [dot(axis, pose.times(axis)) for axis in (to_body(dynamics.axes, own) for own in AXES)]
    facts = (
        Fact("whole_mass", "with its limbs: mass (kg)", dynamics.mass + sum(limb.mass for limb in dynamics.limbs)),
        Fact("whole_moments", "moments about x, y, z (kg m^2)", tuple(moments)),
    )
    if dynamics.terms:
        return NO_CLOSED_FORM._replace(facts=facts)
    check = kept_momentum(dynamics, start)
    if dynamics.axle:
        check = Check("L about the axle", _kept(dynamics, start), _along_the_axle, "axial_momentum", "kg m^2/s")
    return Theory(
        "However the limbs move, L is kept. The energy changes by the work of the muscles.", facts, checks=(check,)
    )


OVERLAYS = {"limbs": Overlay("Iω and h", "The body's Iω and the limbs' h, which add up to L.", _draw, 1.45)}
SECTIONS = {"limbs": Section("The limbs", _equations)}
PLOTS = {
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
        measurable=lambda dynamics: isinstance(dynamics, Articulated),
    )
}
