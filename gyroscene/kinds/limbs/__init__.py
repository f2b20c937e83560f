"""A body that changes shape: rigid limbs on hinges, which follow their keys or the speaker's hand."""

from ..kind import Kind
from . import controls, explain, table

_ONLY = "limbs go on a free body, one in flight, or an axle"

LIMBS = Kind(
    "limb",
    "Limb",
    table.LimbTable,
    table.build,
    most_rows=32,
    clashes=dict.fromkeys(("pivot", "damper", "wheel", "orbit", "ground", "crowd"), _ONLY),
    files=lambda rows: [row.shape for row in rows if row.shape],
    figure=explain.figure,
    warnings=table.warnings,
    overlays=explain.OVERLAYS,
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    stage=explain.stage,
    controls=controls.controls,
)

POSE = Kind("pose", "Pose", table.PoseTable, table.check_pose, live=True, stops_the_loop=True, controls=lambda _: None)
