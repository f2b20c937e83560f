"""Every physics model, listed once. Pickers, `list`, `compare` and the lanes all read this table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..body import State, System
from ..theory import top
from . import engines, exact, schemes
from .engines import Engine


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    tagline: str
    description: str
    step: Callable[[System, State, float], State]
    scheme: str  # the update rule that the Equations tab shows: exact, rk4, angles, splitting or engine
    coupled: bool = True
    twin: str | None = None  # the model that differs only in the coupling
    engine: Engine | None = None
    refusal: Callable[[System], str | None] = lambda _: None

    def __reduce__(self) -> tuple[object, ...]:
        """Between processes a model travels by name."""
        return (_named, (self.name,))

    @property
    def exact(self) -> bool:
        """Whether the result is the same however the time is cut into steps."""
        return self.scheme in ("exact", "angles")

    def work(self, system: System, state: State, dt: float) -> int:
        """About what one step costs, in evaluations of the derivative."""
        return exact.work(system, state, dt, self.coupled) if self.exact else 8


def _named(name: str) -> Model:
    return MODELS[name]


_TREATMENTS: dict[engines.Treatment, str] = {
    engines.dropped: "drops the gyroscopic term",
    engines.explicit: "adds the gyroscopic term explicitly",
    engines.rescaled: "adds the gyroscopic term explicitly, then restores |L|",
    engines.newton: "takes one Newton step on the gyroscopic term",
    engines.linearised: "solves a linearised gyroscopic term",
}


def _rendition(engine: Engine) -> Model:
    return Model(
        engine.name,
        engine.title,
        f"our rendition of {engine.checked_against}",
        f"Our rendition of its rotation step, which {_TREATMENTS[engine.treatment]}. "
        f"Checked against {engine.checked_against}. {engines.LEFT_OUT}",
        engine.step,
        "engine",
        coupled=engine.treatment is not engines.dropped,
        twin=engine.twin,
        engine=engine,
    )


MODELS = {
    model.name: model
    for model in (
        Model(
            "euler",
            "Euler",
            "full coupling",
            "Euler's full equations, solved to rounding error at any rate.",
            exact.step,
            "exact",
            twin="decoupled",
        ),
        Model(
            "decoupled",
            "Cheap engine",
            "axes decoupled",
            "Each axis on its own, with the same solver: the missing term is the only difference.",
            partial(exact.step, coupled=False),
            "exact",
            coupled=False,
            twin="euler",
        ),
        Model(
            "euler-rk4",
            "Euler, RK4",
            "full coupling, one RK4 step",
            "The usual hand-written scheme: one RK4 step on ω, then a turn by the mean ω.",
            schemes.rk4_step,
            "rk4",
            twin="decoupled-rk4",
        ),
        Model(
            "decoupled-rk4",
            "Cheap, RK4",
            "axes decoupled, one RK4 step",
            "The hand-written RK4 scheme without the coupling.",
            partial(schemes.rk4_step, coupled=False),
            "rk4",
            coupled=False,
            twin="euler-rk4",
        ),
        Model(
            "euler-angles",
            "Euler angles",
            "solved in θ, ψ, φ",
            "The symmetric top in θ, ψ, φ. It stops at the pole, where the angles fail.",
            top.angles_step,
            "angles",
            refusal=top.why_not_conservative,
        ),
        Model(
            "splitting",
            "Splitting",
            "five exact turns a step",
            "What an engine could do instead: exact turns about one axis at a time. It keeps L.",
            schemes.splitting_step,
            "splitting",
        ),
        *map(_rendition, engines.ENGINES),
    )
}
