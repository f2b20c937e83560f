"""What travels in a page, in forms that NumPy alone can read: the slides, users' meshes and live engines' runs."""

import io
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..formats.table import Document
from ..physics.crowd import map_state
from ..physics.problem import Stopped
from ..physics.rotation import ZERO
from ..physics.solvers.models import Model
from ..physics.solvers.source import MOST_WORK, Segment, TakesItsOwnStrikes, interpolated
from ..physics.state import State
from ..physics.state_vector import example_state
from ..physics.system import System
from ..shapes.material import Material, Texture
from ..shapes.shape import Shape
from ..shapes.surface import Surface

FOLDER = Path("bundle")
SLIDES = FOLDER / "slides.json"
PACKED_MESH = ".packed"
_ARRAYS = ("vertices", "normals", "colors", "finish", "uvs")
_MEASURES = ("title", "mass", "gyration", "volume", "center_of_mass", "axes", "units", "painted")


class Tape(NamedTuple):
    """What a live engine did, step by step."""

    lane: int
    tagline: list[str]
    rows: list[list[float]]  # each state's numbers, as `row_of` gives them
    why_it_ends: str


def row_of(state: State) -> list[float]:
    """Return an engine's state as a flat list of numbers."""
    joints = (number for joint in state.joints for number in (*joint.position, *joint.speed))
    gaps = (number for gap in state.gaps or () for number in gap)
    return [*state.q, *state.omega, *joints, *(state.position or ()), *(state.velocity or ()), *gaps]


def _state_from(row: list[float], system: System) -> State:
    numbers = iter(row)
    like = example_state(system)._replace(gaps=(ZERO,) * len(system.parts) or None)
    state: State = map_state(lambda _: next(numbers), like)
    return state


class PackedSlide(NamedTuple):
    scene: Document  # Its paths lead into the bundle.
    fresh: bool
    start_at: float
    pause_at: list[float]
    slow_flips: bool
    large_plot: bool
    tapes: list[Tape]
    headings: bool = True
    equations: tuple[str, ...] = ()


@dataclass(eq=False)
class TapedEngine(TakesItsOwnStrikes):
    """Stands in for a live engine, for the very starts that were recorded."""

    live: Model
    tapes: dict[tuple[System, State, float], Tape] = field(default_factory=dict)

    exact = False
    coupled = True
    busy = False
    problem = None

    @property
    def model(self) -> Model:
        return self.live._replace(source=self, live=self)

    def tagline(self, system: System) -> list[str]:
        known = (tape.tagline for (taped, *_), tape in self.tapes.items() if taped == system)
        return [part.replace(", live", ", recorded at export") for part in next(known, ["recorded at export"])]

    def refusal(self, system: System) -> str | None:
        return self.live.source.refusal(system)

    def advance(
        self, system: System, t: float, state: State, memory: Any, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        first, index, last = memory or (state, 0, state)
        if state != last or not (tape := self.tapes.get((system, first, dt))):
            raise Stopped("this engine was recorded at export, and cannot follow a change")
        if index == len(tape.rows):
            raise Stopped(tape.why_it_ends)
        end = _state_from(tape.rows[index], system)
        return Segment(self, system, [t, t + dt], [state, end], 1, (first, index + 1, end))

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)


def _as_a_browser_reads_it(texture: Texture) -> bytes:
    from PIL import Image

    image = Image.fromarray(texture.pixels)
    image.thumbnail((2048, 2048))
    image.save(file := io.BytesIO(), "WEBP", quality=88)
    return file.getvalue()


def packed_mesh(shape: Shape) -> bytes:
    """As it was read and measured, since that took libraries which a page lacks."""
    arrays: dict[str, Any] = {}
    about = {name: getattr(shape, name) for name in _MEASURES}
    for name, surface in (("surface", shape.surface), ("low_poly", shape.low_poly)):
        arrays |= {f"{name} {part}": getattr(surface, part).astype(np.float32) for part in _ARRAYS}
        arrays[f"{name} faces"] = surface.faces.astype(np.int32)
        about[name] = []
        for material, count in surface.spans:
            maps = {}
            for use, texture in material.textures.items():
                maps[use] = (f"texture {id(texture)}", texture.wrap)
                if maps[use][0] not in arrays:
                    arrays[maps[use][0]] = np.frombuffer(_as_a_browser_reads_it(texture), np.uint8)
            about[name].append((asdict(material) | {"textures": maps}, count))
    np.savez(file := io.BytesIO(), about=np.array(json.dumps(about)), **arrays)
    return file.getvalue()


def unpacked_mesh(path: Path) -> Shape:
    arrays = np.load(path)
    about = json.loads(arrays["about"].item())

    def material(fields: dict[str, Any]) -> Material:
        maps = {use: Texture(arrays[name].tobytes(), wrap) for use, (name, wrap) in fields["textures"].items()}
        return replace(Material(**fields), textures=maps)

    for name in ("surface", "low_poly"):
        parts = {part: arrays[f"{name} {part}"] for part in (*_ARRAYS, "faces")}
        about[name] = Surface(**parts, spans=tuple((material(fields), count) for fields, count in about[name]))
    about["axes"] = tuple(map(tuple, about["axes"]))
    return Shape(path, **about | {name: tuple(about[name]) for name in ("gyration", "center_of_mass")})
