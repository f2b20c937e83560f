"""Declares the tables that every lane may have."""

from dataclasses import dataclass
from typing import Any

from ..formats import keys
from ..formats.keys import key
from ..physics.torques import Applied
from .body_table import BodyTable
from .start import StartTable
from .torques import MOST_PULSES, TORQUES, PulseTable


@dataclass(frozen=True, kw_only=True)
class CommonTables:
    body: BodyTable | None = key(keys.table_of(BodyTable), None)
    start: StartTable | None = key(keys.table_of(StartTable), None)
    torque: tuple[Applied, ...] | None = key(TORQUES, None)
    pulse: tuple[PulseTable, ...] | None = key(keys.tables_of(PulseTable, MOST_PULSES), None)

    def __getitem__(self, name: str) -> Any:
        """Return the table with this name, or None if the lane does not have it."""
        return getattr(self, name)
