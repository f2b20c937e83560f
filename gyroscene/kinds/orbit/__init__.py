"""A body in orbit, which the gravity gradient turns."""

from ..kind import Kind
from . import explain, table

ORBIT = Kind(
    "orbit",
    "Orbit",
    table.OrbitTable,
    table.build,
    clashes={
        "pivot": "a body in orbit falls freely, so no pivot can hold it",
        "axle": "a body in orbit falls freely, so no axle can hold it",
    },
    overlays=explain.OVERLAYS,
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    stage=explain.stage,
    shown=("orbit-frame",),
    backdrop="orbit",
    views={"ride-orbit": "Planet below"},
    tip="The gravity gradient of a planet.",
    first=lambda _: {"orbit": {"period": 20}},
)
