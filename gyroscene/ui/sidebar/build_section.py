"""Draws the sidebar's section that builds a body from parts."""

from collections.abc import Iterator
from functools import partial
from math import degrees, inf, radians
from time import monotonic

from imgui_bundle import imgui

from ...control import part_edits
from ...control.builder import Builder, abandoned_drafts, can_be_built_on
from ...control.drafts import Draft
from ...control.part_edits import first_outline_of
from ...control.workspace import Workspace
from ...explain.blocks import denoised, format_number
from ...formats.table import Document
from ...physics.rotation import IDENTITY, ZERO, normalised, rotation_vector, turn, with_component
from ...shapes.shape import Shape
from ..kit.widgets import Actions, Widgets

_SHAPES = {name: (label, f"Make this part a {label.lower()}.") for name, label in part_edits.SHAPES.items()}
_MATERIALS = {
    name: (material.label, f"Its density is {material.keys['density']:,} kg/m³.")
    for name, material in part_edits.MATERIALS.items()
}
_SECONDS_BETWEEN_SCANS = 1.0
_MOST_DRAFTS = 5
_SLIDER_RANGE = 200  # The ratio of the greatest mass or size on a slider to the least.


class BuildSection:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._was_building = False
        self._drafts: list[Draft] = []
        self._scanned_at = -inf

    def draw(self) -> None:
        """Draw the section, which cannot be folded while a body is being built."""
        builder = self._workspace.builder
        if builder.shape and not self._was_building:  # The section has just moved to the top of the sidebar.
            imgui.set_scroll_y(0)
        self._was_building = bool(builder.shape)
        if shape := builder.shape:
            self._draw_builder(builder, shape)
        elif self._ui.collapsing_header("Build a body", "Make a body of your own from cylinders, boxes and balls."):
            self._draw_start_buttons(builder)

    def _draw_start_buttons(self, builder: Builder) -> None:
        ui = self._ui
        actions: Actions = {"New body": ("Begin with a rod and a weight.", self._workspace.files.body.build_a_new_body)}
        shape = self._workspace.player.lane.setup.body.shape
        if shape and can_be_built_on(shape):
            actions["Edit this one"] = (
                "Edit a copy of this body. The original file is not changed.",
                partial(builder.begin_with, shape.path),
            )
        ui.actions(actions)
        if monotonic() - self._scanned_at > _SECONDS_BETWEEN_SCANS:
            self._scanned_at = monotonic()
            self._drafts = abandoned_drafts()
        for draft in self._drafts[:_MOST_DRAFTS]:
            ui.words(f"An unsaved body from {draft.written_at:%d %b, %H:%M}", "quiet")
            with ui.scope(draft.path.name):
                resume = partial(self._workspace.files.body.build_a_new_body, draft)
                ui.actions(
                    {
                        "Go on with it": ("Continue building this body.", resume),
                        "Drop it": ("Delete this unsaved body. This cannot be undone.", draft.remove),
                    }
                )

    def _draw_builder(self, builder: Builder, shape: Shape) -> None:
        """Draw the builder's buttons, the picked part's controls, and the mass properties of the whole shape."""
        ui = self._ui
        workspace = self._workspace
        ui.heading(f"Building “{builder.title or shape.title}”{', not saved' if builder.is_unsaved else ''}")
        actions: Actions = {
            "Add": ("Add a new part on top.", builder.add_part),
            "Copy": ("Add a copy of the picked part, on the opposite side.", builder.copy_part),
            "Remove": ("Take the picked part away.", builder.remove_part),
            "Undo": ("Undo the last change (Ctrl+Z).", builder.undo),
            "Redo": ("Redo what was undone (Ctrl+Y).", builder.redo),
            "Save": ("Write it as a part list (Ctrl+S).", workspace.files.body.save),
            "Save as…": ("Write it to another file.", partial(workspace.arrange, dialog="save body")),
            "Done": ("Save it, and stop building.", workspace.files.body.finish_building),
        }
        with ui.scope("builder"):
            ui.actions(actions, across=4)
            names = {str(index): (f"{index + 1}. {_label(part)}", "") for index, part in enumerate(builder.parts)}
            ui.label("Part")
            if picked := ui.choice("part", str(builder.picked), names, "You can also click a part on the stage."):
                ui.later(builder.pick, int(picked))
            with ui.scope(str(builder.picked)):
                self._draw_part(builder, shape)
        ui.row("Whole mass (kg)", [format_number(shape.mass)])
        ui.row("Centre (m)", list(map(format_number, denoised(shape.center_of_mass, shape.surface.radius))))
        ui.row("Moments", [format_number(shape.mass * gyration) for gyration in sorted(shape.gyration)])

    def _draw_part(self, builder: Builder, shape: Shape) -> None:
        """Draw the controls for the picked part's shape, material, mass, size, place and orientation."""
        ui = self._ui
        part = builder.parts[builder.picked]
        outline = shape.outlines[first_outline_of(builder.parts, builder.picked)]
        low, high = outline.surface.bounds

        def edit(changes: Document, control: object) -> None:
            ui.later(builder.set_part, part | changes, control)

        ui.label("Shape")
        if name := ui.choice("shape", part_edits.shape_of(part), _SHAPES, "The part keeps its place and material."):
            ui.later(builder.set_part, part_edits.with_shape(part, name, float((high - low).max())))
        ui.label("Material")
        tip = "The material sets the part's density, and so its mass."
        if name := ui.choice("material", part_edits.material_of(part) or "Other", _MATERIALS, tip):
            ui.later(builder.set_part, part_edits.with_material(part, name))
        reach = ui.slider_limit("part's mass", outline.mass, least=shape.mass / 2)
        tip = "Set the mass directly, in place of using the material's density."
        if mass := ui.number("Mass (kg)", outline.mass, (reach / _SLIDER_RANGE, reach), tip, indent=150):
            ui.later(builder.set_part, part_edits.with_mass(part, mass), "mass")
        ui.heading("Size (m)")
        for control, changes in _size_sliders(ui, part):
            edit(changes, control)
        ui.heading("Place (m), and turn (°)")
        position = part.get("position", ZERO)
        reach = ui.slider_limit("part's place", max(map(abs, position)), least=0.8 * shape.surface.radius)
        if moved := ui.vector("r", position, (-reach, reach), "Where the part's middle is along {}."):
            edit({"position": list(moved)}, "position")
        orientation = normalised(part.get("orientation", IDENTITY))
        x, y, z = (round(degrees(angle), 2) for angle in rotation_vector(orientation))
        if turned := ui.vector("θ", (x, y, z), (-180, 180), "How far the part is turned about {}."):
            x, y, z = map(radians, turned)
            edit({"orientation": [round(number, 9) for number in turn((x, y, z))]}, "orientation")


