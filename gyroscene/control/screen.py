"""How the speaker has arranged the window."""

from typing import Literal, NamedTuple

Tab = Literal["simulation", "equations"]
Dialog = Literal["open", "save", "export", "model"]
QUALITIES = ("best", "fast")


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
    quality: str | None = None  # one of QUALITIES; None is automatic
    resolution: int | None = None  # which level is pinned; None is automatic
    fullscreen: bool = False
    borderless: bool = False
