"""How the speaker has arranged the window."""

from typing import Literal, NamedTuple

Tab = Literal["simulation", "equations"]
Dialog = Literal["open", "save", "export"]


class Screen(NamedTuple):
    sidebar: bool = True
    tab: Tab = "simulation"
    alone: str | None = None  # the one equation section that is shown large
    dialog: Dialog | None = None
    help: bool = False
    notes: bool = False
    blank: bool = False
    halo: bool = False
    frame_time: bool = False
    quality: int | None = None  # pinned; None is automatic
    fullscreen: bool = False
    borderless: bool = False
