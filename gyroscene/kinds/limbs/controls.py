"""Moving the limbs by hand: a slider for each, and one that runs through the whole pose."""

from math import degrees

from ..form import Form
from .physics import Articulated
from .table import PoseTable

_MOST_LETTERS = 13


def controls(form: Form) -> None:
    ui = form.ui
    body = form.lane.dynamics
    assert isinstance(body, Articulated)
    rows = form.lane.tables["limb"]
    pose = form.lane.tables["pose"] or PoseTable()
    ui.heading("Limbs (s, degrees)")
    times = [time for row in rows for time, _ in row.angles_deg or ()]
    if times and min(times) < max(times):
        first, last = max(min(times), 0.0), max(times)
        now = min(max(form.time, first), last) if pose.time is None else pose.time
        tip = "Hold every limb as its keys have it at this time. L is kept."
        if (time := ui.number("Whole pose", now, (first, last), tip, indent=160)) is not None:
            form.edit({"pose": {"time": time, "angles_deg": None}})
    for row, limb in zip(rows, body.limbs, strict=True):
        if row.spin:
            continue
        keyed = [angle for _, angle in row.angles_deg or ()]
        span = (min(keyed), max(keyed)) if len(set(keyed)) > 1 else (-180.0, 180.0)
        now = round(degrees(limb.schedule.at(form.time)[0]), 1)
        label = limb.name[:_MOST_LETTERS].replace("#", "").capitalize()
        with ui.scope(limb.name):
            angle = ui.number(label, now, span, "Move this limb by hand. L is kept.", indent=160)
        if angle is not None:
            form.edit({"pose": {"angles_deg": {limb.name: angle}}})
    if form.lane.tables["pose"] and ui.buttons({"Let go": "The limbs follow their keys again."}) is not None:
        form.edit({"pose": None})
