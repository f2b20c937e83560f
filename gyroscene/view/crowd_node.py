"""Draws a crowd by instancing: one call for each level of detail, with the members' poses in a texture."""

import numpy as np
from panda3d import core

from ..control.camera import Eye
from ..explain.staging import Instances
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from .body_node import BodyNode
from .quality import Quality
from .rect import Rect
from .shaders import Shaders
from .uniforms import MEMBERS_IN_A_ROW, crowd_batches


class _Batch:
    """A batch draws many instances of one figure in one call. Each instance takes three texels of the texture."""

    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        self.body = BodyNode(parent, shaders, crowd=True)
        self._texture = core.Texture("members")
        self._texture.minfilter = self._texture.magfilter = core.SamplerState.FT_nearest
        self._rows = np.zeros((0, 12), np.float32)
        self.body.path.set_shader_input("members", self._texture)

    def show(self, figure: Figure, members: Floats, quality: Quality) -> None:
        """Draw the figure once for each row of `members`. A row holds a quaternion, a position, a size and a tint."""
        if not len(members):
            self.body.path.hide()
            return
        if len(members) > len(self._rows):
            height = 1 << (len(members) // MEMBERS_IN_A_ROW).bit_length()
            self._rows = np.zeros((height * MEMBERS_IN_A_ROW, 12), np.float32)
            self._texture.setup_2d_texture(3 * MEMBERS_IN_A_ROW, height, core.Texture.T_float, core.Texture.F_rgba32)
        self._rows[: len(members)] = members
        self._texture.set_ram_image(self._rows.ravel())
        self.body.show(figure, quality)
        self.body.path.set_instance_count(len(members))
        self.body.path.show()


class CrowdNode:
    def __init__(self, parent: core.NodePath, shaders: Shaders) -> None:
        self.path = parent.attach_new_node("crowd")
        self._shaders = shaders
        self._batches: list[_Batch] = []

    def show(self, crowd: Instances, eye: Eye, rect: Rect, quality: Quality) -> None:
        levels = crowd_batches(crowd, eye, rect, quality.best)
        while len(self._batches) > len(levels):
            self._batches.pop().body.path.remove_node()
        while len(self._batches) < len(levels):
            self._batches.append(_Batch(self.path, self._shaders))
        for batch, (figure, members) in zip(self._batches, levels, strict=True):
            batch.show(figure, members, quality)
