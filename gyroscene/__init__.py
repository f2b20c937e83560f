"""How rigid bodies rotate. What this module exports is the whole public API.

>>> import gyroscene
>>> round(gyroscene.simulate("flip")["euler"].flips[0], 3)
3.806
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .api import Trajectory, load_scene, simulate
    from .formats.errors import InputError
    from .scene.scene import Scene

__version__ = "1.3.0"
__all__ = ["InputError", "Scene", "Trajectory", "__version__", "load_scene", "simulate"]


def __getattr__(name: str) -> object:
    """The API loads when it is first used, so that the command line is in charge of Ctrl+C from its first instant."""
    if name not in __all__:
        raise AttributeError(f"module 'gyroscene' has no attribute {name!r}")
    from . import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
