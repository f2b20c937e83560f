"""This module draws the arrows of forces and strikes, and predicts the effect of a single strike."""

from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Label, Sketch
from ...explain.theory import Fact, Theory
from ...physics.forces import PointForce, Push
from ...physics.hints import is_free_body
from ...physics.measurements import poses
from ...physics.rotation import ZERO, add, cross, dot, length, scale, to_world, unit
from ...physics.state import State
from ...physics.strikes import apply_strikes, arm_and_vector
from ...physics.system import System

_LONGEST_ARROW = 0.7  # This length and the next are in body radii.
_SHORTEST_ARROW = 0.25
_AFTERGLOW = 0.05  # A strike takes no time, so its arrow fades over this fraction of the lane's natural span.
_MOST_ARROWS = 8


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Draw each force as an arrow from its point, and each imminent or recent strike as an arrow toward its point."""
    system = lane.system
    forces = [force for force in system.forces if isinstance(force, PointForce)]
    strongest = max((force.push.size for force in forces), default=0.0)
    acting = [force for force in forces if force.is_on(lane.time)]
    for force in acting[:_MOST_ARROWS]:
        _draw_arrow(lane, sketch, force.push, strongest, "F", 1.0)
    hardest = max((strike.push.size for strike in system.strikes), default=0.0)
    afterglow = _AFTERGLOW * lane.span
    near = [strike for strike in system.strikes if -afterglow < strike.time - lane.time < 4 * afterglow]
    for time, push in near[:_MOST_ARROWS]:
        _draw_arrow(lane, sketch, push, hardest, "strike", min(1 + (time - lane.time) / afterglow, 1.0))


def _draw_arrow(lane: LaneSample, sketch: Sketch, push: Push, greatest: float, label: str, opacity: float) -> None:
    """Draw a force's arrow from its point if the label is "F", and otherwise a strike's arrow toward its point.

    A push of size `greatest` gets the longest arrow. Only a strike's arrow uses `opacity`.
    """
    arm, vector = arm_and_vector(push, lane.system, lane.state)
    if not length(vector):
        return
    center = poses(lane.system, lane.state)[push.on].position
    point = to_world(lane.state.q, scale(add(center, arm), 1 / lane.figure.radius))
    arrow_length = max(_LONGEST_ARROW * length(vector) / greatest, _SHORTEST_ARROW)
    shaft = to_world(lane.state.q, scale(unit(vector), arrow_length))
    if label == "F":
        sketch.arrow(Arrow("torque", add(point, shaft), 1.3, point), label)
        sketch.dot("torque", point, 0.035)
        return
    tail = add(point, shaft, -1)
    sketch.add(Arrow("torque", point, 1.5, tail, opacity))
    if opacity > 0.5:
        sketch.labels.append(Label("torque", label, tail, -1))


def theory(system: System, start: State) -> Theory | None:
    """Predict what one strike does to a free body that is not spinning. No other push has a closed form here."""
    has_forces = system.find(PointForce) is not None
    if not (has_forces or system.strikes):
        return None
    if has_forces or len(system.strikes) > 1 or any(start.omega) or system.torques or not is_free_body(system):
        return Theory("A force or a strike at a point both pushes a body and turns it. There is no closed form here.")
    # Strike the body at rest, to find only what the strike adds. A body that cannot travel has a velocity of None.
    before = start._replace(velocity=ZERO if start.velocity else None)
    after = apply_strikes(system, before, system.strikes)
    speed = length(after.velocity or ZERO)
    spin = after.world_omega
    facts = [
        Fact("speed_after", "speed that the strike gives it (m/s)", speed),
        Fact("spin_after", "spin that the strike gives it (rad/s)", length(spin)),
    ]
    if any(spin):
        # The instantaneous axis of rotation is |ω × v| / ω² from the centre of mass.
        still_point_distance = length(cross(spin, after.velocity or ZERO)) / dot(spin, spin)
        facts.append(Fact("still_point", "its still point, from the centre of mass (m)", still_point_distance))
    summary = "A blow at a distance d from the centre of mass turns it at first about a point I/(md) on the other side."
    return Theory(summary, tuple(facts))


OVERLAYS = {"forces": Overlay("Forces", "Each force and each strike, at the point where it acts.", _draw, 1.3)}
