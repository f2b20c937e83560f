"""The sidebar's sections for the body, its start and its torques."""

from ...control import scene_edits
from ...control.player import Player
from ...physics.angles import ANGLE_NAMES
from ...physics.rotation import AXIS_NAMES, UP, length, scale, unit, with_component
from ...physics.theory.free_body import middle_axis, stability
from ...physics.theory.top import why_not_a_top
from ...physics.theory.top_starts import MOTIONS
from ...shapes.library import shape_titles
from ..kit.widgets import Widgets

_RANKS = {
    "Least": "Spin about the axis of least moment: stable.",
    "Middle": "Spin about the middle axis: any nudge grows into a flip.",
    "Greatest": "Spin about the axis of greatest moment: stable.",
}
_ANGLES = (
    ("θ", (0, 180), "the tilt of the axis from the vertical"),
    ("ψ", (-180, 180), "the turn of the axis round the vertical"),
    ("φ", (-180, 180), "the turn of the body on its axis"),
)


def spin(ui: Widgets, player: Player) -> None:
    scene = player.setup
    omega = scene.start.state.omega
    ui.heading("Initial spin ω (rad/s, body frame)")
    reach = ui.reach("omega", max(map(abs, omega)), 10)
    if changed := ui.vector(
        "ω", omega, (-reach, reach), "The spin about {} at the start. Type a nudge as small as 1e-6."
    ):
        player.amend(scene_edits.with_spin(scene, changed), afresh=True)
    if (rank := ui.buttons(_RANKS)) is not None:
        player.amend(scene_edits.spin_about(scene, rank), afresh=True)


def moments(ui: Widgets, player: Player) -> None:
    body = player.scene.body
    pivoted = body.center_of_mass is not None
    ui.heading("Moments I about the pivot (kg·m²)" if pivoted else "Principal moments I (kg·m²)")
    reach = ui.reach("inertia", max(body.inertia))
    span, inertia = (reach / 100, reach), None
    if why_not_a_top(player.run.now.system):
        inertia = ui.vector("I", body.inertia, span, "How hard it is to spin the body up about {}.")
    else:
        across, _, axial = body.inertia
        if (value := ui.number("I₁ = I₂", across, span, "The moment about any axis across the top.")) is not None:
            inertia = (value, value, axial)
        if (value := ui.number("I₃", axial, span, "The moment about the top's own axis.", "z")) is not None:
            inertia = (across, across, value)
    if inertia:
        player.amend({"body": {"inertia": inertia}})
    if not pivoted:
        middle = middle_axis(body.inertia)
        ui.words(stability(body.inertia), "quiet" if middle is None else AXIS_NAMES[middle])
    for warning in body.warnings:
        ui.words(warning, "torque")
    if body.overridden and ui.button(
        "Use the shape's own moments", "Undo the override: the geometry decides again.", -1
    ):
        player.amend({"body": {"inertia": None}})


def shape(ui: Widgets, player: Player) -> None:
    current = player.scene.body.shape
    options = {"": ("Matching box", "A uniform box whose proportions follow the moments.")}
    options |= {name: (title, "Its moments come from its geometry.") for name, title in shape_titles().items()}
    ui.label("Body")
    picked = ui.choice(
        "body", current.title if current else "", options, "Swap the shape, and keep the rest of the scene."
    )
    if picked is not None:
        player.amend(scene_edits.with_shape(player.setup, picked or None))


def torques(ui: Widgets, player: Player) -> None:
    system = player.run.now.system
    natural = length(system.weight_moment) or max(system.inertia)
    reach = ui.reach("torque", max(map(abs, system.body_torque + system.world_torque)), natural)
    ui.heading("Torque τ (N·m, body frame)")
    if body := ui.vector(
        "τ", system.body_torque, (-reach, reach), "A thruster fixed to the body, turning it about {}. It acts at once."
    ):
        player.amend({"torque": {"body": body}})
    if not ui.fold("World torque and drag", "Torques that do not turn with the body."):
        return
    if world := ui.vector(
        "τ", system.world_torque, (-reach, reach), "A torque about the world's {} axis. L drifts along it.", False
    ):
        player.amend({"torque": {"world": world}})
    if not system.pivoted:
        _drag(ui, player)


def _drag(ui: Widgets, player: Player) -> None:
    system = player.run.now.system
    reach = ui.reach("drag", system.drag, 0.4 * min(system.inertia))
    value = ui.number("Drag", system.drag, (0, reach), "Adds a torque of −drag·ω, in N·m·s, as thick air would.")
    if value is not None:
        player.amend({"torque": {"drag": value}})


def top(ui: Widgets, player: Player) -> None:
    scene = player.setup
    ui.heading("Start it in")
    if (index := ui.buttons({name.capitalize(): tip for name, tip in MOTIONS.items()}, 3)) is not None:
        player.amend(scene_edits.top_motion(scene, list(MOTIONS)[index]), afresh=True)

    angles, rates = scene_edits.top_start(scene)
    ui.heading("Angles at the start (degrees)")
    for axis, (role, (symbol, span, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        if (
            value := ui.number(
                f"{symbol} {role}", angles[axis], span, f"{role.capitalize()}: {meaning}.", role, indent=140
            )
        ) is not None:
            player.amend(scene_edits.with_top_start(with_component(angles, axis, value), rates))
    ui.heading("Their rates (rad/s)")
    for axis, (role, (symbol, _, meaning)) in enumerate(zip(ANGLE_NAMES, _ANGLES, strict=True)):
        reach = ui.reach(role, abs(rates[axis]), 100 if role == "spin" else 10)
        if (
            value := ui.number(
                f"d{symbol}/dt", rates[axis], (-reach, reach), f"How fast {meaning} changes.", role, indent=140
            )
        ) is not None:
            player.amend(scene_edits.with_top_start(angles, with_component(rates, axis, value)))


def weight(ui: Widgets, player: Player) -> None:
    scene = player.scene
    center = scene.body.center_of_mass or UP
    ui.heading("Weight (kg, m, m/s²)")
    reach = ui.reach("mass", scene.body.mass)
    if (
        mass := ui.number(
            "Mass", scene.body.mass, (reach / 100, reach), "More weight means more torque, unless the moments grow too."
        )
    ) is not None:
        player.amend({"body": {"mass": mass}})
    reach = ui.reach("arm", length(center), 0.01)
    if (
        arm := ui.number("Arm ℓ", length(center), (0, reach), "From the pivot to the centre of mass: gravity's lever.")
    ) is not None:
        player.amend({"pivot": {"center_of_mass": scale(unit(center) if any(center) else UP, arm)}})
    if (
        gravity := ui.number(
            "Gravity", scene.gravity, (0, 25), "9.81 on Earth and 1.62 on the Moon. At zero the top is a free body."
        )
    ) is not None:
        player.amend({"pivot": {"gravity": gravity}}, afresh=True)
    _drag(ui, player)
