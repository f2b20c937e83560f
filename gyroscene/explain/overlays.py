"""This module defines an overlay, and lists the overlays that any body may have."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.hints import is_free_body, is_rigid
from ..physics.problem import Stopped
from ..physics.system import System
from . import constructions, gimbals, markers, strobe, vectors
from .sample import PRINCIPAL_ROLES, LaneSample, any_system
from .sketch import REACH, Sketch


class Overlay(NamedTuple):
    """An overlay is something that can be switched on and drawn over a lane, such as an arrow or a trail."""

    label: str
    description: str
    # The function that fills a sketch, or None if the stage or a panel draws the overlay.
    draw: Callable[[LaneSample, Sketch], None] | None = None
    reach: float = REACH  # How far from the centre the overlay draws, in body radii.
    roles: tuple[str, ...] = ()  # Pointing at a term of one of these colours shows the overlay.
    suits: Callable[[System], bool] = any_system  # Whether the overlay is offered for a system.

    def sketch(self, lane: LaneSample) -> Sketch:
        """Return the overlay's drawing for a lane, or only a note if it needs a rigid body and the lane has none."""
        sketch = Sketch()
        if self.suits is not any_system and not is_rigid(lane.system):
            sketch.notes.append(f"“{self.label}” is for one rigid body under torques.")
        elif self.draw:
            try:
                self.draw(lane, sketch)
            except Stopped:  # The lane's own note gives the reason why its equations cannot be solved.
                return Sketch()
        if lane.system.free_limbs:  # A sliding joint has no end stop, so its limb may leave the stage.
            sketch.drop_what_is_off_the_stage()
        return sketch


AUTOMATIC_OVERLAYS = ("markers", "shared-world")
"""These overlays have no switch, because a scene's markers and its layout decide whether they are drawn."""

COMMON_OVERLAYS = {
    "axes": Overlay("Body axes", "The x, y and z that are fixed in the body.", vectors.axes, 1.06, ("x", "y", "z")),
    "principal-axes": Overlay(
        "Principal axes",
        "The three lines that the body can spin steadily about.",
        vectors.principal_axes,
        1.35,
        PRINCIPAL_ROLES,
        is_rigid,
    ),
    "omega": Overlay("Spin ω", "The axis that the body turns about at this instant.", vectors.omega, 1.3, ("omega",)),
    "momentum": Overlay(
        "Momentum L", "With no torque, L must stand still in the world.", vectors.angular_momentum, 1.47, ("momentum",)
    ),
    "torque": Overlay("Torque τ", "All applied torques together. L moves along it.", vectors.torque, 1.45, ("torque",)),
    "trail": Overlay("Axis trail", "Where the tip of the spin axis has just been.", vectors.trail, 1.14),
    "momentum-trail": Overlay("L trail", "Where the tip of L has just been.", vectors.momentum_trail, 1.42),
    "plots": Overlay("Plots", "A plot under each lane, on shared scales.", reach=0),
    "floor": Overlay("Floor", "The floor and the body's shadow on it.", reach=0),
    "poinsot": Overlay(
        "Poinsot",
        "The inertia ellipsoid rolls on the invariable plane.",
        constructions.poinsot,
        constructions.POINSOT_REACH,
        suits=is_free_body,
    ),
    "sphere": Overlay(
        "L sphere",
        "Show the path of L in the body's frame. Click the sphere to start a spin from that point.",
        constructions.sphere,
        1.55,
        suits=is_free_body,
    ),
    "cones": Overlay(
        "Cones", "A symmetric body's cone rolls on the space cone.", constructions.cones, 1.4, suits=is_free_body
    ),
    "coupling": Overlay(
        "−ω × Iω", "−ω × Iω, the term that a cheap engine drops.", vectors.coupling, roles=("coupling",), suits=is_rigid
    ),
    "center-of-mass": Overlay("Centre of mass", "The point at which the body balances.", vectors.center_of_mass, 1.0),
    "markers": Overlay("Markers", "Each marker, with its path and its arrows.", markers.draw, 1.2),
    "shared-world": Overlay("Names and scale", "Each lane's name, and the scale on a floor that they share.", reach=0),
    "gimbals": Overlay("Gimbals", "Show three rings, one for each of the body's angles.", gimbals.gimbals, 1.35),
    "ghost": Overlay(
        "Ghost", "Show a translucent body that follows Euler's equations, over every other lane.", vectors.ghost, 1.05
    ),
    "strobe": Overlay(
        "Strobe", "Fading copies of the body, so that a still picture shows the flip.", strobe.strobe, 1.58
    ),
}
