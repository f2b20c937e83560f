"""Draws the sidebar's sections for the body: its moments and its shape."""

from ...control import scene_edits, sections
from ...physics.hints import axis_names, extra_feature, flip_axis, is_aligned
from ...physics.theory.free_body import stability
from ...shapes.library import shape_titles
from .form import Form

_PRODUCTS = {
    "tensor": ("As in L = Iω", "The numbers off the diagonal are −∫xy dm, the tensor's own."),
    "integrals": ("As +∫xy dm", "Some CAD reports give them with this sign. Choosing it negates them."),
}


def moments(form: Form) -> None:
    """Draw the controls for the principal moments, or for the inertia matrix if the body needs one."""
    ui = form.ui
    body = form.lane.body
    system = form.lane.system
    is_pivoted = bool(body.center_of_mass)
    about = " about the pivot" if is_pivoted else ""
    if body.given.tensor or not is_aligned(system):
        ui.heading(f"Inertia matrix{about} (kg·m²)")
        _draw_matrix(form)
        listed = ", ".join(f"{moment:.4g}" for moment in sorted(body.inertia))
        ui.words(f"Principal moments A, B, C: {listed}", "quiet")
    else:
        ui.heading(f"Moments I{about} (kg·m²)" if is_pivoted else "Principal moments I (kg·m²)")
        sections.principal_moments(form)
    if not (is_pivoted or extra_feature(system)):
        ui.words(stability(body.inertia, axis_names(system)), "quiet" if flip_axis(system) is None else "text")
    for warning in form.lane.warnings:
        ui.words(warning, "torque")
    tip = "Calculate the moments from the shape again, in place of the typed ones."
    if body.overridden and ui.button("Use the shape's own moments", tip, width=-1):
        form.edit({"body": {"inertia": None, "tensor": None, "axes": "own" if body.own_axes else body.given.axes}})


def _draw_matrix(form: Form) -> None:
    ui = form.ui
    lane = form.lane
    tip = "Type {} as a CAD report gives it. The entry across the diagonal changes to match."
    if entry := ui.matrix("I", scene_edits.typed_tensor(lane), tip):
        form.edit(scene_edits.with_tensor_entry(lane, *entry))
    if lane.body.given.tensor:
        ui.label("Products")
        tip = "Choose the sign convention for the products of inertia."
        if products := ui.choice("products", lane.body.given.products or "tensor", _PRODUCTS, tip):
            form.edit({"body": {"products": products}})


def draw_shape(form: Form) -> None:
    """Draw the choice of the body's shape. The empty name stands for a box that matches the moments."""
    ui = form.ui
    body = form.lane.body
    options = {"": ("Matching box", "A uniform box whose proportions follow the moments.")}
    options |= {name: (title, "Its moments come from its geometry.") for name, title in shape_titles().items()}
    ui.label("Body")
    current = body.shape.title if body.shape else ""
    if current and current in options:  # A user's own body may have a bundled shape's name as its title.
        current += " (yours)"
    picked = ui.choice("body", current, options, "Swap the shape, and keep the rest.")
    if picked is not None:
        form.edit(scene_edits.with_shape(form.lane, picked or None))
    tip = "Keep the x, y and z of the shape's file. Otherwise they are sorted by moment."
    if body.turned and not body.given.tensor and ui.checkbox("Keep the file's axes", body.own_axes, tip):
        form.edit({"body": {"axes": "principal" if body.own_axes else "own"}})


def draw_full_matrix(form: Form) -> None:
    """Offer the whole inertia matrix for a body that is given by three moments.

    A shape whose axes were sorted by moment is left out, since a matrix is in the file's axes.
    """
    body = form.lane.body
    diagonal = not body.given.tensor and is_aligned(form.lane.system) and (body.own_axes or not body.turned)
    if diagonal and form.ui.collapsing_header("Inertia matrix", "Type all of the tensor, as from a CAD report."):
        _draw_matrix(form)
