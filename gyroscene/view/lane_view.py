"""Draws one lane's 3D scene, with its light, body, shadows, overlays and camera."""

import numpy as np
from panda3d import core

from ..control.camera import Eye
from ..explain.staging import PosedPart
from ..shapes.polygon import arc
from .blending import OVER
from .body_node import BodyNode
from .bounds import EVERYWHERE, bounds_of
from .crowd_node import CrowdNode
from .display import FLOOR_SHADOWS, Display
from .marks import OverlayNodes
from .nodes import fan, scene_with_camera, uniforms
from .noise import noise
from .rect import Rect
from .shadows import Shadows, shadow_map_sizes
from .shot import RenderSettings, Shot
from .uniforms import has_a_shadow, near_and_far, world_rows


class LaneView:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._lens = core.PerspectiveLens()
        self._root, self.camera = scene_with_camera(self._lens)
        # Left to itself, Panda3D turns multisampling on or off for everything, as the last buffer made has it.
        self._root.set_antialias(core.AntialiasAttrib.M_multisample)
        self._root.set_shader_input("noise", noise())
        self._world = uniforms(self._root, "world", 14)
        # The floor's shadow has no edges to smooth, so it goes straight on the backdrop, and hides nothing.
        self._floor, self._floor_camera = scene_with_camera(self._lens)
        # This polygon is only the patch of floor that the shadow can reach. floor.vert scales it and places it.
        fan(self._floor, 0.84 * arc(0, 2 * np.pi, 13)[:-1])
        self._floor.set_shader(display.shaders["floor"])
        self._floor.set_shader_input("world", self._world)
        self._floor.set_attrib(OVER)
        self._floor.set_depth_test(False)
        self._floor.set_depth_write(False)
        self._floor_region = display.output.make_display_region()
        self._floor_region.set_sort(FLOOR_SHADOWS)
        self._floor_region.set_camera(self._floor_camera)
        self._bodies: list[BodyNode] = []
        self._crowd: CrowdNode | None = None
        self._shadows: Shadows | None = None
        self._last_aim: object = None
        self._last_planes: object = None
        self._last_world_rows: object = None
        self._overlays: dict[str, OverlayNodes] = {}

    def show(self, shot: Shot, settings: RenderSettings) -> list[float]:
        """Update the scene for this shot, and return the bounds of what is drawn, as `bounds_of` gives them."""
        shadowed = has_a_shadow(shot, settings)
        self._floor_region.set_active(shadowed)
        if (shot.eye, shot.rect, self._display.size) != self._last_aim:
            self._aim(shot.eye, shot.rect)
        if (planes := near_and_far(shot)) != self._last_planes:
            self._last_planes = planes
            self._lens.set_near_far(*planes)
        if (rows := world_rows(shot, settings)) != self._last_world_rows:
            self._last_world_rows = rows
            for index, row in enumerate(rows):
                self._world[index] = row
        self._show_bodies(shot.figures, settings)
        self._show_crowd(shot, settings)
        self._shadows_for(settings.quality.best).update(shot.figures, shadowed)
        self._show_overlays(shot, settings)
        # A GPU covers the whole lane in less time than it takes to find the bounds.
        if shot.sample.staging.crowd or not self._display.in_software:
            return EVERYWHERE
        return bounds_of(shot, bool(settings.highlighted))

    def _show_overlays(self, shot: Shot, settings: RenderSettings) -> None:
        for name in self._overlays.keys() - shot.sketches.keys():
            self._overlays.pop(name).truncate(0)
        for name, sketch in shot.sketches.items():
            if name not in self._overlays:
                self._overlays[name] = OverlayNodes(self._root, self._display.shaders)
            self._overlays[name].show(sketch.marks, settings, settings.fades[name])

    def _show_bodies(self, figures: tuple[PosedPart, ...], settings: RenderSettings) -> None:
        while len(self._bodies) > len(figures):
            self._bodies.pop().path.remove_node()
        while len(self._bodies) < len(figures):
            self._bodies.append(BodyNode(self._root, self._display.shaders))
        for node, posed in zip(self._bodies, figures, strict=True):
            node.show(posed.figure, settings.quality, posed.blur)
            node.path.set_pos_quat_scale(posed.position, posed.q, (posed.size,) * 3)

    def _show_crowd(self, shot: Shot, settings: RenderSettings) -> None:
        crowd = shot.sample.staging.crowd
        if self._crowd and not crowd:
            self._crowd.path.remove_node()
            self._crowd = None
        if crowd:
            self._crowd = self._crowd or CrowdNode(self._root, self._display.shaders)
            self._crowd.show(crowd, shot.eye, shot.rect, settings.quality)

    def deactivate(self) -> None:
        """Stop drawing this view's shadows while no lane needs it."""
        self._floor_region.set_active(False)
        if self._shadows:
            self._shadows.deactivate()

    def _aim(self, eye: Eye, rect: Rect) -> None:
        """Move both cameras to the eye, and set the lens, in pixels, so that `eye.center` is straight ahead."""
        self._last_aim = (eye, rect, self._display.size)
        self._floor_region.set_dimensions(*rect.fraction_of(Rect(0, 0, *self._display.size)))
        self._floor_camera.set_pos_quat(eye.position, eye.q)
        self.camera.set_pos_quat(eye.position, eye.q)
        self._lens.set_film_size(rect.width, rect.height)
        self._lens.set_focal_length(eye.focal)
        middle = ((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2)
        self._lens.set_film_offset(middle[0] - eye.center[0], eye.center[1] - middle[1])

    def _shadows_for(self, best: bool) -> Shadows:
        if not self._shadows or self._shadows.sides != shadow_map_sizes(best, self._display.size[1]):
            if self._shadows:
                self._shadows.discard()
            self._shadows = Shadows(self._display, self._world, best)
            self._root.set_shader_input("shadowMap", self._shadows.map)
            self._floor.set_shader_input("penumbra", self._shadows.penumbra)
        return self._shadows
