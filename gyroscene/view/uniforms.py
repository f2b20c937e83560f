"""Works out what the shaders are given for a shot, with no toolkit, so that the window and a web page agree."""

from dataclasses import replace
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from ..control.camera import Eye
from ..explain.sketch import Arrow, Curve, Glass, Mark
from ..explain.staging import InstancedPart, Instances, Planet
from ..physics.rotation import UP, length, scale, to_world, turn, unit
from ..scene.scene import FLOORLESS
from ..shapes import primitives
from ..shapes.detail import levels_of
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.material import Material, to_linear
from ..shapes.parts import rotation_matrix
from ..shapes.surface import Surface, shaded
from .palette import PALETTES
from .places import ENVIRONMENTS, Vec4
from .rect import Rect
from .shot import RenderSettings, Shot

HIGHLIGHT_SCALE = 1.7  # A highlighted arrow or curve is this many times as thick.
MEMBERS_IN_A_ROW = 128  # This must match body.vert.
MAPS_IN_SRGB = ("color", "emission")
MAPS = (*MAPS_IN_SRGB, "finish", "normal", "occlusion")

_SHAFT_RADIUS = 0.019
_CURVE_HALF_WIDTH = 0.0115
_LIGHT_DIRECTIONS = (0, 5, 7, 9, 10)  # The rows of `Environment.light_rows` that are directions.
_SHADOW_DEPTH = {"dark": 0.56, "light": 0.3}
_SCENERY = Planet((-0.2650, 0.4589, -0.8480), 0.58, 0.62)  # The planet behind a body that is in no orbit.
_STRAY_PIXELS = {True: 0.1, False: 1.4}  # The error allowed in a crowd member's outline, in `best` and in `fast`.


# The environment


def _floor_fade(settings: RenderSettings) -> float:
    return 0.0 if settings.backdrop in FLOORLESS else settings.fades.get("floor", 0.0)


def has_a_shadow(shot: Shot, settings: RenderSettings) -> bool:
    """Return whether the body casts a shadow on the floor. A floor that stops nothing may be above the body."""
    return bool(shot.figures) and _floor_fade(settings) > 0 and shot.sample.staging.floor < 0.5


@lru_cache(maxsize=8)
def _light_rows(backdrop: str, theme: str) -> list[Vec4]:
    return ENVIRONMENTS[backdrop].light_rows(theme)


def _carried_light_rows(shot: Shot, settings: RenderSettings) -> list[Vec4]:
    """Return the lights, turned with the stand that the camera rides. Over a floor they stay, to cast its shadow."""
    rows = _light_rows(settings.backdrop, settings.theme)
    if not any(shot.light_rotation):
        return rows
    q = turn(scale(shot.light_rotation, 1 - _floor_fade(settings)))
    return [(*to_world(q, row[:3]), row[3]) if index in _LIGHT_DIRECTIONS else row for index, row in enumerate(rows)]


def world_rows(shot: Shot, settings: RenderSettings) -> list[Vec4]:
    """Return the rows of the `world` array in world.glsl."""
    staging = shot.sample.staging
    return [
        (*shot.eye.position, staging.floor),
        *_carried_light_rows(shot, settings),
        (_floor_fade(settings) * _SHADOW_DEPTH[settings.theme], 0.0, 0.0, 0.0),
        (*(staging.travel.normal if staging.travel else UP), 0.0),
    ]


def near_and_far(shot: Shot) -> tuple[float, float]:
    """Return the clipping distances. The near plane closes in among a crowd, and backs off from a distant one."""
    scale = shot.backdrop.scale
    if crowd := shot.sample.staging.crowd:
        return max(0.15 * crowd.members.size, 0.3 * (length(shot.eye.position) - 1.8)), 300 * scale
    return 0.05 * scale, 300 * scale


def backdrop_program(shot: Shot, settings: RenderSettings) -> str:
    sloping = shot.backdrop.slope and settings.backdrop not in FLOORLESS
    return f"sloping {settings.backdrop}" if sloping else settings.backdrop


def paint_rows(settings: RenderSettings) -> list[Vec4]:
    return _paint_rows(settings.backdrop, settings.theme)


@cache
def _paint_rows(backdrop: str, theme: str) -> list[Vec4]:
    colors = ENVIRONMENTS[backdrop].colors(theme)
    return [(*color, 1.0) for color in colors] + [(0.0, 0.0, 0.0, 0.0)] * (6 - len(colors))


def backdrop_rows(shot: Shot, settings: RenderSettings, whole: Rect) -> list[Vec4]:
    """Return the rows of the `view` array in backdrop.glsl. `whole` is the area that all the lanes cover."""
    eye = shot.eye
    rect = shot.rect
    view = shot.backdrop
    planet = shot.sample.staging.planet or _SCENERY
    corner = to_world(eye.q, (rect.left - eye.center[0], eye.focal, eye.center[1] - rect.bottom))
    return [
        (*view.eye, view.floor),
        (*corner, settings.fades.get("floor", 0.0)),
        (*to_world(eye.q, (rect.width, 0.0, 0.0)), 0.0),
        (*to_world(eye.q, (0.0, 0.0, rect.height)), 0.0),
        (*unit(ENVIRONMENTS[settings.backdrop].light.key), planet.detail),
        (*planet.direction, planet.size),
        rect.fraction_of(whole),
        (*view.offset, view.scale, float(view.endless)),
        (view.slope, view.least_width, view.least_length, 0.0),
    ]


# Bodies


