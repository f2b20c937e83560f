"""Packs the live equations for the page, which builds them from the same trees as the window does."""

from collections.abc import Sequence
from typing import Any

from ..explain.blocks import Block, Code, Formula, format_number
from ..explain.markup import parse
from ..explain.sample import LaneSample
from ..kinds.combined import SECTIONS


def _packed(block: Block) -> dict[str, Any]:
    if isinstance(block, Formula):  # The browser may break the line between its pieces.
        return {"kind": "formula", "text": block.markup, "pieces": list(map(parse, block.markup.split("|")))}
    return {"kind": "code" if isinstance(block, Code) else "words", "text": block.text, "pieces": []}


class Equations:
    """This class packs a slide's equations. It sends the blocks when they change, and otherwise only their numbers."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._sent: list[str] | None = None

    def packed(self, lane: LaneSample, lanes: list[LaneSample]) -> dict[str, Any]:
        blocks = [block for name in self._names for block in SECTIONS[name].write(lane, lanes)]
        numbers = [format_number(number) for block in blocks if isinstance(block, Formula) for number in block.numbers]
        texts = [block[0] for block in blocks]
        if texts == self._sent:
            return {"numbers": numbers}
        self._sent = texts
        return {"numbers": numbers, "blocks": list(map(_packed, blocks))}
