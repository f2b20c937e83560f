"""A real engine as a source of motion.

An engine has hidden state, such as the impulses that its solver starts from, and no snapshot can hold that. So a lane
remembers only where its world was built and how many steps it has taken. After a rewind the world is built again and
those steps are taken again. To keep that short, the world is built afresh every ten seconds.
"""

from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from ..formats.errors import missing_extra
from ..physics.dynamics import Dynamics
from ..physics.problem import Stopped
from ..physics.solvers.limits import Limits
from ..physics.solvers.models import Model
from ..physics.solvers.source import MOST_WORK, Segment, interpolated
from ..physics.state import State
from .playing import Origin
from .process import process_of
from .world import approximations

_SECONDS_IN_ONE_WORLD = 10.0
_WORK = 30  # A step takes about as long as this many evaluations of the derivative.


class _Memory(NamedTuple):
    origin: Origin
    steps: int
    end: State


@dataclass(frozen=True)
class LiveEngine:
    module: str  # in this package
    title: str
    library: str
    has_ellipsoids: bool = False
    margin: bool = False  # whether its hulls are wider than they are given
    contact_setting: str = ""  # how we have changed its default contact, for the tagline
    limits: Limits = field(default_factory=Limits)

    exact = False
    coupled = True

    @property
    def model(self) -> Model:
        description = f"{self.title} itself, with its own contacts, joints and defaults."
        return Model(
            f"{self.module}-live", self.title, "the real engine", description, self, live=self, limits=self.limits
        )

    @cached_property
    def problem(self) -> str | None:
        """Why it cannot run here."""
        return None if find_spec(self.library) else str(missing_extra("engines", self.title))

    @cached_property
    def _name(self) -> str:
        from importlib.metadata import version

        if self.problem:
            return f"{self.title}, not installed"
        if self.library != "panda3d":
            return f"{self.title} {version(self.library)}, live"
        own = getattr(import_module(f"{__package__}.{self.module}"), "version", None)
        return f"{self.title} {own() if own else f'in Panda3D {version(self.library)}'}, live"

    def tagline(self, dynamics: Dynamics) -> list[str]:
        """Its real version, and whatever could not be passed on exactly."""
        rig = dynamics.rig()
        assert not isinstance(rig, str)
        has_a_hull = any(min(contact.radii) != max(contact.radii) or not any(contact.radii) for contact in rig.contacts)
        margin = ["margin 1% of its size"] if self.margin and has_a_hull else []
        setting = [self.contact_setting] if self.contact_setting and rig.ground else []
        return [self._name, *rig.inexact, *approximations(rig, self.has_ellipsoids), *margin, *setting]

    @property
    def busy(self) -> bool:
        return process_of(self.module).busy

    def refusal(self, dynamics: Dynamics) -> str | None:
        rig = dynamics.rig()
        return rig if isinstance(rig, str) else None

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        if self.problem:
            raise Stopped(self.problem)
        origin = Origin(self.module, self.has_ellipsoids, dynamics, t, state, dt)
        steps = 1
        if isinstance(memory, _Memory) and memory.end == state and memory.steps * dt < _SECONDS_IN_ONE_WORLD:
            earlier = memory.origin
            if earlier.dt == dt and (earlier.dynamics is dynamics or earlier.dynamics == dynamics):
                origin = earlier
                steps = memory.steps + 1
        end = process_of(self.module).state_after(origin, steps, self.title)
        return Segment(self, dynamics, [t, t + dt], [state, end], _WORK, _Memory(origin, steps, end))

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)
