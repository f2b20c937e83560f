"""Defines the two ways in which one picture is blended over another."""

from panda3d import core

OVER = core.ColorBlendAttrib.make(
    # The first three arguments blend the colour, and the last three blend the opacity.
    core.ColorBlendAttrib.M_add,
    core.ColorBlendAttrib.O_incoming_alpha,
    core.ColorBlendAttrib.O_one_minus_incoming_alpha,
    core.ColorBlendAttrib.M_add,
    core.ColorBlendAttrib.O_one,
    core.ColorBlendAttrib.O_one_minus_incoming_alpha,
)
"""This blend takes plain colours, and leaves the canvas premultiplied by its opacity."""
PREMULTIPLIED_OVER = core.ColorBlendAttrib.make(
    core.ColorBlendAttrib.M_add, core.ColorBlendAttrib.O_one, core.ColorBlendAttrib.O_one_minus_incoming_alpha
)
"""This blend takes colours that are already premultiplied."""
