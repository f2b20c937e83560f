"""Turns what the camera now sees into a scene that can be saved."""

from dataclasses import replace

from ..scene.scene import Scene
from ..scene.viewpoint import VIEWS, Viewpoint
from .camera import Camera
from .player import Player


def scene_in_view(player: Player, camera: Camera) -> Scene:
    """Return the player's scene with the camera's present viewpoint, by name if that is one of the named views."""
    view = rounded(camera.goal.near(VIEWS["front"]))
    return replace(player.scene, camera=next((name for name in VIEWS if VIEWS[name] == view), view))


def rounded(view: Viewpoint) -> Viewpoint:
    return view.with_numbers([round(number, 3) for number in view.numbers])
