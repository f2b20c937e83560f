"""Wraps a real physics engine as a source of motion.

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
from ..physics import features
from ..physics.central import central_bodies
from ..physics.hints import is_on_a_stand
from ..physics.problem import Stopped
from ..physics.solvers.limits import Limits
from ..physics.solvers.models import Model
from ..physics.solvers.source import MOST_WORK, Segment, TakesItsOwnStrikes, interpolated
from ..physics.state import State
from ..physics.supports import Pivot
from ..physics.system import System
from .playing import Origin
from .process import process_of
from .shapes import shapes_of
from .world import contacts_of, restitution_of

_SECONDS_IN_ONE_WORLD = 10.0
_SUPPORTS = (features.PIVOT, features.FLIGHT, features.GROUND, features.STAND)
_JOINTS = (features.HINGE, features.SLIDE, features.BALL)
_SUPPORTED = frozenset({*_SUPPORTS, *_JOINTS, features.FORCE, features.STRIKE})
_WORK_PER_STEP = 30  # A step takes about as long as this many evaluations of the derivative.


class _Memory(NamedTuple):
    """The record that a lane keeps between steps: the world's origin, the steps taken since, and the last state."""

    origin: Origin
    steps: int
    end: State


@dataclass(frozen=True)
class LiveEngine(TakesItsOwnStrikes):
    """A real physics engine, which runs in a child process and is stepped as the lane plays."""

    module: str  # The name of the engine's module in this package.
    title: str
    library: str  # The Python package that provides the engine.
    has_ellipsoids: bool = False
    has_restitution: bool = True
    has_margin: bool = False  # Whether the engine pads a hull with a collision margin.
    contact_setting: str = ""  # A note for the tagline on how we changed the engine's default contact.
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
        """The reason why this engine cannot run on this computer, or None if it can."""
        return None if find_spec(self.library) else str(missing_extra("engines", self.title))

    @cached_property
    def _name(self) -> str:
        """The engine's title and version. Panda3D's engines give their own version if they can, or else Panda3D's."""
        from importlib.metadata import version

        if self.problem:
            return f"{self.title}, not installed"
        if self.library != "panda3d":
            return f"{self.title} {version(self.library)}, live"
        module = import_module(f"{__package__}.{self.module}")
        if hasattr(module, "version"):
            return f"{self.title} {module.version()}, live"
        return f"{self.title} in Panda3D {version(self.library)}, live"

    def tagline(self, system: System) -> list[str]:
        """Return the engine's version, and a note on each feature that could not be passed to the engine exactly."""
        shapes = shapes_of(contacts_of(system), self.has_ellipsoids)
        ground = system.ground
        # Each note is shown if its value is true.
        notes = {
            "joint's drift not drawn": isinstance(system.support, Pivot),
            "rolling as μ = 1": ground and not ground.law,
            "no restitution": ground and restitution_of(system) and not self.has_restitution,
            "no resistance": ground and ground.resistance,
            **dict.fromkeys(shapes.approximations, True),
            "margin 1% of its size": self.has_margin and shapes.hulls,
            self.contact_setting: self.contact_setting and ground,
        }
        return [self._name, *(note for note, applies in notes.items() if applies)]

    @property
    def busy(self) -> bool:
        return process_of(self.module).busy

    def refusal(self, system: System) -> str | None:
        """Return the reason why this engine cannot run the system, or None if it can."""
        if refusal := features.refusal(system.features, _SUPPORTED):
            return refusal
        if system.ground and system.parts:
            return "it has no rule for limbs on the ground"
        # The trunk is body 0. An engine needs its moments about the centre of mass, unless it is a fixed stand.
        if not (is_on_a_stand(system) or min(central_bodies(system)[0].moments) > 0):
            return "its moments are too small for that mass at that distance from the pivot"
        for part in system.parts:
            if not min(part.body.mass, *part.body.moments) > 0:
                return f"it has no rule for a limb with no mass or no moment, like “{part.body.name}”"
        return None

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        """Take one step of `dt` in the engine, and return that step as a segment.

        `memory` is the record that came with the lane's last segment, or None. `budget`, the limit on a step's work, is
        not used, because an engine always takes exactly one step.
        """
        if self.problem:
            raise Stopped(self.problem)
        # The last world goes on if it ended at this very state, is under ten seconds old, and has the same step and
        # system. Otherwise a new world starts from this state.
        origin = Origin(self.module, self.has_ellipsoids, system, t, state, dt)
        steps = 1
        if isinstance(memory, _Memory) and memory.end == state and memory.steps * dt < _SECONDS_IN_ONE_WORLD:
            earlier = memory.origin
            if earlier.dt == dt and (earlier.system is system or earlier.system == system):
                origin = earlier
                steps = memory.steps + 1
        end = process_of(self.module).state_after(origin, steps, self.title)
        return Segment(self, system, [t, t + dt], [state, end], _WORK_PER_STEP, _Memory(origin, steps, end))

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)
