"""Turns shots into lists of what to draw, with which of the window's shaders, and with what uniforms."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, count
from math import pi
from typing import Any

import numpy as np

from ..explain.sketch import Arrow, Copy, Curve, Mark
from ..explain.staging import PosedPart
from ..physics.rotation import IDENTITY, ZERO, Quat, Vec, multiply, turn
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.material import Texture, to_linear
from ..shapes.polygon import arc
from ..shapes.surface import Surface, shaded
from ..view import uniforms
from ..view.shot import RenderSettings, Shot

Draw = dict[str, Any]

_FRAMES_KEPT = 600  # The page keeps a shape for this many frames after it was last drawn.
_LOOKING_DOWN_Z = turn((pi / 2, 0.0, 0.0))  # A camera in three.js looks down its −Z axis.
_WHITE = Texture(bytes.fromhex("47494638396101000100800000ffffff0000002c00000000010001000002024401003b"))


def _flat(rows: Iterable[Iterable[float]]) -> list[float]:
    return list(chain.from_iterable(rows))


@cache
def _fan(corners: int, radius: float) -> Surface:
    """Return a flat regular polygon, as a fan of triangles."""
    outline = radius * arc(pi / 4, pi / 4 + 2 * pi, corners + 1)[:-1]
    faces = np.array([(0, corner, corner + 1) for corner in range(1, corners - 1)])
    return shaded(np.column_stack([outline, np.zeros(corners)]), faces)


def _draw_call(
    program: str,
    shape: object,
    rows: Mapping[str, Iterable[Iterable[float]]],
    pose: tuple[Vec, Quat, Vec] = (ZERO, IDENTITY, (1.0, 1.0, 1.0)),
    **options: Any,
) -> Draw:
    """Return one draw call for the page's script.

    `shape` is the key of a cached shape, or packed geometry. `rows` has each uniform's rows of numbers by its name, and
    `pose` is a position, an orientation and a scale.
    """
    position, q, scale = pose
    values = {name: _flat(array) for name, array in rows.items()}
    defaults = {"blended": False, "solid": True, "twoSided": False}
    return (
        {"program": program, "shape": shape, "uniforms": values, "position": position, "q": q, "scale": scale}
        | defaults
        | options
    )


def _pose(part: PosedPart | Copy) -> tuple[Vec, Quat, Vec]:
    return (part.position, part.q, (part.size, part.size, part.size))


class Drawing:
    """A drawing builds each frame's draw calls, and remembers which shapes and textures the page already holds."""

    def __init__(self) -> None:
        self._keys = count()
        self._frame = 0
        self._cached: dict[object, tuple[int, int]] = {}  # Each resource's key, and the frame that last drew it.
        self._begin_frame()

    def _begin_frame(self) -> None:
        self._arrays: list[bytes] = []
        self._length = 0
        self._new: dict[str, dict[int, Any]] = {"shapes": {}, "samplers": {}}

    def store(self, array: Floats) -> tuple[int, int]:
        """Append an array to this frame's buffer, and return its offset and its length, counted in numbers."""
        self._arrays.append(array.astype(np.float32).tobytes())
        self._length += array.size
        return self._length - array.size, array.size

    def finish(self) -> tuple[dict[str, Any], bytes]:
        """End the frame. Return the resources that the page must add and forget, and the frame's buffer."""
        self._frame += 1
        stale = [resource for resource, (_, frame) in self._cached.items() if frame < self._frame - _FRAMES_KEPT]
        forgotten = [self._cached.pop(resource)[0] for resource in stale]
        resources = self._new | {"forgotten": forgotten}
        buffer = b"".join(self._arrays)
        self._begin_frame()
        return resources, buffer

    def _cache_key(self, resource: object, category: str, pack: Callable[[], object]) -> int:
        """Return the key by which the page knows a resource. A resource that is new to the page is packed and sent."""
        if resource in self._cached:
            key = self._cached[resource][0]
        else:
            key = next(self._keys)
            self._new[category][key] = pack()
        self._cached[resource] = (key, self._frame)
        return key

    def _pack_geometry(self, faces: Any, **attributes: Floats) -> dict[str, Any]:
        spans = {name: (self.store(array), array.shape[1]) for name, array in attributes.items()}
        return {"attributes": spans, "faces": self.store(faces)}

    def _shape(self, surface: Surface, span: int | None = None) -> int:
        """Return the key of the whole surface, or of the faces that have the material at index `span`."""

        def pack() -> dict[str, Any]:
            faces = surface.faces
            if span is not None:
                faces = np.split(faces, np.cumsum([count for _, count in surface.spans]))[span]
            # Keep only the vertices that these faces use, and renumber the faces to match.
            used, faces = np.unique(faces.ravel(), return_inverse=True)
            return self._pack_geometry(
                faces,
                position=surface.vertices[used],
                p3d_Normal=surface.normals[used],
                p3d_Color=to_linear(surface.colors[used]),
                finish=surface.finish[used],
                uv=surface.uvs[used],
            )

        return self._cache_key((surface, span), "shapes", pack)

    def _sampler(self, texture: Texture, srgb: bool) -> int:
        def pack() -> dict[str, Any]:
            return {
                "url": f"data:image/webp;base64,{b64encode(texture.data).decode()}",
                "srgb": srgb,
                "wrap": texture.wrap,
            }

        return self._cache_key((texture, srgb), "samplers", pack)

    def _body(
        self, figure: Figure, pose: tuple[Vec, Quat, Vec], opacity: float = 1.0, **options: Any
    ) -> Iterator[Draw]:
        """Yield a figure's draw calls: one for each material if it is textured, and otherwise just one.

        `pose` is its position, orientation and scale. The `options` are passed on to the page with each call.
        """
        name = uniforms.body_program(figure, best=True, blurred=False)
        program = f"{name}, crowd" if "members" in options else name
        # The first row of `motion` is the axis and angle of the blur, which a page does without.
        rows: dict[str, Any] = {"motion": ((0, 0, 0, 0), (opacity, 0, 0, 0))}
        if name == "bare mesh":
            rows["ends"] = uniforms.ends_rows(figure)
        options["twoSided"] = figure.two_sided
        if name != "textured body":
            yield _draw_call(program, self._shape(figure.surface), rows, pose, **options)
            return
        materials = [material for material, _ in figure.surface.spans]
        opaque_first = sorted(range(len(materials)), key=lambda span: materials[span].blended)
        for span in opaque_first:
            material = materials[span]
            maps = {
                f"{use}Map": self._sampler(material.textures.get(use, _WHITE), use in uniforms.MAPS_IN_SRGB)
                for use in uniforms.MAPS
            }
            material_rows = {uniform: [row] for uniform, row in uniforms.material_rows(material).items()}
            glassy = {"blended": True, "solid": False} if material.blended else {}
            yield _draw_call(
                program,
                self._shape(figure.surface, span),
                rows | material_rows,
                pose,
                samplers=maps,
                **options | glassy,
            )

    def _ribbon(self, curve: Curve) -> dict[str, Any]:
        rows = uniforms.ribbon(curve)
        return self._pack_geometry(
            np.arange(len(rows) - 2)[:, None] + (0, 1, 2), position=rows[:, :4], heading=rows[:, 4:]
        )

    def _mark(self, mark: Mark, settings: RenderSettings, fade: float) -> Iterator[Draw]:
        """Yield the draw calls for one of an overlay's marks: a copy of a body, an arrow, a curve or a glassy surface.

        `fade` multiplies the mark's opacity.
        """
        if isinstance(mark, Copy):
            yield from self._body(mark.figure, _pose(mark), mark.opacity * fade, blended=True)
            return
        rows: dict[str, Any] = {"mark": uniforms.mark_rows(mark, settings, fade)}
        if isinstance(mark, Arrow):
            yield _draw_call("arrow", self._shape(uniforms.arrow_surface()), rows, blended=True)
        elif isinstance(mark, Curve):
            yield _draw_call("curve", self._ribbon(mark), rows, (ZERO, mark.q, (1, 1, 1)), blended=True, twoSided=True)
        else:
            pose = (mark.position, mark.q, mark.size)
            yield _draw_call("glass", self._shape(mark.surface), rows, pose, blended=True, solid=mark.opacity == 1)

    def _crowd(self, shot: Shot) -> Iterator[Draw]:
        crowd = shot.sample.staging.crowd
        if not crowd:
            return
        for figure, members in uniforms.crowd_batches(crowd, shot.eye, shot.rect, best=False):
            if len(members):
                padded = np.pad(members, ((0, -len(members) % uniforms.MEMBERS_IN_A_ROW), (0, 0)))
                yield from self._body(figure, (ZERO, IDENTITY, (1, 1, 1)), members=(self.store(padded), len(members)))

    def lane(self, shot: Shot, settings: RenderSettings) -> dict[str, Any]:
        """Return one lane's camera, uniforms and draw calls, for each render pass."""
        screen_quad = self._shape(_fan(corners=4, radius=2**0.5))  # This is the square from −1 to 1.
        backdrop_rows = {
            "view": uniforms.backdrop_rows(shot, settings, shot.rect),
            "paints": uniforms.paint_rows(settings),
            "shade": settings.shade(settings.clear, strength=0.0),
        }

        # The picture is drawn in order: the backdrop, the shadow on the floor, the bodies and the overlays' marks.
        picture = []
        if not shot.shares_first_picture:
            picture.append(
                _draw_call(uniforms.backdrop_program(shot, settings), screen_quad, backdrop_rows, solid=False)
            )
        if uniforms.has_a_shadow(shot, settings):
            floor = self._shape(_fan(corners=12, radius=0.84))
            picture.append(_draw_call("floor", floor, rows={}, blended=True, solid=False))
        for part in shot.figures:
            picture += self._body(part.figure, _pose(part))
        picture += self._crowd(shot)
        marks = [(mark, settings.fades[name]) for name, sketch in shot.sketches.items() for mark in sketch.marks]
        for mark, fade in sorted(marks, key=lambda pair: uniforms.drawing_order(pair[0])):
            picture += self._mark(mark, settings, fade)

        # Two passes come before the picture, to cast the shadow and to soften it.
        casters = [
            _draw_call("caster", self._shape(part.figure.low_poly), {}, _pose(part), twoSided=True)
            for part in shot.figures
        ]
        world = uniforms.world_rows(shot, settings)
        passes = {
            "shadowMap": casters,
            "penumbra": [_draw_call("penumbra", screen_quad, {}, solid=False)],
            "picture": picture,
        }
        return {"rect": shot.rect, "eye": _eye(shot), "world": _flat(world), "passes": passes}


def _eye(shot: Shot) -> dict[str, Any]:
    """Return a shot's camera for three.js.

    The frustum is its left, right, top and bottom on the near plane, and then the near and far distances.
    """
    near, far = uniforms.near_and_far(shot)
    eye = shot.eye
    x, y = eye.center
    sides = (shot.rect.left - x, shot.rect.right - x, y - shot.rect.top, y - shot.rect.bottom)
    frustum = (*(side * near / eye.focal for side in sides), near, far)
    return {"position": eye.position, "q": multiply(eye.q, _LOOKING_DOWN_Z), "frustum": frustum}
