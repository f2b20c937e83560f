"""Moving the limbs by hand: a slider for each, and one that runs through the whole pose."""

from math import degrees

from ...physics.hints import limbs
from ..form import Form
from .table import PoseTable

_MOST_LETTERS = 13


def controls(form: Form) -> None:
    ui = form.ui
    parts = [form.lane.system.parts[index] for index in limbs(form.lane.system)]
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
    for row, part in zip(rows, parts, strict=True):
        name = part.body.name
        if row.spin or not part.joint.drive:
            continue
        keyed = [angle for _, angle in row.angles_deg or ()]
        span = (min(keyed), max(keyed)) if len(set(keyed)) > 1 else (-180.0, 180.0)
        now = round(degrees(part.joint.drive.piece(form.time).value), 1)
        label = name[:_MOST_LETTERS].replace("#", "").capitalize()
        with ui.scope(name):
            angle = ui.number(label, now, span, "Move this limb by hand. L is kept.", indent=160)
        if angle is not None:
            form.edit({"pose": {"angles_deg": {name: angle}}})
    if form.lane.tables["pose"] and ui.buttons({"Let go": "The limbs follow their keys again."}) is not None:
        form.edit({"pose": None})
