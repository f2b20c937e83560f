"""Lists every built-in physics model once. Pickers, `list`, `compare` and the lanes all read this table."""

from ..engines import LIVE_ENGINES
from ..kinds import KINDS
from ..physics.solvers.models import GAME_SCHEMES, SOLVERS

_MODELS_OF_KINDS = (model for kind in KINDS for model in kind.models)
OWN_MODELS = {model.name: model for model in (*SOLVERS, *_MODELS_OF_KINDS, *GAME_SCHEMES)}
MODELS = OWN_MODELS | {engine.model.name: engine.model for engine in LIVE_ENGINES}
