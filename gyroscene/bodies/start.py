"""Declares the keys of [start]."""

from dataclasses import dataclass
from math import degrees, radians

from ..formats import keys
from ..formats.keys import Codec, key
from ..formats.table import Document, Table
from ..formats.units import SPIN_UNITS
from ..physics.angles import ANGLE_NAMES, angles_of, orientation_from, rates_of, state_from
from ..physics.rotation import IDENTITY, ZERO, Quat, Vec, scale
from ..physics.state import State


def _read_angles(table: Table, name: str) -> Vec:
    parts = table.table(name, ANGLE_NAMES)
    theta, psi, phi = (parts.number(angle, 0, -1e9, 1e9) for angle in ANGLE_NAMES)
    return (theta, psi, phi)


def named_angles(triple: Vec, _: object = None) -> Document:
    """Return three Euler angles, or their rates, as a table by name. The second argument is a codec's unused folder."""
    return dict(zip(ANGLE_NAMES, triple, strict=True))


_ANGLES = Codec(_read_angles, named_angles)


@dataclass(frozen=True)
class StartTable:
    omega: Vec | None = key(keys.vector(), None)
    rates: Vec | None = key(_ANGLES, None, excludes=("omega", "orientation"))
    orientation: Quat | None = key(keys.ORIENTATION, None)
    angles_deg: Vec | None = key(_ANGLES, None, excludes=("orientation",))
    units: str = key(keys.one_of("unit of spin", SPIN_UNITS), "rad/s")
    position: Vec | None = key(keys.vector(-1e9, 1e9), None)
    velocity: Vec | None = key(keys.vector(-1e6, 1e6), None)

    @property
    def unit(self) -> float:
        """The size of this table's unit of spin, in rad/s."""
        return SPIN_UNITS[self.units]

    @property
    def angles(self) -> Vec:
        """The Euler angles θ, ψ and φ of `angles_deg`, in radians."""
        theta, psi, phi = map(radians, self.angles_deg or ZERO)
        return (theta, psi, phi)

    @property
    def state(self) -> State:
        """The starting state, in the body's own axes."""
        return self._rotational_state._replace(position=self.position, velocity=self.velocity)

    @property
    def _rotational_state(self) -> State:
        if self.omega is None:
            return state_from(self.angles, scale(self.rates or ZERO, self.unit))
        q = orientation_from(self.angles) if self.angles_deg else (self.orientation or IDENTITY)
        return State(q, scale(self.omega, self.unit))

    def in_angles(self, omega: Vec | None = None) -> tuple[Vec, Vec]:
        """Return the start as `angles_deg` and `rates`, however it was given. `omega` overrides the table's spin."""
        angles = self.angles if self.angles_deg else angles_of(self.state.q)
        theta, psi, phi = map(degrees, angles)
        spin = omega or self.omega
        angles_deg = self.angles_deg or (theta, psi, phi)
        rates = rates_of(angles, spin) if spin else (self.rates or ZERO)
        return angles_deg, rates