def _label(part: Document) -> str:
    shape = part_edits.shape_of(part)
    return part_edits.SHAPES.get(shape, shape.capitalize())


def _size_slider(ui: Widgets, label: str, value: float, tip: str) -> float | None:
    reach = ui.slider_limit(f"part's {label}", 1.6 * value)
    size = ui.number(label, value, (reach / _SLIDER_RANGE, reach), tip, indent=150)
    if size is not None and size <= 0:
        ui.warn(f"{label}: a size must be more than zero. Type one in metres, such as {value:g}.")
        return None
    return size


def _size_sliders(ui: Widgets, part: Document) -> Iterator[tuple[str, Document]]:
    """Show the sliders for a part's sizes, and yield each that was moved with the keys that it changes."""
    if sizes := part_edits.taper_sizes(part):
        tips = {
            "Bottom": "The radius at the bottom.",
            "Top": "The radius at the top.",
            "Length": "The length along the part's own z axis.",
        }
        for index, (label, tip) in enumerate(tips.items()):
            if value := _size_slider(ui, label, sizes[index], tip):
                yield label, {"profile": part_edits.taper_profile(*with_component(sizes, index, value))}
        return
    for name, tip in (
        ("radius", "The radius, measured from the part's own z axis."),
        ("tube", "The radius of the tube's cross-section."),
        ("length", "The length along the part's own z axis."),
    ):
        if name in part and (value := _size_slider(ui, name.capitalize(), part[name], tip)):
            yield name, {name: value}
    # One key has a size for each axis. A part with no such key, and no radius either, is offered a stretch.
    triple = next((key for key in ("size", "radii") if key in part), "stretch")
    if triple == "radii":
        longest = max(part[triple])
        if radius := _size_slider(ui, "Radius", longest, "It scales all three radii."):
            yield "radius", {triple: [float(f"{old_radius * radius / longest:.4g}") for old_radius in part[triple]]}
    if triple in part or "radius" not in part:
        sizes = part.get(triple, (1.0, 1.0, 1.0))
        reach = ui.slider_limit(f"part's {triple}", 1.6 * max(sizes))
        if changed := ui.vector("s", sizes, (reach / _SLIDER_RANGE, reach), f"Its {triple} along its own {{}}."):
            yield triple, {triple: list(changed)}
