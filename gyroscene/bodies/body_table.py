"""Declares the keys of [body]."""

from dataclasses import dataclass
from pathlib import Path

from ..formats import keys
from ..formats.files import locate, reference_to, user_path
from ..formats.keys import Codec, key
from ..formats.table import HUGE, Table
from ..physics.rotation import Vec
from ..shapes.shape import METRES_PER


def _shape_path(table: Table, name: str) -> Path | None:
    text = table.text(name)
    return locate(text, "shape", "models", table.folder, table.where(name)) if text else None


def _reference(path: Path, folder: Path | None) -> str:
    return reference_to(path, "models", folder)


SHAPE = Codec(_shape_path, _reference)
_MESH = Codec(lambda table, name: user_path(table.text(name), table.folder), _reference)
_KEYS_TIED_TO_A_SHAPE = ("units", "inertia", "tensor", "products")


@dataclass(frozen=True)
class BodyTable:
    inertia: Vec | None = key(keys.vector(1 / HUGE), None, displaces=("products",))
    tensor: tuple[Vec, Vec, Vec] | None = key(keys.MATRIX, None, excludes=("inertia",))
    products: str | None = key(keys.one_of("convention", ("tensor", "integrals")), None)
    # The same file can have many paths, so the shapes are compared after reading and the paths are not.
    shape: Path | None = key(SHAPE, None, displaces=_KEYS_TIED_TO_A_SHAPE, compare=False)
    mesh: Path | None = key(_MESH, None, excludes=("shape",), displaces=_KEYS_TIED_TO_A_SHAPE, compare=False)
    units: str | None = key(keys.one_of("unit", METRES_PER), None)
    axes: str | None = key(keys.one_of("choice of axes", ("principal", "own", "tensor")), None)
    mass: float | None = key(keys.POSITIVE, None)

    @property
    def keeps_own_axes(self) -> bool:
        """Whether the shape keeps the axes of its file, and is not turned to its principal axes."""
        return self.axes == "own" or bool(self.tensor)
