"""Declares the keys of [torque] and [[pulse]]."""

from dataclasses import dataclass

from ..formats import keys
from ..formats.keys import Codec, key
from ..formats.table import Table
from ..physics.rotation import ZERO, Vec
from ..physics.torques import APPLIED, Applied, Pulse

MOST_PULSES = 1000


def _read_torques(table: Table, name: str) -> tuple[Applied, ...]:
    """Return a term for each torque in the table, leaving out any whose value is its `off` value."""
    given = table.table(name, [kind.key for kind in APPLIED])
    terms = []
    for kind in APPLIED:
        if isinstance(kind.off, tuple):  # The `off` value also shows whether the key takes a vector or a number.
            terms.append(kind(given.vector(kind.key, kind.off)))
        else:
            terms.append(kind(given.number(kind.key, kind.off, low=0)))
    return tuple(term for term in terms if term.value != term.off)


TORQUES = Codec(_read_torques, lambda terms, _: {term.key: term.value for term in terms})


@dataclass(frozen=True)
class PulseTable:
    start: float = key(keys.number(0, 1e9), name="from")
    end: float = key(keys.number(0, 1e9), name="until")
    body: Vec | None = key(keys.vector(), None)
    world: Vec | None = key(keys.vector(), None)

    @property
    def term(self) -> Pulse:
        return Pulse(self.start, self.end, self.body or ZERO, self.world or ZERO)


def pulse_terms(pulses: tuple[PulseTable, ...], holder: Table) -> list[Pulse]:
    """Check the pulses, and return the torque term of each. `holder` is the table that has [[pulse]]."""
    for number, pulse in enumerate(pulses, 1):
        if pulse.end <= pulse.start:
            raise holder.error(f"pulse {number}, until", f"it must be later than from, {pulse.start:g} s.")
        if not (pulse.body or pulse.world):
            problem = "this is missing. Add a torque, such as body = [1, 0, 0] or world = [0, 0, 1]."
            raise holder.error(f"pulse {number}, body", problem)
    return [pulse.term for pulse in pulses]
