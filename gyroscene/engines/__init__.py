"""Lists the real engines that can run live.

Each engine has a row here, and a module with a `World` class that is imported on first use.
"""

from math import pi

from ..physics.solvers.limits import Limits
from .live import LiveEngine

_BULLET_LIMITS = Limits(drops_small_bodies=True, exact_turn_limit=pi / 4, about_center_of_mass=True)

LIVE_ENGINES = (
    LiveEngine("bullet", "Bullet", "panda3d", has_margin=True, limits=_BULLET_LIMITS),
    LiveEngine("ode", "ODE", "panda3d"),
    LiveEngine(
        "mujoco", "MuJoCo", "mujoco", has_ellipsoids=True, has_restitution=False, contact_setting="solref of 2 steps"
    ),
    LiveEngine("rapier", "Rapier", "rapier3d", limits=Limits(spin_cap=pi / 4)),
)
