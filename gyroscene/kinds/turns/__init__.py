"""Scripted rotations, to show what a rotation is before any dynamics."""

from ..kind import Kind
from . import explain, models, table

_SCRIPTED = "a scripted turn follows no equations, so nothing can act on it"
_OTHERS = ("torque", "pulse", "pivot", "axle", "damper", "wheel", "orbit", "flight", "ground", "limb", "crowd")

TURNS = Kind(
    "turn",
    "Turn",
    table.TurnTable,
    table.build,
    most_rows=1000,
    clashes=dict.fromkeys(_OTHERS, _SCRIPTED),
    default_models=("turns",),
    overlays=explain.OVERLAYS,
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    models=models.MODELS,
    theory=explain.theory,
    hides_the_usual=True,
    shown=("axes", "turn"),
    sets_the_start=True,
)
