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

_FRAMES_KEPT = 600  # after a shape was last drawn
_LOOKING_DOWN_Z = turn((pi / 2, 0.0, 0.0))  # as the camera of three.js does
_WHITE = Texture(bytes.fromhex("47494638396101000100800000ffffff0000002c00000000010001000002024401003b"))


def _flat(rows: Iterable[Iterable[float]]) -> list[float]:
    return list(chain.from_iterable(rows))


@cache
def _fan(corners: int, radius: float) -> Surface:
    outline = radius * arc(pi / 4, pi / 4 + 2 * pi, corners + 1)[:-1]
    faces = np.array([(0, corner, corner + 1) for corner in range(1, corners - 1)])
    return shaded(np.column_stack([outline, np.zeros(corners)]), faces)


def _draw(
    program: str,
    shape: object,
    rows: Mapping[str, Iterable[Iterable[float]]],
    pose: tuple[Vec, Quat, Vec] = (ZERO, IDENTITY, (1.0, 1.0, 1.0)),
    **more: Any,
) -> Draw:
    position, q, scale = pose
    values = {name: _flat(array) for name, array in rows.items()}
    usual = {"blended": False, "solid": True, "twoSided": False}
    return (
        {"program": program, "shape": shape, "uniforms": values, "position": position, "q": q, "scale": scale}
        | usual
        | more
    )


def _pose(part: PosedPart | Copy) -> tuple[Vec, Quat, Vec]:
    return (part.position, part.q, (part.size, part.size, part.size))


