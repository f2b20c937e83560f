"""An orbit puts the body near a planet, whose gravity gradient turns it."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

ORBIT = Kind(
    "orbit",
    "Orbit",
    table.OrbitTable,
    table.build,
    holds="a body in orbit goes where its orbit takes it",
    display=Display(
        explain.OVERLAYS,
        explain.PLOTS,
        explain.SECTIONS,
        explain.theory,
        explain.stage,
        shown=("orbit-frame",),
        defaults=lambda _: {"backdrop": "orbit"},
        views={"ride-orbit": "Planet below"},
    ),
    sidebar=Sidebar(lambda _: {"orbit": {"period": 20}}, "The gravity gradient of a planet."),
)
