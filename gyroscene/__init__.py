"""How rigid bodies rotate. What this module exports is the whole public API.

>>> import gyroscene
>>> round(gyroscene.simulate("flip")["euler"].flips[0], 3)
3.806
"""

from .api import Trajectory, load_scene, simulate
from .formats.errors import InputError
from .scene.scene import Scene

__version__ = "1.0.0"
__all__ = ["InputError", "Scene", "Trajectory", "__version__", "load_scene", "simulate"]
