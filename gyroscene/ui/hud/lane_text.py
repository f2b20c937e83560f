"""The words round each lane: its title, flip count, scoreboard and notes."""

from collections.abc import Sequence
from math import degrees, hypot

from imgui_bundle import imgui

from ...explain.blocks import format_number
from ...explain.sample import LaneSample
from ...kinds.combined import predict
from ...physics.hints import is_on_a_stand, is_rigid
from ...physics.invariants import Invariants, energy_change, invariants_of
from ...physics.measurements import energy
from ...physics.rotation import ZERO, add, angle_between, length
from ...physics.watching import angle_apart
from ...simulation.lane import Lane
from ...view.headings import flip_count, readings
from ...view.rect import Rect
from ...view.shot import Shot
from ..kit.layout import LaneLayout
from ..kit.painter import LABEL, SMALL, TITLE, Painter

_ROUNDING = 1e-9
_SHORTER_LABELS = {  # for a lane that is short of room, and for one that has very little
    "energy error": ("energy error", "ΔE"),
    "L size error": ("|L| error", "Δ|L|"),
    "L direction error": ("L direction", "ΔL, angle"),
    "angle from Euler": ("from Euler", "Δ angle"),
    "joints apart (mm)": ("apart (mm)", "gap, mm"),
}


def _margin(painter: Painter, narrow: bool) -> int:
    return painter.px(18 if narrow else 32)


def title_size(painter: Painter, lanes: list[Lane], width: float, narrow: bool) -> int:
    """One size for all the lanes, at which the longest title fits."""
    room = width - 2 * _margin(painter, narrow) - (0 if narrow else painter.px(190))
    return min(painter.size_to_fit(lane.spec.heading[:60], TITLE, room, painter.bold) for lane in lanes)


def header(
    painter: Painter,
    canvas: imgui.ImDrawList,
    rect: Rect,
    narrow: bool,
    pixels: int,
    lane: Lane,
    sample: LaneSample,
    detail: str,
    selected: bool,
    title_role: str,
) -> Rect:
    """Returns the part that the title and its tagline cover."""
    margin = _margin(painter, narrow)
    left = rect.left + margin
    right = rect.right - margin
    y = rect.top + painter.px(20)
    room = max(right - left, 1)
    total, count = flip_count(lane, sample)
    role = "text" if total else "quiet"
    write = painter.write_on_a_plate if sample.staging.crowd else painter.write  # A crowd can fill the whole lane.
    if count and not narrow:
        room -= write(canvas, right, y, count, pixels, role, painter.bold, align=1)[0] + margin / 2
    title = painter.shortened(lane.spec.heading, pixels, room, painter.bold)
    title_width = write(canvas, left, y, title, pixels, title_role, painter.bold)[0]
    y += pixels + painter.px(4)
    if count and narrow:
        y += write(canvas, left, y, count, min(pixels, painter.px(40)), role, painter.bold)[1] + painter.px(4)
    width, height = write(
        canvas, left, y, detail, painter.px(SMALL if narrow else 30), "quiet", wrap=max(right - left, 1)
    )
    if selected:
        painter.fill(canvas, Rect(left, rect.top, right, rect.top + painter.px(5)), "accent")
    return Rect(left, rect.top, left + max(title_width, width), y + height)


def _scores(sample: LaneSample, start: Invariants) -> list[tuple[str, str, bool]]:
    """Each one's label, its value, and whether it is far enough from zero to matter."""

    def percent(label: str, fraction: float) -> tuple[str, str, bool]:
        if abs(fraction) < 5e-4:
            return (label, "0.0%", False)
        if abs(fraction) < 10:
            text = f"{100 * fraction:+.1f}%"
        elif abs(fraction) < 1000:
            text = f"{100 * fraction:+.0f}%"
        else:
            text = f"{100 * fraction:+.0e}%"
        return (label, text.replace("-", "−"), True)

    def angle(label: str, radians: float) -> tuple[str, str, bool]:
        return label, f"{degrees(radians):.1f}°", degrees(radians) >= 0.05

    system = sample.system
    state = sample.state
    euler = sample.euler
    now = invariants_of(system, state)
    eulers = euler and invariants_of(system, euler)
    true_change = energy_change(system, eulers, start) if eulers else 0.0
    # Muscles can multiply the energy, and the error is then a share of what it should have become.
    grown = 1.0 if is_rigid(system) else 1 + max(true_change, 0.0)
    scores = [percent("energy error", (energy_change(system, now, start) - true_change) / grown)]
    if sample.model.live and system.free_limbs:
        gap = 1000 * max(map(length, state.gaps or [ZERO]))
        scores.append(("joints apart (mm)", f"{gap:.2f}", gap >= 0.005))
    elif eulers and not is_on_a_stand(system):
        own = now.momentum
        true = eulers.momentum
        if length(true) > _ROUNDING * sample.scales.momentum:
            scores.append(percent("L size error", length(own) / length(true) - 1))
            scores.append(angle("L direction error", angle_between(own, true)))
        else:  # L should be zero, which has no direction.
            scores.append(percent("L size error", length(own) / sample.scales.momentum))
            scores.append(angle("L direction error", 0.0))
    if euler:
        scores.append(angle("angle from Euler", angle_apart(system, state, euler)))
    return scores


