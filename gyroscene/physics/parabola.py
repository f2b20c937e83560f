"""The centre of mass under gravity alone, which needs no solver."""

from .state import State


def fall(start: State, turned: State, gravity: float, dt: float, passes: int = 0) -> State:
    """Return the turned state, at the place that `start` has fallen to after dt.

    With no `passes` that is on the parabola. An engine updates v and then p, so many times, and falls farther.
    """
    assert start.position and start.velocity
    x, y, z = start.position
    u, v, w = start.velocity
    drop = 0.5 * gravity * dt * dt * (1 + 1 / passes if passes else 1)
    position = (x + u * dt, y + v * dt, z + w * dt - drop)
    return State(turned.q, turned.omega, turned.joints, position, (u, v, w - gravity * dt))
