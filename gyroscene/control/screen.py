"""Describes how the speaker has arranged the window."""

from typing import Literal, NamedTuple

Tab = Literal["simulation", "equations", "talk"]
Dialog = Literal["open", "save", "export", "model", "save talk", "save body", "picture"]
QUALITIES = ("best", "fast")


class Screen(NamedTuple):
    sidebar: bool = True
    tab: Tab = "simulation"
    alone: str | None = None  # The name of the one equation section that is shown large.
    dialog: Dialog | None = None
    help: bool = False
    notes: bool = False
    blank: bool = False
    grid: bool = False
    pen: bool = False
    placing_a_marker: bool = False  # Whether the next click on a body marks that point.
    halo: bool = False
    frame_time: bool = False
    quality: str | None = None  # One of QUALITIES, or None for automatic.
    resolution: int | None = None  # The pinned level of resolution, or None for automatic.
    fullscreen: bool = False
    borderless: bool = False
    presenter_wanted: bool = True  # Whether a talk may open the presenter's window.
    presenter_open: bool = False

    @property
    def sidebar_contents(self) -> str | None:
        """Return what the sidebar holds, which sets its width, or None if it is hidden."""
        if not self.sidebar:
            return None
        return "alone" if self.tab == "equations" and self.alone else self.tab

    @property
    def for_the_audience(self) -> "Screen":
        """Return what the audience's window shows. An open presenter's window takes the speaker's own panels."""
        if not self.presenter_open:
            return self
        return self._replace(sidebar=False, dialog=None, help=False, notes=False, grid=False)
