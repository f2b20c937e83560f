"""Draws the text round each lane: the title, flip count, scoreboard and notes."""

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
from ...view.headings import flip_count, footnote, readings
from ...view.rect import Rect
from ...view.shot import Shot
from ..kit.layout import LaneLayout
from ..kit.painter import LABEL, SMALL, TITLE, Painter

_ROUNDING = 1e-9
_SCOREBOARD_ROWS = 4.2  # A narrow scoreboard has room for four scores and a small margin.
# Each label has a short form for a lane with little room, and a shorter form for a narrow lane.
_SHORTER_LABELS = {
    "energy error": ("energy error", "ΔE"),
    "L size error": ("|L| error", "Δ|L|"),
    "L direction error": ("L direction", "ΔL, angle"),
    "angle from Euler": ("from Euler", "Δ angle"),
    "joints apart (mm)": ("apart (mm)", "gap, mm"),
}

_Score = tuple[str, str, bool]
"""A score is a label, a formatted value, and whether the value is far enough from zero to matter."""


def _margin(painter: Painter, narrow: bool) -> int:
    return painter.px(18 if narrow else 32)


def title_size(painter: Painter, lanes: list[Lane], width: float, narrow: bool) -> int:
    """Return the size in pixels that all the lanes' titles share, at which the longest title fits."""
    room = width - 2 * _margin(painter, narrow) - (0 if narrow else painter.px(190))
    return min(painter.size_to_fit(lane.spec.heading[:60], TITLE, room, painter.bold) for lane in lanes)


def draw_header(
    painter: Painter,
    canvas: imgui.ImDrawList,
    rect: Rect,
    narrow: bool,
    pixels: int,
    lane: Lane,
    sample: LaneSample,
    tagline: str,
    selected: bool,
    title_role: str,
) -> Rect:
    """Draw a lane's title, flip count and tagline, and return the area that the title and the tagline cover.

    `pixels` is the title's size. The tagline is the smaller text under the title, which names the lane's model.
    """
    margin = _margin(painter, narrow)
    left = rect.left + margin
    right = rect.right - margin
    y = rect.top + painter.px(20)
    room = max(right - left, 1)
    total, count_text = flip_count(lane, sample)
    role = "text" if total else "quiet"
    write = painter.write_on_a_plate if sample.staging.crowd else painter.write  # A crowd can fill the whole lane.
    if count_text and not narrow:
        count_width, _ = write(canvas, right, y, count_text, pixels, role, painter.bold, align=1)
        room -= count_width + margin / 2
    title = painter.shortened(lane.spec.heading, pixels, room, painter.bold)
    title_width, _ = write(canvas, left, y, title, pixels, title_role, painter.bold)
    y += pixels + painter.px(4)
    if count_text and narrow:
        _, count_height = write(canvas, left, y, count_text, min(pixels, painter.px(40)), role, painter.bold)
        y += count_height + painter.px(4)
    width, height = write(
        canvas, left, y, tagline, painter.px(SMALL if narrow else 30), "quiet", wrap=max(right - left, 1)
    )
    if selected:
        painter.fill(canvas, Rect(left, rect.top, right, rect.top + painter.px(5)), "accent")
    return Rect(left, rect.top, left + max(title_width, width), y + height)


def _percent_score(label: str, fraction: float) -> _Score:
    if abs(fraction) < 5e-4:  # It would round to zero.
        return label, "0.0%", False
    if abs(fraction) < 10:
        text = f"{100 * fraction:+.1f}%"
    elif abs(fraction) < 1000:
        text = f"{100 * fraction:+.0f}%"
    else:
        text = f"{100 * fraction:+.0e}%"
    return label, text.replace("-", "−"), True


def _angle_score(label: str, radians: float) -> _Score:
    return label, f"{degrees(radians):.1f}°", degrees(radians) >= 0.05  # Less would round to zero.


def _scores_against_euler(sample: LaneSample, start: Invariants) -> list[_Score]:
    """Return a lane's errors, measured against the same body under Euler's equations."""
    system = sample.system
    state = sample.state
    euler = sample.euler
    now = invariants_of(system, state)
    reference = euler and invariants_of(system, euler)
    true_change = energy_change(system, reference, start) if reference else 0.0
    # Muscles can multiply the energy, and the error is then a fraction of what the energy should have become.
    growth = 1.0 if is_rigid(system) else 1 + max(true_change, 0.0)
    scores = [_percent_score("energy error", (energy_change(system, now, start) - true_change) / growth)]
    if sample.model.live and system.free_limbs:
        millimetres = 1000 * max(map(length, state.gaps or [ZERO]))
        matters = millimetres >= 0.005  # Less would round to zero.
        scores.append(("joints apart (mm)", f"{millimetres:.2f}", matters))
    elif reference and not is_on_a_stand(system):
        own_momentum = now.momentum
        true_momentum = reference.momentum
        if length(true_momentum) > _ROUNDING * sample.scales.momentum:
            scores.append(_percent_score("L size error", length(own_momentum) / length(true_momentum) - 1))
            scores.append(_angle_score("L direction error", angle_between(own_momentum, true_momentum)))
        else:  # L should be zero, which has no direction.
            scores.append(_percent_score("L size error", length(own_momentum) / sample.scales.momentum))
            scores.append(_angle_score("L direction error", 0.0))
    if euler:
        scores.append(_angle_score("angle from Euler", angle_apart(system, state, euler)))
    return scores