def body_program(figure: Figure, best: bool, blurred: bool) -> str:
    if not figure.painted:
        return "bare mesh"
    if not all(material.plain for material, _ in figure.surface.spans):
        return "textured body"
    name = "patterned body" if figure.surface.patterned and (best or not blurred) else "body"
    return name if best or figure.two_sided else f"quick {name}"


def ends_rows(figure: Figure) -> list[Vec4]:
    """Return the axes' colours and the figure's extent, as lit.frag takes them."""
    colors = to_linear(np.array([PALETTES["dark"][axis] for axis in "xyz"]))
    return [(x, y, z, 0.0) for x, y, z in np.vstack([colors, figure.extent]).tolist()]


def material_rows(material: Material) -> dict[str, Vec4]:
    """Return a material's uniforms, as textures.glsl takes them."""
    red, green, blue = material.emission
    bumps = material.normal_scale if "normal" in material.textures else 0.0
    return {
        "emission": (red, green, blue, float(material.blended)),
        "strengths": (bumps, material.occlusion_strength, material.cutoff, 0.0),
    }


_coarser_figures: WeakKeyDictionary[Figure, tuple[list[Figure], Floats]] = WeakKeyDictionary()


def _at_each_level(figure: Figure) -> tuple[list[Figure], Floats]:
    """Return the figure at each level of detail, from the coarsest, and the error of each level."""
    if figure not in _coarser_figures:
        levels = levels_of(figure)
        coarse = [replace(figure, surface=surface, low_poly=surface, proxy=surface) for surface, _ in levels[:-1]]
        _coarser_figures[figure] = (coarse, np.array([level.error for level in levels]))
    coarse, errors = _coarser_figures[figure]
    return [*coarse, figure], errors


def crowd_batches(crowd: Instances, eye: Eye, rect: Rect, best: bool) -> list[tuple[Figure, Floats]]:
    """Return the members in view as body.vert takes them, for each part of the body and each level of detail."""
    return [batch for part in crowd.parts for batch in _batches(part, crowd.tints, eye, rect, best)]


def _batches(part: InstancedPart, tints: Floats, eye: Eye, rect: Rect, best: bool) -> list[tuple[Figure, Floats]]:
    """Return one part's figure at each level of detail, with a row for each member that is drawn at that level.

    A member gets the coarsest level whose error is small enough on the screen. A member that is out of view gets none.
    """
    size = part.size
    positions = part.positions
    x, depth, z = ((positions - eye.position) @ rotation_matrix(eye.q)).T
    # Each member's radius, and the place of its centre, are found in pixels.
    radii = size * eye.focal / np.maximum(depth, size)
    across = eye.center[0] + radii / size * x
    down = eye.center[1] - radii / size * z
    margin = 2 * radii
    seen = (depth > -size) & (across > rect.left - margin) & (across < rect.right + margin)
    seen &= (down > rect.top - margin) & (down < rect.bottom + margin)
    figures, errors = _at_each_level(part.figure)
    levels = (errors * radii[:, None] <= _STRAY_PIXELS[best]).argmax(axis=1)
    rows = np.hstack([part.q, positions, np.full((len(positions), 1), size), tints * part.is_tinted])
    levels[~seen] = -1
    return [(figure, rows.compress(levels == level, axis=0)) for level, figure in enumerate(figures)]


# Overlays


@cache
def arrow_surface() -> Surface:
    # Each point is a radius and a height, in shaft radii from the tip. arrow.vert stretches the shaft to its base.
    profile = np.array([(0, -20), (1, -20), (1, -8), (2.9, -8), (0.12, -0.1), (0, 0)], float)
    return shaded(*primitives.revolved(profile, segments=16))


def drawing_order(mark: Mark) -> int:
    """Return a mark's place in the drawing order. Solid marks come first, and glass comes last."""
    if isinstance(mark, Glass):
        return 0 if mark.opacity == 1 else 2
    return 0 if isinstance(mark, Arrow) else 1


def opacity_of(mark: Mark, settings: RenderSettings, fade: float) -> float:
    """Return a mark's opacity. While one arrow is highlighted, the other marks are dimmed."""
    return fade if settings.highlighted in (None, mark.role) else 0.4 * fade


def mark_rows(mark: Arrow | Curve | Glass, settings: RenderSettings, fade: float) -> tuple[Vec4, Vec4, Vec4]:
    """Return the rows of the `mark` array that the arrow, curve and glass shaders take."""
    color = settings.palette[mark.role]
    opacity = opacity_of(mark, settings, fade)
    widening = HIGHLIGHT_SCALE if mark.role == settings.highlighted else 1.0
    if isinstance(mark, Arrow):
        return (
            (*color, opacity * mark.opacity),
            (*mark.tip, _SHAFT_RADIUS * mark.thickness * widening),
            (*mark.base, 0.0),
        )
    amount = mark.opacity if isinstance(mark, Glass) else _CURVE_HALF_WIDTH * mark.thickness * widening
    return (*color, opacity), (amount, 0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 0.0)


def ribbon(curve: Curve) -> Floats:
    """Return two vertices for each point of a curve, as curve.vert takes them."""
    points = curve.points
    # Filling whole rows and then transposing is several times faster than filling columns.
    columns = np.empty((8, len(points)), np.float32)
    columns[:3] = points.T
    columns[3] = curve.opacity
    padded = np.concatenate([points[:1], points, points[-1:]])
    columns[4:7] = (padded[2:] - padded[:-2]).T  # The heading is from the point before to the point after.
    columns[7] = 1
    rows = columns.T.repeat(2, axis=0)
    rows[1::2, 7] = -1  # The two vertices are on opposite sides of the curve.
    return rows
