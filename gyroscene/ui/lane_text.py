"""The words round each lane: its title, flip count, scoreboard and notes."""

from math import degrees

from imgui_bundle import imgui

from ..explain.plots import energy_change
from ..explain.subject import Subject
from ..physics.body import momentum
from ..physics.rotation import angle_between, attitude_angle, length
from ..simulation.flips import counts_flips
from ..simulation.lane import Lane
from ..view.lane_view import Shot
from ..view.rect import Rect
from .ink import LABEL, SMALL, TITLE, Ink
from .layout import LaneLayout

FOOTNOTE = "Our renditions of each rotation step: no default damping, speed cap or joint solver."


def tagline(lane: Lane, rate: float, overridden: bool) -> str:
    spec = lane.spec
    parts = [spec.model.tagline if spec.model.engine or not spec.title else spec.model.title]
    if spec.omega:
        parts.append(f"ω = ({', '.join(f'{part:.3g}' for part in spec.omega)})")
    if spec.substeps > 1:
        parts.append(f"{spec.substeps} × {rate:g} Hz")
    return " · ".join(parts + ["moments overridden"] * overridden)


def _margin(ink: Ink, narrow: bool) -> int:
    return ink.px(18 if narrow else 32)


def title_size(ink: Ink, lanes: list[Lane], width: float, narrow: bool) -> int:
    """One size for all the lanes, at which the longest title fits."""
    room = width - 2 * _margin(ink, narrow) - (0 if narrow else ink.px(190))
    return min(ink.fitting(lane.spec.heading[:60], TITLE, room, ink.bold) for lane in lanes)


def header(
    ink: Ink,
    canvas: imgui.ImDrawList,
    rect: Rect,
    narrow: bool,
    pixels: int,
    lane: Lane,
    subject: Subject,
    detail: str,
    selected: bool,
) -> Rect:
    """Returns the part that the title and its tagline cover."""
    margin = _margin(ink, narrow)
    left, right, y = rect.left + margin, rect.right - margin, rect.top + ink.px(20)
    room, total = max(right - left, 1), lane.flips.total
    count = f"{total} flip{'s' * (total != 1)}" if counts_flips(subject.system) else ""
    role = "text" if total else "quiet"
    if count and not narrow:
        room -= ink.write(canvas, right, y, count, pixels, role, ink.bold, align=1)[0] + margin / 2
    title = ink.shortened(lane.spec.heading, pixels, room, ink.bold)
    title_width = ink.write(canvas, left, y, title, pixels, font=ink.bold)[0]
    y += pixels + ink.px(4)
    if count and narrow:
        y += ink.write(canvas, left, y, count, min(pixels, ink.px(40)), role, ink.bold)[1] + ink.px(4)
    width, height = ink.write(
        canvas, left, y, detail, ink.px(SMALL if narrow else 30), "quiet", wrap=max(right - left, 1)
    )
    if selected:
        ink.fill(canvas, Rect(left, rect.top, right, rect.top + ink.px(5)), "accent")
    return Rect(left, rect.top, left + max(title_width, width), y + height)


def _scores(subject: Subject) -> list[tuple[str, str, bool]]:
    """Each one's label, its value, and whether it is far enough from zero to matter."""

    def percent(label: str, share: float) -> tuple[str, str, bool]:
        text = f"{100 * share:+{'.1f' if abs(share) < 10 else '.0f' if abs(share) < 1000 else '.0e'}}%"
        return (label, text.replace("-", "−"), True) if abs(share) >= 5e-4 else (label, "0.0%", False)

    def angle(label: str, radians: float) -> tuple[str, str, bool]:
        return label, f"{degrees(radians):.1f}°", degrees(radians) >= 0.05

    system, state, euler = subject.system, subject.state, subject.euler
    scores = [percent("energy", energy_change(system, state, subject.start))]
    if euler:
        own, true = momentum(system, state), momentum(system, euler)
        scores += [
            percent("size of L", length(own) / length(true) - 1 if length(true) else 0.0),
            angle("aim of L", angle_between(own, true)),
            angle("from Euler", attitude_angle(state.q, euler.q)),
        ]
    return scores


def scoreboard(ink: Ink, canvas: imgui.ImDrawList, rect: Rect, narrow: bool, subject: Subject) -> None:
    small, margin = ink.px(SMALL), _margin(ink, narrow)
    width = min(rect.width - 2 * margin, ink.px(330 if narrow else 760))
    left = (rect.left + rect.right - width) / 2
    for index, (label, value, matters) in enumerate(_scores(subject)):
        role = "text" if matters else "quiet"
        if narrow:
            y = rect.top + index * rect.height / 4.2
            big = ink.px(30 if width > ink.px(230) else SMALL)
            ink.write(
                canvas,
                left,
                y + 0.8 * (big - small),
                label if width > ink.px(180) else label.split()[-1 if index == 3 else 0],
                small,
                "quiet",
            )
            ink.write(canvas, left + width, y, value, big, role, ink.bold, align=1)
        else:
            x = left + width * (index + 0.5) / 4
            ink.write(canvas, x, rect.top, value, ink.px(LABEL), role, ink.bold, align=0.5)
            ink.write(canvas, x, rect.top + ink.px(LABEL), label, small, "quiet", align=0.5)


def notes(ink: Ink, canvas: imgui.ImDrawList, layout: LaneLayout, shot: Shot, lane: Lane) -> None:
    """Why a construction is absent or failing, and why the lane has stopped."""
    room, middle, y = layout.room, (layout.room.left + layout.room.right) / 2, layout.room.bottom - ink.px(8)
    if lane.stop:
        y -= ink.plaque(
            canvas,
            middle,
            y,
            f"Stopped at {lane.stop.time:.4g} s: {lane.stop.reason}",
            30,
            room.width - ink.px(12),
            "torque",
            up=True,
        )
    wrap, pixels = max(room.width - ink.px(40), 1), ink.px(30 if room.width > ink.px(500) else SMALL)
    for note in (note for sketch in shot.sketches.values() for note in sketch.notes):
        y -= ink.measure(note, pixels, None, wrap)[1] + ink.px(4)
        ink.write(canvas, middle, y, note, pixels, align=0.5, wrap=wrap)
