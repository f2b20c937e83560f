"""Packs a scene's plot for the page, as lines and ticks in fractions of their charts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..control.player import Player
from ..explain.plots import Line
from ..explain.sample import LaneSample
from ..shapes.mass import Floats
from ..view.axes import ticks
from ..view.charts import ChartPlan, ChartPlanner, Legend

_POINTS = 240  # The number of points across one chart.
_FAR_OUTSIDE = 9.0  # A point is kept within this many chart widths and heights.
_LANES_IN_A_GRID = 4  # This many lanes share their charts, even when each has a picture of its own.

Chart = dict[str, Any]
Store = Callable[[Floats], tuple[int, int]]
"""A store puts numbers in the frame's buffer, and returns where they are."""


def _pack_line(line: Line, plan: ChartPlan, store: Store, as_dots: bool = False) -> dict[str, Any]:
    """Return a line as the page's script draws it.

    Its points are fractions of the chart, measured from the top left.
    """
    x = (line.x - plan.across.low) / (plan.across.high - plan.across.low)
    y = (plan.up.high - line.y) / (plan.up.high - plan.up.low)
    points = np.column_stack([x, y]).clip(-_FAR_OUTSIDE, _FAR_OUTSIDE)
    line_style = "dashed" if line.dashed else "solid"
    return {
        "role": line.role,
        "weight": 2 * line.width if as_dots else line.width,
        "style": "dots" if as_dots else line_style,
        "points": store(points),
    }


def _pack_chart(plan: ChartPlan, heading: str, store: Store) -> Chart:
    """Return a chart as the page's script draws it, with every position as a fraction of its axis."""
    # A dot is packed as a line of one point, whose width is the dot's radius.
    dots = (Line(np.array([dot.x]), np.array([dot.y]), dot.role, dot.radius) for dot in plan.dots)
    labelled = zip(plan.end_labels, plan.lines, strict=False)
    return {
        "title": ", ".join(filter(None, (heading, plan.title))),
        "legend": [*plan.legend, *((name + remark, line.role) for (name, remark), line in labelled)],
        "across": ticks(plan.across, most=3.5),
        "up": ticks(plan.up, most=4),
        "lines": [
            *(_pack_line(line, plan, store) for line in plan.lines),
            *(_pack_line(line, plan, store, as_dots=True) for line in (*plan.points, *dots)),
        ],
        "flags": [plan.across.fraction(time) for time in plan.flags],
        "bands": [[min(max(plan.across.fraction(time), 0.0), 1.0) for time in band] for band in plan.bands],
    }


def _text_chart(text: str, legend: Legend = ()) -> Chart:
    return {"title": text, "legend": legend, "across": [], "up": [], "lines": [], "flags": [], "bands": []}


def packed_charts(
    planner: ChartPlanner, player: Player, samples: list[LaneSample], seconds: float, store: Store
) -> list[Chart]:
    """Return the charts in one row. The page may wrap them, so one that belongs to a lane is headed by its name."""
    # Shared charts show all the lanes' lines together.
    is_shared = len(samples) == _LANES_IN_A_GRID or player.layout != "split"
    points = _POINTS * len(samples)
    figures = planner.plan(player, dict(enumerate(samples)), points, seconds, is_wide=True, shared=is_shared)
    charts = [_text_chart("", figures.key)] if figures.key else []
    for index, column in enumerate(figures.columns):
        heading = samples[index].title if figures.by_lane and len(samples) > 1 else ""
        if isinstance(column, str):  # The column is a message in place of its charts.
            charts.append(_text_chart(column))
        else:
            charts += [_pack_chart(plan, heading, store) for plan in column]
    return charts
