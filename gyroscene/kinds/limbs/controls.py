"""The sliders that move a driven limb by hand, and those that set a free joint's start, spring and friction."""

from math import degrees, sqrt

from ...formats import keys
from ...formats.table import Document
from ...physics.hints import limbs
from ...physics.rotation import ZERO
from ..flight.table import EARTH
from ..form import Form
from .table import PoseTable

_MOST_LETTERS = 13
_MOST_JOINTS = 8  # that get sliders


def controls(form: Form) -> None:
    rows = form.lane.tables["limb"]
    if not all(row.joint for row in rows):
        _driven_limbs(form)
    # A part list's limbs are in its file's axes, so they can be copied to the scene only if the body keeps those.
    if not form.lane.body.turned or form.lane.body.own_axes:
        for index in [index for index, row in enumerate(rows) if row.joint and not row.gear][:_MOST_JOINTS]:
            with form.ui.scope(f"joint {index}"):
                _free_joint(form, index)


def _free_joint(form: Form, index: int) -> None:
    ui = form.ui
    rows = form.lane.tables["limb"]
    row = rows[index]
    size = form.lane.figure.radius
    start = keys.written(row.start) if row.start else {}
    units = {"hinge": "degrees, rad/s", "slide": "m, m/s", "ball": "rad/s"}[row.joint]
    ui.heading(f"{row.name.strip()[:_MOST_LETTERS].capitalize()}: a {row.joint} ({units})")
    changes: Document = {}
    starts = {
        "hinge": (("angle_deg", "Angle", 180.0), ("spin", "Spin", 10.0)),
        "slide": (("distance", "Distance", size / 2), ("speed", "Speed", sqrt(EARTH * size))),
    }
    for name, label, least in starts.get(row.joint, ()):
        value = start.get(name, 0.0)
        reach = least if name == "angle_deg" else ui.reach(f"{row.name} {name}", abs(value), least)
        changed = ui.number(label, value, (-reach, reach), f"The joint's {label.lower()} at the start.", indent=130)
        if changed is not None:
            changes["start"] = start | {name: changed}
    if row.joint == "ball" and (omega := ui.vector("ω", start.get("omega", ZERO), (-5, 5), "Its spin about {}.")):
        changes["start"] = start | {"omega": omega}
    weight = EARTH * sum(part.body.mass for part in form.lane.system.parts)
    stiffness = weight / size if row.joint == "slide" else weight * size
    for name, least, tip in (
        ("spring", stiffness, "It pulls the joint toward zero, in N·m/rad or N/m."),
        ("friction", 0.1 * stiffness * sqrt(size / EARTH), "It resists the joint's speed, in N·m·s or N·s/m."),
    )[row.joint == "ball" :]:
        value = getattr(row, name) or 0.0
        reach = ui.reach(f"{row.name} {name}", value, least)
        if (changed := ui.number(name.capitalize(), value, (0, reach), tip, indent=130)) is not None:
            changes[name] = changed
    if changes:
        written = list(map(keys.written, rows))
        written[index] |= changes
        form.edit({"limb": written})


def _driven_limbs(form: Form) -> None:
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
