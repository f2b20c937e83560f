"""A scene, once it has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import radians
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..physics.angles import orientation_from, state_from
from ..physics.body import State, System
from ..physics.rotation import IDENTITY, ZERO, Quat, Vec, dot, scale
from ..physics.solvers.models import MODELS, Model
from ..shapes.figure import Figure, figure_of
from ..shapes.shape import Shape, as_vec

MOST_LANES = 4


class Viewpoint(NamedTuple):
    """Lengths are in body radii. At azimuth 0 the camera looks along +Y."""

    target: Vec = ZERO
    azimuth_deg: float = 30.0
    elevation_deg: float = 15.0
    distance: float = 5.0
    follow: str = "world"


VIEWS = {
    "home": Viewpoint(),
    "front": Viewpoint(azimuth_deg=0.0, elevation_deg=0.0),
    "side": Viewpoint(azimuth_deg=90.0, elevation_deg=0.0),
    "top": Viewpoint(azimuth_deg=0.0, elevation_deg=89.9),
    "ride": Viewpoint(azimuth_deg=148.0, elevation_deg=24.0, follow="body"),
}


class LaneSpec(NamedTuple):
    model_name: str
    name: str
    title: str = ""
    substeps: int = 1
    omega: Vec | None = None

    @property
    def model(self) -> Model:
        return MODELS[self.model_name]

    @property
    def heading(self) -> str:
        return self.title or self.model.title


def predecessors(lanes: Sequence[LaneSpec], earlier: Sequence[LaneSpec]) -> list[int]:
    """Which earlier lane each takes over from: its namesake, or the one in its place, or the last."""
    by_name = {lane.name: index for index, lane in enumerate(earlier)}
    return [by_name.get(lane.name, index if len(lanes) == len(earlier) else -1) for index, lane in enumerate(lanes)]


@dataclass(frozen=True)
class Body:
    mass: float
    given_inertia: Vec | None
    shape: Shape | None
    center_of_mass: Vec | None  # from the pivot; None without one

    @cached_property
    def inertia(self) -> Vec:
        """About the pivot, if there is one."""
        if self.given_inertia:
            return self.given_inertia
        assert self.shape
        return as_vec(self.mass * (np.array(self.shape.gyration) + np.diag(self._shift)))

    @property
    def overridden(self) -> bool:
        return bool(self.shape and self.given_inertia)

    @property
    def _shift(self) -> np.ndarray:
        """The parallel-axis term, per unit mass."""
        r = self.center_of_mass or ZERO
        return np.asarray(dot(r, r) * np.eye(3) - np.outer(r, r))

    @property
    def _central(self) -> np.ndarray:
        """The tensor about the centre of mass, per unit mass."""
        return np.asarray(np.diag(self.inertia) / self.mass - self._shift)

    @cached_property
    def figure(self) -> Figure:
        gyration = as_vec(np.diag(self._central)) if _is_real(self._central) else scale(self.inertia, 1 / self.mass)
        return figure_of(self.shape, gyration, self.center_of_mass)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        found = [f"{self.shape.path.name}: {self.shape.note}."] if self.shape and self.shape.note else []
        if self.given_inertia and not _is_real(np.diag(self.inertia)):
            found.append("No real body has these moments: one is more than the sum of the other two.")
        elif self.given_inertia and not _is_real(self._central):
            found.append("These moments are too small for that mass at that distance from the pivot.")
        return tuple(found)


def _is_real(tensor: np.ndarray) -> bool:
    moments = np.linalg.eigvalsh(tensor)
    return bool(moments[2] > 0 and moments[2] * (1 - 1e-9) <= moments[0] + moments[1])


class Start(NamedTuple):
    """As the file gave it: `omega` or `rates`, with `orientation` or `angles_deg`."""

    omega: Vec | None
    rates: Vec | None
    orientation: Quat | None
    angles_deg: Vec | None

    @property
    def angles(self) -> Vec:
        theta, psi, phi = map(radians, self.angles_deg or ZERO)
        return (theta, psi, phi)

    @property
    def state(self) -> State:
        if self.omega is None:
            return state_from(self.angles, self.rates or ZERO)
        return State(orientation_from(self.angles) if self.angles_deg else self.orientation or IDENTITY, self.omega)


class Torque(NamedTuple):
    body: Vec = ZERO
    world: Vec = ZERO
    drag: float = 0.0


@dataclass(frozen=True)
class Scene:
    """A body, its start, and how to show it. Only `title` and `description` are public."""

    title: str
    description: str
    group: str
    lanes: tuple[LaneSpec, ...]
    rate: float
    speed: float
    show: tuple[str, ...]
    plot: str
    camera: str | Viewpoint
    body: Body
    start: Start
    torque: Torque
    gravity: float
    path: Path = field(compare=False)

    @property
    def system(self) -> System:
        body = self.body
        weight = 0.0 if body.center_of_mass is None else body.mass * self.gravity
        return System(body.inertia, *self.torque, body.center_of_mass, weight)

    @property
    def viewpoint(self) -> Viewpoint:
        return VIEWS[self.camera] if isinstance(self.camera, str) else self.camera

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, self.body.shape.path) if self.body.shape else (self.path,)

    def start_of(self, lane: LaneSpec) -> State:
        state = self.start.state
        return state if lane.omega is None else State(state.q, lane.omega)

    def continues(self, earlier: "Scene") -> bool:
        """Whether a run of the earlier scene can become this one without starting again."""
        same = (self.body, self.start, self.rate) == (earlier.body, earlier.start, earlier.rate)
        spins = [earlier.lanes[source].omega for source in predecessors(self.lanes, earlier.lanes)]
        return same and spins == [lane.omega for lane in self.lanes]
