"""Three ways from the start of a script to its end."""

from dataclasses import dataclass

from ...physics.dynamics import Dynamics
from ...physics.solvers.models import Model
from ...physics.solvers.source import MOST_WORK, Segment
from ...physics.state import State
from .physics import Scripted


@dataclass(frozen=True)
class Playing:
    way: str  # the model's name

    exact = True
    coupled = True

    def refusal(self, dynamics: Dynamics) -> str | None:
        return None if isinstance(dynamics, Scripted) else "it needs a [[turn]] to play"

    def _at(self, dynamics: Dynamics, t: float) -> State:
        assert isinstance(dynamics, Scripted)
        if self.way == "angle-lerp":
            return dynamics.principal(dynamics.blended(t))
        return dynamics.principal((dynamics.shortest(t) if self.way == "slerp" else dynamics.in_order(t)).state)

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        return Segment(self, dynamics, [t, t + dt], [state, self._at(dynamics, t + dt)], 8)

    def within(self, piece: Segment, t: float) -> State:
        return self._at(piece.dynamics, t)


def _model(name: str, title: str, tagline: str, description: str) -> Model:
    return Model(name, title, tagline, description, Playing(name), takes_torques=False, method="follows its script.")


MODELS = (
    _model("turns", "The turns", "one after another", "Plays each [[turn]] in order, and then holds."),
    _model("slerp", "Slerp", "the one shortest turn", "Reaches the end of the turns by one turn about one axis."),
    _model(
        "angle-lerp", "Blended angles", "yaw, pitch and roll", "Reaches the end of the turns by blending three angles."
    ),
)
