"""Under a steady acceleration the centre of mass follows a parabola, which needs no solver."""

from .rotation import ZERO, Vec
from .state import State


def fall(start: State, turned: State, gravity: float, dt: float, passes: int = 0, push: Vec = ZERO) -> State:
    """Return `turned` with the position and velocity that `start` has fallen to after dt.

    `push` is any acceleration besides gravity. With no `passes`, the result is on the parabola. An engine updates v and
    then p, `passes` times in a step, and so falls farther.
    """
    assert start.position and start.velocity
    x, y, z = start.position
    u, v, w = start.velocity
    ax, ay, az = push
    down = gravity - az
    lead = 1 + 1 / passes if passes else 1  # Updating v before p, n times, falls ½at² × (1 + 1/n).
    half = 0.5 * dt * dt * lead
    position = (x + u * dt + ax * half, y + v * dt + ay * half, z + w * dt - 0.5 * down * dt * dt * lead)
    return State(turned.q, turned.omega, turned.joints, position, (u + ax * dt, v + ay * dt, w - down * dt))