class Drawing:
    """It remembers which shapes and pictures the page holds already."""

    def __init__(self) -> None:
        self._keys = count()
        self._frame = 0
        self._kept: dict[object, tuple[int, int]] = {}  # each one's key, and the frame that last drew it
        self._begin()

    def _begin(self) -> None:
        self._arrays: list[bytes] = []
        self._length = 0
        self._new: dict[str, dict[int, Any]] = {"shapes": {}, "samplers": {}}

    def numbers(self, array: Floats) -> tuple[int, int]:
        self._arrays.append(array.astype(np.float32).tobytes())
        self._length += array.size
        return self._length - array.size, array.size

    def finish(self) -> tuple[dict[str, Any], bytes]:
        """What the page is to keep and to forget, and all the numbers of this frame."""
        self._frame += 1
        stale = [thing for thing, (_, frame) in self._kept.items() if frame < self._frame - _FRAMES_KEPT]
        finished = (self._new | {"forgotten": [self._kept.pop(thing)[0] for thing in stale]}, b"".join(self._arrays))
        self._begin()
        return finished

    def _key(self, thing: object, shelf: str, packed: Callable[[], object]) -> int:
        if thing in self._kept:
            key = self._kept[thing][0]
        else:
            key = next(self._keys)
            self._new[shelf][key] = packed()
        self._kept[thing] = (key, self._frame)
        return key

    def _packed(self, faces: Any, **attributes: Floats) -> dict[str, Any]:
        spans = {name: (self.numbers(array), array.shape[1]) for name, array in attributes.items()}
        return {"attributes": spans, "faces": self.numbers(faces)}

    def _shape(self, surface: Surface, span: int | None = None) -> int:
        """Of the whole surface, or of the faces of one of its materials."""

        def packed() -> dict[str, Any]:
            faces = surface.faces
            if span is not None:
                faces = np.split(faces, np.cumsum([count for _, count in surface.spans]))[span]
            used, faces = np.unique(faces.ravel(), return_inverse=True)
            return self._packed(
                faces,
                position=surface.vertices[used],
                p3d_Normal=surface.normals[used],
                p3d_Color=to_linear(surface.colors[used]),
                finish=surface.finish[used],
                uv=surface.uvs[used],
            )

        return self._key((surface, span), "shapes", packed)

    def _sampler(self, texture: Texture, srgb: bool) -> int:
        def packed() -> dict[str, Any]:
            return {
                "url": f"data:image/webp;base64,{b64encode(texture.data).decode()}",
                "srgb": srgb,
                "wrap": texture.wrap,
            }

        return self._key((texture, srgb), "samplers", packed)

    def _body(self, figure: Figure, pose: tuple[Vec, Quat, Vec], opacity: float = 1.0, **more: Any) -> Iterator[Draw]:
        name = uniforms.body_program(figure, best=True, blurred=False)
        program = f"{name}, crowd" if "members" in more else name
        rows: dict[str, Any] = {"motion": ((0, 0, 0, 0), (opacity, 0, 0, 0))}
        if name == "bare mesh":
            rows["ends"] = uniforms.ends_rows(figure)
        more["twoSided"] = figure.two_sided
        if name != "textured body":
            yield _draw(program, self._shape(figure.surface), rows, pose, **more)
            return
        for span, (material, _) in sorted(enumerate(figure.surface.spans), key=lambda pair: pair[1][0].blended):
            maps = {
                f"{use}Map": self._sampler(material.textures.get(use, _WHITE), use in uniforms.MAPS_IN_SRGB)
                for use in uniforms.MAPS
            }
            own = {name: [row] for name, row in uniforms.material_rows(material).items()}
            glassy = {"blended": True, "solid": False} if material.blended else {}
            yield _draw(program, self._shape(figure.surface, span), rows | own, pose, samplers=maps, **more | glassy)

    def _ribbon(self, curve: Curve) -> dict[str, Any]:
        rows = uniforms.ribbon(curve).reshape(-1, 8)
        return self._packed(np.arange(len(rows) - 2)[:, None] + (0, 1, 2), position=rows[:, :4], heading=rows[:, 4:])

    def _mark(self, mark: Mark, look: RenderSettings, fade: float) -> Iterator[Draw]:
        if isinstance(mark, Copy):
            yield from self._body(mark.figure, _pose(mark), mark.opacity * fade, blended=True)
            return
        rows: dict[str, Any] = {"mark": uniforms.mark_rows(mark, look, fade)}
        if isinstance(mark, Arrow):
            yield _draw("arrow", self._shape(uniforms.arrow_surface()), rows, blended=True)
        elif isinstance(mark, Curve):
            yield _draw("curve", self._ribbon(mark), rows, (ZERO, mark.q, (1, 1, 1)), blended=True, twoSided=True)
        else:
            pose = (mark.position, mark.q, mark.size)
            yield _draw("glass", self._shape(mark.surface), rows, pose, blended=True, solid=mark.opacity == 1)

    def _crowd(self, shot: Shot) -> Iterator[Draw]:
        crowd = shot.sample.staging.crowd
        for figure, members in uniforms.crowd_batches(crowd, shot.eye, shot.rect, best=False) if crowd else ():
            if len(members):
                padded = np.pad(members, ((0, -len(members) % uniforms.MEMBERS_IN_A_ROW), (0, 0)))
                yield from self._body(figure, (ZERO, IDENTITY, (1, 1, 1)), members=(self.numbers(padded), len(members)))

    def lane(self, shot: Shot, look: RenderSettings) -> dict[str, Any]:
        cover = self._shape(_fan(4, 2**0.5))
        painting = {
            "view": uniforms.backdrop_rows(shot, look, shot.rect),
            "paints": uniforms.paint_rows(look),
            "shade": look.shade(look.clear, 0.0),
        }
        picture = (
            [] if shot.is_a_guest else [_draw(uniforms.backdrop_program(shot, look), cover, painting, solid=False)]
        )
        if uniforms.has_a_shadow(shot, look):
            picture.append(_draw("floor", self._shape(_fan(12, 0.84)), {}, blended=True, solid=False))
        for part in shot.figures:
            picture += self._body(part.figure, _pose(part))
        picture += self._crowd(shot)
        marks = [(mark, look.fades[name]) for name, sketch in shot.sketches.items() for mark in sketch.marks]
        for mark, fade in sorted(marks, key=lambda pair: uniforms.drawing_order(pair[0])):
            picture += self._mark(mark, look, fade)
        casters = [
            _draw("caster", self._shape(one.figure.low_poly), {}, _pose(one), twoSided=True) for one in shot.figures
        ]
        world = uniforms.world_rows(shot, look)
        passes = {"shadowMap": casters, "penumbra": [_draw("penumbra", cover, {}, solid=False)], "picture": picture}
        return {"rect": shot.rect, "eye": _eye(shot), "world": _flat(world), "passes": passes}


def _eye(shot: Shot) -> dict[str, Any]:
    near, far = uniforms.near_and_far(shot)
    eye = shot.eye
    x, y = eye.center
    sides = (shot.rect.left - x, shot.rect.right - x, y - shot.rect.top, y - shot.rect.bottom)
    frustum = (*(side * near / eye.focal for side in sides), near, far)
    return {"position": eye.position, "q": multiply(eye.q, _LOOKING_DOWN_Z), "frustum": frustum}