def _energy_and_distance(lane: Lane) -> list[_Score]:
    x, y, _ = add(lane.state.position or ZERO, lane.setup.start.position or ZERO, -1)
    return [
        ("energy (J)", format_number(energy(lane.system, lane.state)), True),
        ("distance (m)", f"{hypot(x, y):.3f}", True),
    ]


def _scores_against_theory(lane: Lane, time: float) -> list[_Score] | None:
    """Return the scores of a rigid body on the ground, or None for any other lane.

    On the ground, a closed form is a better judge than our own model. If there is no closed form, the scores give only
    the energy and the distance travelled.
    """
    if not (lane.system.ground and is_rigid(lane.system)):
        return None
    checks = predict(lane.system, lane.record.baseline.state).checks
    check = next((check for check in checks if check.key and check.measure), None)
    if not (check and check.measure and check.predicted):
        return _energy_and_distance(lane)
    measured = check.measure(lane.observed(time))
    value = error = ""
    if measured is not None:
        value = format_number(measured)
        percent = round(100 * (measured / check.predicted - 1), 1) + 0.0  # Adding zero turns −0 into 0.
        error = f"{percent:+.1f}%".replace("-", "−")
    return [
        (check.name, value, True),
        ("closed form", format_number(check.predicted), False),
        ("error", error, True),
    ]


def draw_scoreboard(
    painter: Painter, canvas: imgui.ImDrawList, rect: Rect, narrow: bool, sample: LaneSample, lane: Lane
) -> None:
    """Draw a lane's scores side by side, or in a narrow lane one above another."""
    small = painter.px(SMALL)
    margin = _margin(painter, narrow)
    width = min(rect.width - 2 * margin, painter.px(340 if narrow else 820))
    left = (rect.left + rect.right - width) / 2
    by_theory = _scores_against_theory(lane, sample.time)
    scores = by_theory or _scores_against_euler(sample, lane.record.baseline.invariants)
    for index, (label, value, matters) in enumerate(scores):
        role = "text" if matters else "quiet"
        if narrow:
            y = rect.top + index * rect.height / _SCOREBOARD_ROWS
            big = painter.px(30 if width > painter.px(230) else SMALL)
            if not by_theory and width <= painter.px(270):
                _, label = _SHORTER_LABELS[label]
            label_top = y + 0.8 * (big - small)  # This puts both sizes of text on one baseline.
            painter.write(canvas, left, label_top, label, small, "quiet")
            painter.write(canvas, left + width, y, value, big, role, painter.bold, align=1)
        else:
            x = left + width * (index + 0.5) / len(scores)
            if not by_theory and width <= painter.px(660):
                label, _ = _SHORTER_LABELS[label]
            painter.write(canvas, x, rect.top, value, painter.px(LABEL), role, painter.bold, align=0.5)
            painter.write(canvas, x, rect.top + painter.px(LABEL), label, small, "quiet", align=0.5)


def draw_readouts(
    painter: Painter, canvas: imgui.ImDrawList, layout: LaneLayout, sample: LaneSample, names: Sequence[str]
) -> list[Rect]:
    """Draw these curves' values as large numbers down the right of the lane, and return their places."""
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
        number_width, number_height = painter.write(
            canvas, right, top + height, number, large, "text", painter.bold, align=1
        )
        places.append(Rect(right - max(width, number_width), top, right, top + height + number_height))
        top += height + number_height + painter.px(10)
    return places


def draw_footnote(painter: Painter, canvas: imgui.ImDrawList, rect: Rect, lanes: list[Lane]) -> None:
    pixels = painter.px(SMALL)
    text = painter.shortened(footnote([lane.setup for lane in lanes]), pixels, rect.width)
    painter.write(canvas, (rect.left + rect.right) / 2, rect.top + painter.px(2), text, pixels, "quiet", align=0.5)


def draw_dividers(painter: Painter, canvas: imgui.ImDrawList, lane: LaneLayout, first: LaneLayout) -> None:
    """Draw a hairline to the left of a lane and another above it, wherever the lane has a neighbour."""
    left, top, right, _ = lane.picture
    inset = painter.px(24)
    if left > first.picture.left:
        painter.fill(canvas, Rect(left, top + inset, left + 1, lane.scoreboard.bottom - inset), "quiet", opacity=0.25)
    if top > first.picture.top:
        painter.fill(canvas, Rect(left + inset, top, right - inset, top + 1), "quiet", opacity=0.25)


def draw_notes(painter: Painter, canvas: imgui.ImDrawList, layout: LaneLayout, shot: Shot, lane: Lane) -> list[Rect]:
    """Draw why the lane has stopped, and the overlays' notes above that. Return the places of those notes."""
    room = layout.room
    middle = (room.left + room.right) / 2
    y = room.bottom - painter.px(8)
    if lane.stop:
        text = f"Stopped at {lane.stop.time:.4g} s: {lane.stop.reason}"
        edge = "accent" if lane.spec.recording else "torque"  # A recording that runs out is not a fault.
        y -= painter.write_on_a_card(
            canvas, middle, y, text, size=30, room=room.width - painter.px(12), edge=edge, up=True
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
