"""Draws `flip` for `doctor`, and checks the pixels, since a shader that compiles may still draw nothing."""

import numpy as np
from numpy.typing import NDArray

from ..app import film
from ..control.player import Player
from ..control.screen import Screen
from ..control.settings import Settings
from ..control.workspace import Workspace
from ..physics.rotation import ZERO
from ..scene.library import open_scene
from ..scene.write import with_changes
from ..view.display import Pixels
from ..view.palette import PALETTES
from ..view.shot import Shot

_SIZE = (480, 270)
_TIMES = (1.0, 1.3)  # These times are about a quarter of a turn apart.
_REACH = 20  # The distance from a body's centre that is checked, in pixels. It is well inside the outline.
_DARKEST = 0.55  # The least length of a face's colour. The backdrop is darker, and has the hue of z.
_SAME_HUE = 0.98  # The least cosine between two colours of the same hue.
_LEAST_FRACTION = 0.25


def fault_in_picture(quality: str) -> str | None:
    """Return what is wrong with the picture in this quality, or None if it is right."""
    scene = with_changes(open_scene("flip"), {"show": []}, "flip")  # Arrows have the same colours as the faces.
    workspace = Workspace(Player(scene), Screen(sidebar=False, quality=quality), Settings("dark"))
    with film.offscreen_app(workspace, _SIZE) as app:
        earlier, later = (film.still(app, time) for time in _TIMES)
        shots = app.shots
    if (earlier == earlier[0, 0]).all():
        return "it is blank"
    for shot in shots:
        faces = [_face_masks(_body_centre(picture, shot)) for picture in (earlier, later)]
        if min(seen.any(axis=-1).mean() for seen in faces) < _LEAST_FRACTION:
            return "a body is missing, or has the wrong colours"
        if (faces[0] != faces[1]).any(axis=-1).mean() < _LEAST_FRACTION:
            return "a body does not turn"
    return None


def _body_centre(picture: Pixels, shot: Shot) -> Pixels:
    """Return the square of pixels round the centre of a lane's body."""
    center = shot.eye.project(ZERO)
    assert center  # The camera looks at the centre.
    x, y = map(round, center)
    return picture[y - _REACH : y + _REACH, x - _REACH : x + _REACH]


def _face_masks(pixels: Pixels) -> NDArray[np.bool_]:
    """Return whether each pixel has the hue of the box's x, y and z faces, however brightly it is lit."""
    paints = np.array([PALETTES["dark"][axis] for axis in "xyz"])
    hues = paints / np.linalg.norm(paints, axis=-1, keepdims=True)
    colors = pixels / 255
    brightness = np.linalg.norm(colors, axis=-1, keepdims=True)
    matches: NDArray[np.bool_] = (brightness > _DARKEST) & (colors @ hues.T > _SAME_HUE * brightness)
    return matches
