"""Limbs change a body's shape. Each is rigid, and follows its keyframes or the speaker's hand, or moves freely."""

from ..kind import Display, Kind, Sidebar
from . import controls, explain, table

LIMBS = Kind(
    "limb",
    "Limb",
    table.LimbTable,
    table.build,
    most_rows=32,
    display=Display(explain.OVERLAYS, explain.PLOTS, explain.SECTIONS, explain.theory, explain.stage, explain.figure),
    sidebar=Sidebar(controls=controls.controls),
)

POSE = Kind("pose", "Pose", table.PoseTable, table.check_pose, live=True, sidebar=Sidebar(controls=lambda _: None))
