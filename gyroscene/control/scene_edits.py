"""One-click edits to the body and its start, each as changes to scene keys."""

from math import degrees, radians

from ..formats.errors import InputError
from ..formats.table import Document
from ..physics.angles import ANGLE_NAMES, angles_of, rates_of
from ..physics.body import momentum
from ..physics.rotation import AXES, UP, Vec, length, product, quotient, scale, turn_between, with_component
from ..physics.theory.free_body import ranked_axes
from ..physics.theory.top_starts import Impossible, start_for
from ..scene.scene import Scene
from ..scene.write import lane_document
from ..shapes.library import bundled_shape


def with_spin(scene: Scene, omega: Vec) -> Document:
    """Lanes give up any spin of their own, so that the edit shows in all of them."""
    lanes = [lane._replace(omega=None, title="") if lane.omega else lane for lane in scene.lanes]
    return {"start": {"omega": omega}, "lane": list(map(lane_document, lanes))}


def _upright(scene: Scene, omega: Vec, axis: Vec) -> Document:
    changes = with_spin(scene, omega)
    return changes | {"start": {"omega": omega, "orientation": turn_between(axis, UP)}}


def spin_about(scene: Scene, rank: int) -> Document:
    """About the least, middle or greatest axis, stood upright, with a nudge of a hundredth."""
    axis = ranked_axes(scene.body.inertia)[rank]
    speed = max(map(abs, scene.start.state.omega)) or 5.0
    nudge = speed / 100
    return _upright(scene, with_component((nudge, nudge, nudge), axis, speed), AXES[axis])


def spin_along(scene: Scene, direction: Vec) -> Document:
    """With L of the same size as before, along this direction in the body, and upright in the world."""
    inertia = scene.body.inertia
    omega = quotient(scale(direction, length(momentum(scene.system, scene.start.state)) / length(direction)), inertia)
    return _upright(scene, omega, product(inertia, omega))


def named(triple: Vec) -> Document:
    return dict(zip(ANGLE_NAMES, triple, strict=True))


def top_start(scene: Scene) -> tuple[Vec, Vec]:
    """The angles in degrees, and their rates, however the scene gave its start."""
    start = scene.start
    theta, psi, phi = map(degrees, angles_of(start.state.q))
    angles_deg = start.angles_deg or (theta, psi, phi)
    return angles_deg, start.rates or rates_of(start._replace(angles_deg=angles_deg).angles, start.state.omega)


def with_top_start(angles_deg: Vec, rates: Vec) -> Document:
    return {"start": {"angles_deg": named(angles_deg), "rates": named(rates)}}


def top_motion(scene: Scene, motion: str) -> Document:
    angles_deg = top_start(scene)[0]
    try:
        tilt, rates = start_for(motion, scene.system, radians(angles_deg[0]), scene.start.state.omega[2])
    except Impossible as reason:
        raise InputError(f"Not possible: {reason}.") from None
    return with_top_start(with_component(angles_deg, 0, round(degrees(tilt), 10)), rates)


def with_shape(scene: Scene, name: str | None) -> Document:
    """A bundled shape with its own mass, or with None the box that has the present moments."""
    if name is None:
        return {"body": {"shape": "", "inertia": scene.body.inertia}}
    changes: Document = {"body": {"shape": name, "mass": None}}
    if scene.system.pivoted:
        shape = bundled_shape(name)
        below = -float(shape.surface.bounds[0][2]) + 0.25 * shape.surface.radius_about((0, 0, 0))
        changes["pivot"] = {"center_of_mass": None if shape.pivot else (0.0, 0.0, below)}
    return changes
