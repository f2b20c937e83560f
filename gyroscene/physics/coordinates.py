"""This module gives the coordinates of a system's free joints, by the names that the CSV uses."""

from .joints import Ball, Slide
from .rotation import to_world
from .state import State
from .system import System, per_system


@per_system
def joint_columns(system: System) -> tuple[str, ...]:
    names: list[str] = []
    for part in (system.parts[index] for index in system.free_limbs):
        quantities = {Slide: "distance speed", Ball: "qw qx qy qz wx wy wz"}.get(type(part.joint), "angle spin")
        names += (f"{part.body.name}.{quantity}" for quantity in quantities.split())
    return tuple(names)


def joint_values(system: System, state: State) -> tuple[float, ...]:
    """Return a value for each of `joint_columns`. A ball joint's values are in the user's own axes."""
    values: list[float] = []
    for index in system.free_limbs:
        position, speed = state.joints[index]
        if isinstance(system.parts[index].joint, Ball):
            w, x, y, z = position
            position = (w, *to_world(system.own_axes, (x, y, z)))
            speed = to_world(system.own_axes, (speed[0], speed[1], speed[2]))
        values += (*position, *speed)
    return tuple(values)
