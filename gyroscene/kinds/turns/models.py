"""These three models each take a body from the start of a script to its end."""

from dataclasses import dataclass

from ...physics.solvers.models import Model
from ...physics.solvers.source import MOST_WORK, Segment
from ...physics.state import State
from ...physics.system import System
from .script import script_of


@dataclass(frozen=True)
class ScriptPlayer:
    """This source plays a script's turns in order, as one shortest turn, or by blending three angles."""

    model_name: str

    exact = True
    coupled = True

    def refusal(self, system: System) -> str | None:
        return None if script_of(system) else "it needs a [[turn]] to play"

    def _at(self, system: System, t: float) -> State:
        script = script_of(system)
        assert script
        if self.model_name == "angle-lerp":
            return system.principal(script.blended(t))
        partial_turn = script.shortest(t) if self.model_name == "slerp" else script.in_order(t)
        return system.principal(partial_turn.state)

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        return Segment(self, system, [t, t + dt], [state, self._at(system, t + dt)], 8)

    def within(self, piece: Segment, t: float) -> State:
        return self._at(piece.system, t)


def _model(name: str, title: str, tagline: str, description: str) -> Model:
    return Model(
        name, title, tagline, description, ScriptPlayer(name), takes_torques=False, method="follows its script."
    )


MODELS = (
    _model("turns", "The turns", "one after another", "Plays each [[turn]] in order, and then holds."),
    _model("slerp", "Slerp", "the one shortest turn", "Reaches the end of the turns by one turn about one axis."),
    _model(
        "angle-lerp", "Blended angles", "yaw, pitch and roll", "Reaches the end of the turns by blending three angles."
    ),
)
