"""What the stage is asked to draw in one frame."""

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
    """The backdrop's view, from the camera's focus. It stays the same while a body flies past a still camera."""

    eye: Vec
    floor: float  # its height, straight under the focus
    offset: tuple[float, float] = (0.0, 0.0)  # of the focus, across the floor's pattern
    scale: float = 1.0  # of what is in view, in body radii
    slope: float = 0.0  # its tangent
    endless: bool = False  # whether the body may wander anywhere on it
    least_width: float = 0.0  # of half a ramp, so that all the lanes on it fit
    least_length: float = 0.0  # of half a ramp, so that no body starts or finishes beyond its ends


class Shot(NamedTuple):
    """A shot is everything that one lane shows in one frame."""

    lane_index: int
    rect: Rect
    eye: Eye
    sample: LaneSample
    sketches: dict[str, Sketch]
    body_size: float
    figures: tuple[PosedPart, ...]  # the body's parts at that size, and then its props
    surroundings: BackdropView
    is_a_guest: bool = False  # whether it is drawn into the first lane's picture, which has the backdrop
    light_rotation: Vec = ZERO  # the rotation vector that carries the lights round with a stand that the camera rides


class RenderSettings(NamedTuple):
    """A look holds the drawing settings that all the lanes share."""

    theme: str
    backdrop: str
    fades: dict[str, float]  # how far each overlay has eased in
    highlighted: str | None
    quality: Quality
    clear: Rect  # the part of the window with no text over it

    @property
    def palette(self) -> Palette:
        return PALETTES[self.theme]

    def shade(self, whole: Rect, strength: float) -> list[tuple[float, float, float, float]]:
        """Return the uniforms of shade.glsl. An edge of the window that has no text is not shaded."""
        left, _, bottom, top = self.clear.fraction_of(whole)
        return [(*self.palette["stage"], strength), (bottom or -1, top, left or -1, 0.0)]
