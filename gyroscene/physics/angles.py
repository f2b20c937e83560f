"""The Euler angles are nutation θ, precession ψ and spin φ, in that order, with R = Rz(ψ) Rx(θ) Rz(φ)."""

from math import atan2, cos, hypot, remainder, sin, tau

from .rotation import Quat, Vec, multiply, turn
from .state import State

ANGLE_NAMES = ("nutation", "precession", "spin")
_POLE = 1e-12


def orientation_from(angles: Vec) -> Quat:
    theta, psi, phi = angles
    c = cos(theta / 2)
    s = sin(theta / 2)
    total = (psi + phi) / 2
    difference = (psi - phi) / 2
    return (c * cos(total), s * cos(difference), s * sin(difference), c * sin(total))


def state_from(angles: Vec, rates: Vec) -> State:
    """Return the state with these angles and rates.

    Its spin is ω = (ψ̇ sin θ sin φ + θ̇ cos φ, ψ̇ sin θ cos φ − θ̇ sin φ, ψ̇ cos θ + φ̇).
    """
    theta, _, phi = angles
    theta_dot, psi_dot, phi_dot = rates
    sweep = psi_dot * sin(theta)
    omega = (
        sweep * sin(phi) + theta_dot * cos(phi),
        sweep * cos(phi) - theta_dot * sin(phi),
        psi_dot * cos(theta) + phi_dot,
    )
    return State(orientation_from(angles), omega)


def angles_of(q: Quat, near: float = 0.0) -> Vec:
    """Return an orientation's angles, with θ in [0, π], ψ within half a turn of `near`, and φ in [−π, π].

    At a pole only ψ ± φ is defined. ψ then stays at `near`, and φ takes the rest.
    """
    w, x, y, z = q
    c = hypot(w, z)
    s = hypot(x, y)
    total = atan2(z, w)
    difference = atan2(y, x)
    if s < _POLE:
        difference = near - total
    elif c < _POLE:
        total = near - difference
    psi = near + remainder(total + difference - near, tau)
    return (2 * atan2(s, c), psi, remainder(total - difference, tau))


def rates_of(angles: Vec, omega: Vec) -> Vec:
    """Return θ̇, ψ̇ and φ̇. At a pole, ψ̇ is taken as zero."""
    theta, _, phi = angles
    sweep = omega[0] * sin(phi) + omega[1] * cos(phi)
    psi_dot = sweep / sin(theta) if abs(sin(theta)) > 2 * _POLE else 0.0
    return (omega[0] * cos(phi) - omega[1] * sin(phi), psi_dot, omega[2] - psi_dot * cos(theta))


def unwrap_angles(angles: Vec, before: State, after: State, dt: float) -> Vec:
    """Return the angles one step later, with ψ unwrapped even if it gains over half a turn in the step."""
    nearest = angles_of(after.q, angles[1])
    # `early` and `late` are the step's gain in ψ, as predicted by ψ̇ at its start and at its end.
    early = rates_of(angles, before.omega)[1] * dt
    late = rates_of(nearest, after.omega)[1] * dt
    # Close to a pole ψ̇ spikes, and then it predicts nothing.
    if abs(early + late) > 2 and abs(late - early) < 2:
        return angles_of(after.q, angles[1] + (early + late) / 2)
    return nearest


def yaw_pitch_roll(q: Quat) -> Vec:
    """Return the angles for which R = Rz(yaw) Ry(pitch) Rx(roll).

    At a pitch of ±90° only yaw ∓ roll is defined, and the roll is then zero.
    """
    w, x, y, z = q
    # With φ = pitch/2 + 45°, these two lengths are √2 sin φ and √2 cos φ, and the two angles are (yaw ∓ roll)/2.
    nose_up = hypot(w + y, z - x)
    nose_down = hypot(w - y, z + x)
    difference = atan2(z - x, w + y)
    total = atan2(z + x, w - y)
    if nose_down < 1e-7:  # It points straight up, where rounding error alone would decide the total.
        total = difference
    elif nose_up < 1e-7:
        difference = total
    pitch = 2 * atan2(nose_up, nose_down) - tau / 4
    return (remainder(total + difference, tau), pitch, remainder(total - difference, tau))


def from_yaw_pitch_roll(angles: Vec, rates: Vec) -> State:
    """Return the state with this yaw, pitch and roll, and with these rates of them."""
    yaw, pitch, roll = angles
    yaw_rate, pitch_rate, roll_rate = rates
    q = multiply(multiply(turn((0.0, 0.0, yaw)), turn((0.0, pitch, 0.0))), turn((roll, 0.0, 0.0)))
    level = yaw_rate * cos(pitch)
    omega = (
        roll_rate - yaw_rate * sin(pitch),
        pitch_rate * cos(roll) + level * sin(roll),
        level * cos(roll) - pitch_rate * sin(roll),
    )
    return State(q, omega)
