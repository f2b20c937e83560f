"""Each lane's error against the rate, on log-log axes, with its slope marked."""

import numpy as np
from imgui_bundle import imgui

from ...simulation.convergence import USABLE_ERRORS, Convergence, order_of
from ...view.axes import LANE_ROLES, Axis
from ...view.rect import Rect
from ..kit.chart import Chart, explain
from ..kit.painter import Painter

_NOTHING = "No lane has an error to plot. Put an engine, or your own model, beside Euler."


def draw(painter: Painter, study: Convergence, rect: Rect, pixels: int) -> None:
    lines = [
        (lane.spec.heading, role, np.log10(np.degrees(errors)), order_of(study.rates, errors))
        for lane, errors, role in zip(study.setup.lanes, study.errors, LANE_ROLES, strict=False)
        if errors and min(errors) > USABLE_ERRORS[0]
    ]
    if not lines:
        explain(painter, rect, _NOTHING if study.done else "Working it out…", pixels)
        return
    rates = np.log10(study.rates)
    heights = np.concatenate([line[2] for line in lines])
    labels = [
        painter.shortened(name, pixels, rect.width / 6, painter.bold)
        + ("" if order is None else f", order {round(order, 2) + 0.0:.2f}")
        for name, _, _, order in lines
    ]
    widest = max(painter.measure(label, pixels, painter.bold)[0] for label in labels) + pixels
    across = Axis(rates[0] - 0.03, rates[-1] + 0.03, " Hz", log=True, marks=tuple(rates.tolist()))
    up = Axis(heights.min() - 0.4, heights.max() + 0.4, log=True)
    chart = Chart(painter, pixels, rect._replace(left=rect.left + pixels, right=rect.right - widest), across, up)
    chart.legend(f"degrees from Euler after {study.seconds:.3g} s", ())
    with chart.plotting("convergence"):
        for _, role, errors, _ in lines:
            chart.line(rates[: len(errors)], errors, role)
            chart.dots(rates[: len(errors)], errors, role)
    # Each label stands at the end of its line, or just under the one above it.
    y = chart.frame.top - 2 * pixels
    for label, (_, role, errors, _) in sorted(zip(labels, lines, strict=True), key=lambda pair: -pair[1][2][-1]):
        y = max(chart.point(0, errors[-1])[1] - pixels / 2, y + pixels)
        painter.write(
            imgui.get_window_draw_list(), chart.frame.right + 0.5 * pixels, y, label, pixels, role, painter.bold
        )
