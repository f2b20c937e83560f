"""Packs what a page carries, in forms that NumPy alone can read: the slides, users' meshes and live engines' runs."""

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
    """A tape records the state of a live engine after each step."""

    lane: int
    tagline: list[str]
    rows: list[list[float]]  # Each state's numbers, as `flatten_state` gives them.
    why_it_ends: str


def flatten_state(state: State) -> list[float]:
    """Return an engine's state as a flat list of numbers."""
    joints = (number for joint in state.joints for number in (*joint.position, *joint.speed))
    gaps = (number for gap in state.gaps or () for number in gap)
    return [*state.q, *state.omega, *joints, *(state.position or ()), *(state.velocity or ()), *gaps]


def _unflatten_state(row: list[float], system: System) -> State:
    numbers = iter(row)
    template = example_state(system)._replace(gaps=(ZERO,) * len(system.parts) or None)
    state: State = map_state(lambda _: next(numbers), template)
    return state


class PackedSlide(NamedTuple):
    """A packed slide holds all that a page needs to play one slide, in a form that JSON can carry."""

    scene: Document  # The scene's keys, with paths that lead into the bundle.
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
    """A taped engine stands in for a live engine, and can replay only the starts that were recorded."""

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
        """Return the next step on the tape, or raise `Stopped` if the tape has ended or the lane has left it."""
        # The memory is the state that the tape began from, the index of its next row, and the last state played.
        first, index, last = memory or (state, 0, state)
        if state != last or not (tape := self.tapes.get((system, first, dt))):
            raise Stopped("this engine was recorded at export, and cannot follow a change")
        if index == len(tape.rows):
            raise Stopped(tape.why_it_ends)
        end = _unflatten_state(tape.rows[index], system)
        return Segment(self, system, [t, t + dt], [state, end], 1, (first, index + 1, end))

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)


def _encode_as_webp(texture: Texture) -> bytes:
    from PIL import Image

    image = Image.fromarray(texture.pixels)
    image.thumbnail((2048, 2048))
    file = io.BytesIO()
    image.save(file, "WEBP", quality=88)
    return file.getvalue()


def packed_mesh(shape: Shape) -> bytes:
    """Return a shape's surfaces and mass properties as a NumPy archive, since a page lacks the mesh libraries."""
    arrays: dict[str, Any] = {}
    metadata = {name: getattr(shape, name) for name in _MEASURES}
    for name, surface in (("surface", shape.surface), ("low_poly", shape.low_poly)):
        arrays |= {f"{name} {part}": getattr(surface, part).astype(np.float32) for part in _ARRAYS}
        arrays[f"{name} faces"] = surface.faces.astype(np.int32)
        metadata[name] = []
        # A span is a material, with the number of consecutive faces that have it.
        for material, count in surface.spans:
            maps = {}
            for use, texture in material.textures.items():
                array_name = f"texture {id(texture)}"
                maps[use] = (array_name, texture.wrap)
                if array_name not in arrays:
                    arrays[array_name] = np.frombuffer(_encode_as_webp(texture), np.uint8)
            metadata[name].append((asdict(material) | {"textures": maps}, count))
    file = io.BytesIO()
    np.savez(file, about=np.array(json.dumps(metadata)), **arrays)
    return file.getvalue()


def unpacked_mesh(path: Path) -> Shape:
    """Read a shape from an archive that `packed_mesh` made."""
    arrays = np.load(path)
    metadata = json.loads(arrays["about"].item())

    def material(fields: dict[str, Any]) -> Material:
        maps = {use: Texture(arrays[name].tobytes(), wrap) for use, (name, wrap) in fields["textures"].items()}
        return replace(Material(**fields), textures=maps)

    for name in ("surface", "low_poly"):
        parts = {part: arrays[f"{name} {part}"] for part in (*_ARRAYS, "faces")}
        metadata[name] = Surface(**parts, spans=tuple((material(fields), count) for fields, count in metadata[name]))
    metadata["axes"] = tuple(map(tuple, metadata["axes"]))
    for name in ("gyration", "center_of_mass"):
        metadata[name] = tuple(metadata[name])
    return Shape(path, **metadata)
