"""These physics models suit any body. `scene.models` lists them with the rest."""

from typing import NamedTuple, Protocol

from ..system import System
from . import engines
from .engines import Engine
from .exact import Exact
from .limits import Limits
from .recording import Recording
from .schemes import RungeKutta, Splitting
from .source import Source
from .user import UserCode, UserStep


class Live(Protocol):
    """This is what a model knows of a real engine that runs live."""

    @property
    def busy(self) -> bool: ...
    @property
    def problem(self) -> str | None: ...

    def tagline(self, system: System) -> list[str]: ...


class Model(NamedTuple):
    """A model is a source of motion, with the name and the words that the user sees."""

    name: str
    title: str
    tagline: str
    description: str
    source: Source
    twin: str | None = None  # The name of the model that differs only in the coupling.
    live: Live | None = None
    takes_torques: bool = True
    method: str = ""  # A clause that says how the model solves, if it takes no fixed step.
    limits: Limits = Limits()

    @property
    def built_in(self) -> bool:
        """Whether the model is our own code, so that we know which equations it follows."""
        return not isinstance(self.source, UserStep | Recording)

    @property
    def engine(self) -> Engine | None:
        return self.source if isinstance(self.source, Engine) else None

    @property
    def code(self) -> UserCode | None:
        return self.source if isinstance(self.source, UserCode) else None

    @property
    def recording(self) -> Recording | None:
        return self.source if isinstance(self.source, Recording) else None


_TREATMENTS: dict[engines.Treatment, str] = {
    engines.dropped: "drops the gyroscopic term",
    engines.explicit: "adds the gyroscopic term explicitly",
    engines.rescaled: "adds the gyroscopic term explicitly, then restores |L|",
    engines.newton: "takes one Newton step on the gyroscopic term",
    engines.newton_unless_small: "takes one Newton step on the gyroscopic term, or drops it for a hand-sized body",
    engines.linearised: "solves a linearised gyroscopic term",
}


def _rendition(engine: Engine) -> Model:
    return Model(
        engine.name,
        engine.title,
        f"our rendition of {engine.checked_against}",
        f"Our rendition of its rotation step, which {_TREATMENTS[engine.treatment]}. "
        f"Checked against {engine.checked_against}. {engines.LEFT_OUT}",
        engine,
        engine.twin,
        limits=Limits(drops_small_bodies=engine.treatment is engines.newton_unless_small),
    )


_EXTRAPOLATION = "solves q and ω together to rounding error, by extrapolated midpoint steps, and then renormalises."

EULER = Model(
    "euler",
    "Euler",
    "full coupling",
    "Euler's full equations, solved to rounding error at any rate.",
    Exact(),
    twin="decoupled",
    method=_EXTRAPOLATION,
)
SOLVERS = (
    EULER,
    Model(
        "decoupled",
        "Cheap engine",
        "axes decoupled",
        "Each axis on its own, with the same solver: the missing term is the only difference.",
        Exact(coupled=False),
        twin="euler",
        method=_EXTRAPOLATION,
    ),
    Model(
        "euler-rk4",
        "Euler, RK4",
        "full coupling, one RK4 step",
        "The usual hand-written scheme: one RK4 step on ω, then a turn by the mean ω.",
        RungeKutta(),
        twin="decoupled-rk4",
    ),
    Model(
        "decoupled-rk4",
        "Cheap, RK4",
        "axes decoupled, one RK4 step",
        "The hand-written RK4 scheme without the coupling.",
        RungeKutta(coupled=False),
        twin="euler-rk4",
    ),
)
GAME_SCHEMES = (
    Model(
        "splitting",
        "Splitting",
        "five exact turns a step",
        "What an engine could do instead: exact turns about one axis at a time. It keeps L.",
        Splitting(),
    ),
    *map(_rendition, engines.ENGINES),
)