def _whereabouts(lane: Lane) -> list[tuple[str, str, bool]]:
    x, y, _ = add(lane.state.position or ZERO, lane.setup.start.position or ZERO, -1)
    return [
        ("energy (J)", format_number(energy(lane.system, lane.state)), True),
        ("distance (m)", f"{hypot(x, y):.3f}", True),
    ]


def _against_theory(lane: Lane, time: float) -> list[tuple[str, str, bool]] | None:
    """On the ground, a closed form is a better judge than our own model. With none, a lane is not judged."""
    if not (lane.system.ground and is_rigid(lane.system)):
        return None
    checks = predict(lane.system, lane.record.baseline.state).checks
    check = next((check for check in checks if check.key and check.measure), None)
    if not (check and check.measure and check.predicted):
        return _whereabouts(lane)
    found = check.measure(lane.observed(time))
    error = "" if found is None else f"{round(100 * (found / check.predicted - 1), 1) + 0.0:+.1f}%".replace("-", "−")
    return [
        (check.name, "" if found is None else format_number(found), True),
        ("closed form", format_number(check.predicted), False),
        ("error", error, True),
    ]


def scoreboard(
    painter: Painter, canvas: imgui.ImDrawList, rect: Rect, narrow: bool, sample: LaneSample, lane: Lane
) -> None:
    small = painter.px(SMALL)
    margin = _margin(painter, narrow)
    width = min(rect.width - 2 * margin, painter.px(340 if narrow else 820))
    left = (rect.left + rect.right - width) / 2
    by_theory = _against_theory(lane, sample.time)
    scores = by_theory or _scores(sample, lane.record.baseline.invariants)
    for index, (label, value, matters) in enumerate(scores):
        role = "text" if matters else "quiet"
        if narrow:
            y = rect.top + index * rect.height / 4.2
            big = painter.px(30 if width > painter.px(230) else SMALL)
            painter.write(
                canvas,
                left,
                y + 0.8 * (big - small),
                label if by_theory or width > painter.px(270) else _SHORTER_LABELS[label][1],
                small,
                "quiet",
            )
            painter.write(canvas, left + width, y, value, big, role, painter.bold, align=1)
        else:
            x = left + width * (index + 0.5) / len(scores)
            label = label if by_theory or width > painter.px(660) else _SHORTER_LABELS[label][0]
            painter.write(canvas, x, rect.top, value, painter.px(LABEL), role, painter.bold, align=0.5)
            painter.write(canvas, x, rect.top + painter.px(LABEL), label, small, "quiet", align=0.5)


def readouts(
    painter: Painter, canvas: imgui.ImDrawList, layout: LaneLayout, sample: LaneSample, names: Sequence[str]
) -> list[Rect]:
    """Draw these curves' values as large numbers, down the right of the lane. Returns where they are."""
    curves = readings(sample, names)
    room = layout.room
    right = room.right - painter.px(32)
    top = max(room.top, layout.header.bottom)
    large = painter.px(72 if room.width > painter.px(700) and len(curves) < 4 else 44)
    places = []
    for name, number, unit in curves:
        if top + large + painter.px(LABEL) > room.bottom:
            break
        label = f"{name} ({unit})" if unit else name
        label = painter.shortened(label, painter.px(LABEL), 0.7 * room.width)
        width, height = painter.write(canvas, right, top, label, painter.px(LABEL), "quiet", align=1)
        wide, tall = painter.write(canvas, right, top + height, number, large, "text", painter.bold, align=1)
        places.append(Rect(right - max(width, wide), top, right, top + height + tall))
        top += height + tall + painter.px(10)
    return places


def dividers(painter: Painter, canvas: imgui.ImDrawList, lane: LaneLayout, first: LaneLayout) -> None:
    """Hairlines to the left of a lane and above it, where it has a neighbour."""
    left, top, right, _ = lane.picture
    inset = painter.px(24)
    if left > first.picture.left:
        painter.fill(canvas, Rect(left, top + inset, left + 1, lane.scoreboard.bottom - inset), "quiet", 0.25)
    if top > first.picture.top:
        painter.fill(canvas, Rect(left + inset, top, right - inset, top + 1), "quiet", 0.25)


def notes(painter: Painter, canvas: imgui.ImDrawList, layout: LaneLayout, shot: Shot, lane: Lane) -> list[Rect]:
    """Why a construction is absent or failing, and why the lane has stopped. Returns where the notes are."""
    room = layout.room
    middle = (layout.room.left + layout.room.right) / 2
    y = layout.room.bottom - painter.px(8)
    if lane.stop:
        y -= painter.write_on_a_card(
            canvas,
            middle,
            y,
            f"Stopped at {lane.stop.time:.4g} s: {lane.stop.reason}",
            30,
            room.width - painter.px(12),
            "accent" if lane.spec.recording else "torque",
            up=True,
        )
    wrap = max(room.width - painter.px(40), 1)
    pixels = painter.px(30 if room.width > painter.px(500) else SMALL)
    places = []
    for note in (note for sketch in shot.sketches.values() for note in sketch.notes):
        width, height = painter.measure(note, pixels, None, wrap)
        y -= height + painter.px(4)
        painter.write_on_a_plate(canvas, middle, y, note, pixels, align=0.5, wrap=wrap)
        places.append(Rect(middle - width / 2, y, middle + width / 2, y + height))
    return places
