"""These sliders move a driven limb by hand, and set a free joint's start, spring and friction."""

from math import degrees, sqrt

from ...formats import keys
from ...formats.table import Document
from ...physics.contact import STANDARD_GRAVITY
from ...physics.hints import limbs
from ...physics.rotation import ZERO
from ..form import Form
from .table import LimbTable, PoseTable

_MOST_LETTERS = 13
_MOST_JOINTS = 8  # Only this many joints get sliders.


def controls(form: Form) -> None:
    rows = form.lane.tables["limb"]
    if not all(row.joint for row in rows):
        _driven_limb_controls(form)
    # A part list's limbs are in its file's axes, so they can be copied to the scene only if the body keeps those.
    if not form.lane.body.turned or form.lane.body.own_axes:
        free = [index for index, row in enumerate(rows) if row.joint and not row.gear]
        for index in free[:_MOST_JOINTS]:
            with form.ui.scope(f"joint {index}"):
                _free_joint_controls(form, index)


def _free_joint_controls(form: Form, index: int) -> None:
    rows = form.lane.tables["limb"]
    row = rows[index]
    units = {"hinge": "degrees, rad/s", "slide": "m, m/s", "ball": "rad/s"}[row.joint]
    form.ui.heading(f"{row.name.strip()[:_MOST_LETTERS].capitalize()}: a {row.joint} ({units})")
    changes = _start_sliders(form, row) | _spring_and_friction_sliders(form, row)
    if changes:
        written = list(map(keys.written, rows))
        written[index] |= changes
        form.edit({"limb": written})


def _start_sliders(form: Form, row: LimbTable) -> Document:
    """Draw the sliders of a free joint's start, and return the keys that were changed."""
    ui = form.ui
    start = keys.written(row.start) if row.start else {}
    if row.joint == "ball":
        omega = ui.vector("ω", start.get("omega", ZERO), (-5, 5), "Its spin about {}.")
        return {"start": start | {"omega": omega}} if omega else {}
    # Each slider has a key, a label and a least reach. The angle's reach never grows.
    if row.joint == "hinge":
        sliders = [("angle_deg", "Angle", 180.0), ("spin", "Spin", 10.0)]
    else:
        size = form.lane.figure.radius
        sliders = [("distance", "Distance", size / 2), ("speed", "Speed", sqrt(STANDARD_GRAVITY * size))]
    changes: Document = {}
    for name, label, least in sliders:
        value = start.get(name, 0.0)
        reach = least if name == "angle_deg" else ui.slider_limit(f"{row.name} {name}", abs(value), least)
        changed = ui.number(label, value, (-reach, reach), f"The joint's {label.lower()} at the start.", indent=130)
        if changed is not None:
            changes["start"] = start | {name: changed}
    return changes


def _spring_and_friction_sliders(form: Form, row: LimbTable) -> Document:
    """Draw the sliders of a free joint's spring and friction, and return the keys that were changed."""
    ui = form.ui
    size = form.lane.figure.radius
    weight = STANDARD_GRAVITY * sum(part.body.mass for part in form.lane.system.parts)
    # The sliders reach at least to a spring that can carry the weight, and to a friction that damps it lightly.
    stiffness = weight / size if row.joint == "slide" else weight * size
    spring = ("spring", stiffness, "It pulls the joint toward zero, in N·m/rad or N/m.")
    friction = (
        "friction",
        0.1 * stiffness * sqrt(size / STANDARD_GRAVITY),
        "It resists the joint's speed, in N·m·s or N·s/m.",
    )
    sliders = [friction] if row.joint == "ball" else [spring, friction]
    changes: Document = {}
    for name, least, tip in sliders:
        value = getattr(row, name) or 0.0
        reach = ui.slider_limit(f"{row.name} {name}", value, least)
        if (changed := ui.number(name.capitalize(), value, (0, reach), tip, indent=130)) is not None:
            changes[name] = changed
    return changes


def _driven_limb_controls(form: Form) -> None:
    """Draw the sliders that pose the keyframed limbs by hand: one for all of them at a time, and one for each."""
    ui = form.ui
    parts = [form.lane.system.parts[index] for index in limbs(form.lane.system)]
    rows = form.lane.tables["limb"]
    pose = form.lane.tables["pose"] or PoseTable()
    ui.heading("Limbs (s, degrees)")
    times = [time for row in rows for time, _ in row.angles_deg or ()]
    if times and min(times) < max(times):
        first = max(min(times), 0.0)
        last = max(times)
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
        label = name[:_MOST_LETTERS].replace("#", "").capitalize()  # ImGui would hide whatever follows "##".
        with ui.scope(name):
            angle = ui.number(label, now, span, "Move this limb by hand. L is kept.", indent=160)
        if angle is not None:
            form.edit({"pose": {"angles_deg": {name: angle}}})
    if form.lane.tables["pose"] and ui.buttons({"Let go": "The limbs follow their keys again."}) is not None:
        form.edit({"pose": None})
