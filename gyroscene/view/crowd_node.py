"""Draws a crowd by instancing: one call for each level of detail, with the members' poses in a texture."""

from dataclasses import replace

import numpy as np
from panda3d import core

from ..control.camera import Eye
from ..explain.staging import Throng
from ..physics.rotation import length
from ..shapes.detail import levels_of
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.parts import rotation_matrix
from .body_node import BodyNode
from .quality import Quality
from .rect import Rect
from .shaders import Shaders

_MEMBERS_IN_A_ROW = 128  # as in body.vert
_STRAY_PIXELS = {True: 0.1, False: 1.4}  # in `best` and `fast`


class _Batch:
    def __init__(self, parent: core.NodePath, shaders: Shaders, figure: Figure) -> None:
        self.body = BodyNode(parent, shaders, crowd=True)
        self._figure = figure
        self._texture = core.Texture("members")
        self._texture.minfilter = self._texture.magfilter = core.SamplerState.FT_nearest
        self._rows = np.zeros((0, 12), np.float32)
        self.body.path.set_shader_input("members", self._texture)

    def show(self, members: Floats, quality: Quality) -> None:
        if not len(members):
            self.body.path.hide()
            return
        if len(members) > len(self._rows):
            height = 1 << (len(members) // _MEMBERS_IN_A_ROW).bit_length()
            self._rows = np.zeros((height * _MEMBERS_IN_A_ROW, 12), np.float32)
            self._texture.setup_2d_texture(3 * _MEMBERS_IN_A_ROW, height, core.Texture.T_float, core.Texture.F_rgba32)
        self._rows[: len(members)] = members
        self._texture.set_ram_image(self._rows.ravel())
        self.body.show(self._figure, quality)
        self.body.path.set_instance_count(len(members))
        self.body.path.show()


class CrowdNode:
    def __init__(self, parent: core.NodePath, shaders: Shaders, figure: Figure) -> None:
        self.figure = figure
        self.path = parent.attach_new_node("crowd")
        levels = levels_of(figure)
        self._errors = np.array([level.error for level in levels])
        coarse = [replace(figure, surface=one, quick=one, rough=one) for one, _ in levels[:-1]]
        self._batches = [_Batch(self.path, shaders, one) for one in (*coarse, figure)]

    def show(self, crowd: Throng, eye: Eye, rect: Rect, quality: Quality) -> None:
        size = crowd.members.size
        positions = crowd.members.positions
        x, depth, z = ((positions - eye.position) @ rotation_matrix(eye.q)).T
        radii = size * eye.focal / np.maximum(depth, size)
        across = eye.center[0] + radii / size * x
        down = eye.center[1] - radii / size * z
        margin = 2 * radii
        seen = (depth > -size) & (across > rect.left - margin) & (across < rect.right + margin)
        seen &= (down > rect.top - margin) & (down < rect.bottom + margin)
        if crowd.members.core and length(eye.position) > 1:
            seen &= positions @ eye.position > 1 - 6 * size * length(eye.position)
        levels = (self._errors * radii[:, None] <= _STRAY_PIXELS[quality.best]).argmax(axis=1)
        rows = np.hstack([crowd.q, positions, np.full((len(positions), 1), size), crowd.tints])
        for level, batch in enumerate(self._batches):
            batch.show(rows[seen & (levels == level)], quality)
