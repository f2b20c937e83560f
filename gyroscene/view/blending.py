"""How one thing is laid over another."""

from panda3d import core

OVER = core.ColorBlendAttrib.make(
    *(core.ColorBlendAttrib.M_add, core.ColorBlendAttrib.O_incoming_alpha),
    *(core.ColorBlendAttrib.O_one_minus_incoming_alpha, core.ColorBlendAttrib.M_add),
    *(core.ColorBlendAttrib.O_one, core.ColorBlendAttrib.O_one_minus_incoming_alpha),
)
"""Blending that leaves the canvas premultiplied by its opacity."""
LAID_OVER = core.ColorBlendAttrib.make(
    core.ColorBlendAttrib.M_add, core.ColorBlendAttrib.O_one, core.ColorBlendAttrib.O_one_minus_incoming_alpha
)
"""Blending for what is premultiplied already."""
