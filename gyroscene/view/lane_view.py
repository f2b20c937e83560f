"""One lane's 3D scene: its floor, its body, its overlays and its camera."""

from typing import NamedTuple

import numpy as np
from panda3d import core

from ..control.camera import Eye
from ..explain.kinds import kind_of
from ..explain.sample import LaneSample
from ..explain.sketch import Sketch
from ..shapes.parts import bundled_surface
from ..shapes.polygon import arc
from .marks import Marks
from .nodes import Holder, fan, scene_with_camera, uniforms
from .palette import PALETTES, Palette
from .rect import Rect
from .shaders import Shaders
from .shadows import Shadows

_FLOOR_RADIUS = 3.75  # Beyond this the pool of light has faded to nothing.
_FREE_FLOOR, _STAND_FLOOR = -1.25, -1.1


class Shot(NamedTuple):
    """Everything that one lane shows in one frame."""

    lane_index: int
    rect: Rect
    eye: Eye
    sample: LaneSample
    sketches: dict[str, Sketch]
    body_size: float


class Look(NamedTuple):
    palette: Palette
    fades: dict[str, float]  # how far each overlay has eased in
    lit: str | None
    detailed: bool


class LaneView:
    def __init__(self, shaders: Shaders, shadows: Shadows, slot: int) -> None:
        self._shaders = shaders
        self._lens = core.PerspectiveLens()
        self._root, self.camera = scene_with_camera(self._lens)
        # Left to itself, Panda3D turns multisampling on or off for everything, as the last buffer made has it.
        self._root.set_antialias(core.AntialiasAttrib.M_multisample)
        self._lens.set_near_far(0.05, 300)
        self._slot = shadows.slot(slot)
        self._floor = fan(self._root, _FLOOR_RADIUS * arc(0, 2 * np.pi, 17)[:-1])
        self._floor.set_shader(shaders["floor"])
        self._floor.set_shader_input("shadows", shadows.texture)
        # Drawn first and without depth, so that nothing is ever hidden under it.
        self._floor.set_bin("background", 0)
        self._floor.set_depth_test(False)
        self._floor.set_depth_write(False)
        self._floor_look = uniforms(self._floor, "look", 4)
        self._stand, self._body = Holder(self._root), Holder(self._root)
        self._stand.path.set_shader(shaders["body"])
        self._axis_colors = uniforms(self._body.path, "axisColors", 3)
        self._setting: object = None
        self._dressed_for: object = None
        self._marks: dict[str, Marks] = {}

    def show(self, shot: Shot, look: Look) -> None:
        setting = (shot.eye, shot.rect, kind_of(shot.sample.dynamics).prop, look.palette, look.fades.get("floor"))
        if setting != self._setting:
            self._setting = setting
            self._aim(shot.eye, shot.rect)
            self._show_floor(shot.sample, look)
        self._show_body(shot, look)
        for name in self._marks.keys() - shot.sketches.keys():
            self._marks.pop(name).keep(0)
        for name, sketch in shot.sketches.items():
            if name not in self._marks:
                self._marks[name] = Marks(self._root, self._shaders)
            self._marks[name].show(sketch.marks, look.palette, look.fades[name], look.lit)

    def _aim(self, eye: Eye, rect: Rect) -> None:
        self.camera.set_pos_quat(eye.position, eye.q)
        self._lens.set_film_size(rect.width, rect.height)
        self._lens.set_focal_length(eye.focal)
        middle = ((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2)
        self._lens.set_film_offset(middle[0] - eye.center[0], eye.center[1] - middle[1])

    def _show_floor(self, sample: LaneSample, look: Look) -> None:
        fade, palette = look.fades.get("floor", 0.0), look.palette
        prop = kind_of(sample.dynamics).prop
        self._stand.hold(bundled_surface(prop) if prop else None)
        if not fade:
            self._floor.hide()
            return
        self._floor.show()
        self._floor.set_z(_STAND_FLOOR if prop else _FREE_FLOOR)
        self._floor_look[0] = (*palette["stage"], fade)
        self._floor_look[1], self._floor_look[2] = (*palette["floor"], 0.0), (*palette["grid"], 0.0)
        self._floor_look[3] = (*self._slot, 0.95 - 0.6 * palette["floor"][0], 0.0)

    def _show_body(self, shot: Shot, look: Look) -> None:
        figure, path = shot.sample.figure, self._body.path
        self._body.hold(figure.surface if look.detailed else figure.rough)
        path.set_quat_scale(shot.sample.own.q, (shot.body_size,) * 3)
        if self._dressed_for is not figure:
            self._dressed_for = figure
            path.set_shader(self._shaders["body" if figure.painted else "bare mesh"])
            path.set_two_sided(not figure.painted)
            low, high = figure.extent
            path.set_shader_inputs(low=core.Vec3(*low), high=core.Vec3(*high))
            for index, axis in enumerate("xyz"):
                self._axis_colors[index] = (*PALETTES["dark"][axis], 1.0)
