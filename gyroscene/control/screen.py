"""What the window shows, apart from the scene."""

from dataclasses import dataclass, field


@dataclass
class Screen:
    sidebar: bool = True
    tab: str = "simulation"
    alone: str | None = None  # the one equation section that is shown large
    lit: str | None = None  # the role of the term under the pointer
    help: bool = False
    notes: bool = False
    blank: bool = False
    halo: bool = False
    frame_time: bool = False
    quality: int | None = None  # pinned; None is automatic
    fullscreen: bool = False
    dialog: str | None = None  # open, save or export
    requests: set[str] = field(default_factory=set)  # of the app: screenshot, copy-slide, quit
