"""A torsion spring about the body's z. This whole kind is added to a copy of the package by a test."""

from dataclasses import dataclass
from math import atan2

from gyroscene.explain.blocks import Formula
from gyroscene.explain.equations import Section
from gyroscene.explain.overlays import Overlay
from gyroscene.explain.plots import Panel, Plot
from gyroscene.explain.sketch import Arrow
from gyroscene.formats import keys
from gyroscene.formats.keys import Slider, key
from gyroscene.kinds.kind import Display, Kind, Sidebar
from gyroscene.physics.torques import Torque


def twist(q):
    return 2 * atan2(q[3], q[0])


@dataclass(frozen=True)
class Spring(Torque):
    label = "Spring"
    formula = "−kφ"
    stiffness: float

    def at(self, t, q, omega):
        return (0.0, 0.0, -self.stiffness * twist(q))

    def bound(self, spin):
        return self.stiffness


@dataclass(frozen=True)
class SpringTable:
    stiffness: float = key(keys.POSITIVE, slider=Slider("Stiffness", "Torque for each radian.", "N·m", (1, 50)))


def build(table, context):
    if context.tables["orbit"]:
        raise context.clash("spring", "orbit", "a spring needs something to hold it")
    return context.with_system(torques=(*context.system.torques, Spring(table.stiffness)))


def draw(lane, sketch):
    sketch.arrow(Arrow("wheel", (0.0, -1.2, 0.6)), "the spring")


SPRING = Kind(
    "spring",
    "Spring",
    SpringTable,
    build,
    display=Display(
        overlays={"spring": Overlay("The spring", "Where it pulls.", draw)},
        plots={
            "twist": Plot("Twist", "Its angle.", (Panel("rad", (("twist", "z"),)),), lambda at: (twist(at.state.q),))
        },
        sections={"spring": Section("Hooke's law", lambda lane, _: [Formula("φ = #", (twist(lane.state.q),))])},
        shown=("spring",),
    ),
    sidebar=Sidebar(lambda lane: {"spring": {"stiffness": 4.0}}),
)
