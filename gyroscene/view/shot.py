"""Describes what the stage is asked to draw in one frame."""

from typing import NamedTuple

from ..control.camera import Eye
from ..explain.sample import LaneSample
from ..explain.sketch import Sketch
from ..explain.staging import PosedPart
from ..physics.rotation import ZERO, Vec
from .palette import PALETTES, Palette
from .quality import Quality
from .rect import Rect


class BackdropView(NamedTuple):
    """This is how the camera sees the backdrop. Lengths are in body radii, from the point that the camera looks at.

    It stays the same while a body flies past a still camera, so the backdrop need not be painted again.
    """

    eye: Vec
    floor: float  # The floor's height, straight under the point that the camera looks at.
    offset: tuple[float, float] = (0.0, 0.0)  # Where that point is on the floor's pattern.
    scale: float = 1.0  # The radius of what is in view.
    slope: float = 0.0  # The tangent of the ground's slope.
    endless: bool = False  # True if the body may wander anywhere, so that a table must have no edge.
    least_width: float = 0.0  # The half-width that a ramp needs for all its lanes.
    least_length: float = 0.0  # The half-length that a ramp needs to hold every start and finish.


class Shot(NamedTuple):
    """A shot is everything that one lane shows in one frame."""

    lane_index: int
    rect: Rect
    eye: Eye
    sample: LaneSample
    sketches: dict[str, Sketch]
    body_size: float
    figures: tuple[PosedPart, ...]  # The body's parts at that size, followed by its props.
    backdrop: BackdropView
    shares_first_picture: bool = False  # If so, the lane is drawn into the first lane's picture, with no backdrop.
    light_rotation: Vec = ZERO  # The rotation vector that carries the lights round with a stand that the camera rides.


class RenderSettings(NamedTuple):
    """These are the settings for drawing that all the lanes share."""

    theme: str
    backdrop: str
    fades: dict[str, float]  # How far each overlay has eased in, from 0 to 1.
    highlighted: str | None  # The colour role of the equation term that is under the pointer.
    quality: Quality
    clear: Rect  # The part of the window that has no text over it.

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme]

    def shade(self, whole: Rect, strength: float) -> list[tuple[float, float, float, float]]:
        """Return the uniforms of shade.glsl. An edge of the window that has no text is not shaded."""
        left, _, bottom, top = self.clear.fraction_of(whole)
        return [(*self.palette["stage"], strength), (bottom or -1, top, left or -1, 0.0)]
