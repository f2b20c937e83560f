"""The real engines, live. Each is one file with a `World`, which is imported only when it is used, and one row here."""

from .live import LiveEngine

LIVE_ENGINES = (
    LiveEngine("bullet", "Bullet", "panda3d", margin=True),
    LiveEngine("ode", "ODE", "panda3d"),
    LiveEngine("mujoco", "MuJoCo", "mujoco", has_ellipsoids=True),
    LiveEngine("rapier", "Rapier", "rapier3d"),
)
