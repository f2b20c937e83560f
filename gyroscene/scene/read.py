"""From a scene document to a checked scene. Files, flags, slides and sliders all come through here."""

from pathlib import Path

from ..explain.overlays import OVERLAYS
from ..explain.plots import PLOTS
from ..formats.errors import InputError, shown
from ..formats.files import locate, user_path
from ..formats.table import HUGE, Table
from ..physics.angles import ANGLE_NAMES
from ..physics.body import SPIN_LIMIT
from ..physics.rotation import ZERO, Vec, length, scale
from ..physics.solvers.models import MODELS
from ..shapes.library import load_mesh, load_shape
from ..shapes.mesh import METRES_PER
from ..shapes.shape import Shape
from .scene import VIEWS, Body, LaneSpec, Scene, Start, Torque, Viewpoint

TOP_KEYS = (
    *("format", "title", "description", "group", "models", "lane", "rate", "speed"),
    *("show", "plot", "camera", "body", "start", "torque", "pivot"),
)
RATES, SPEEDS = (1.0, 10_000.0), (0.001, 1000.0)
MOST_MOMENT_RATIO = 1e6
_DEFAULT_SHOW = ("axes", "omega", "momentum", "torque", "trail", "plots", "floor")


def read_scene(table: Table, path: Path, folder: Path, known: Body | None = None) -> Scene:
    """Paths are relative to `folder`. A `known` body is used again if it fits, and its file is left unread."""
    for key in ("body", "start"):
        if key not in table:
            raise table.expected(key, f"a [{key}] table")
    pivot = table.table("pivot", ("center_of_mass", "gravity")) if "pivot" in table else None
    torque = table.table("torque", Torque._fields)
    scene = Scene(
        title=table.text("title", path.stem),
        description=table.text("description", ""),
        group=table.text("group", ""),
        lanes=_lanes(table),
        rate=table.number("rate", 60, *RATES),
        speed=table.number("speed", 1, *SPEEDS),
        show=tuple(dict.fromkeys(table.names("show", "overlay", OVERLAYS, _DEFAULT_SHOW))),
        plot=table.name("plot", "plot", PLOTS, "omega"),
        camera=_camera(table),
        start=_start(table.table("start", Start._fields)),
        torque=Torque(torque.vector("body", ZERO), torque.vector("world", ZERO), torque.number("drag", 0, 0)),
        gravity=pivot.number("gravity", 9.81, 0) if pivot else 9.81,
        body=_body(table.table("body", ("inertia", "shape", "mesh", "units", "mass")), pivot, folder, known),
        path=path,
    )
    for lane in scene.lanes:
        if reason := lane.model.refusal(scene.system):
            key = "lane" if "lane" in table else "models"
            raise table.error(key, f"{lane.model_name} cannot describe this scene: {reason}. Use euler instead.")
    return scene


def _lanes(table: Table) -> tuple[LaneSpec, ...]:
    table.exclude("lane", "models")
    if "lane" in table:
        key, lanes = "lane", list(map(_lane, table.tables("lane", ("model", *LaneSpec._fields[1:]), 100_000)))
    else:
        key, lanes = (
            "models",
            [LaneSpec(m, m) for m in table.names("models", "model", MODELS, ("decoupled", "euler"))],
        )
    if not lanes:
        raise table.expected(key, 'at least one model, such as ["euler"]')
    names: set[str] = set()
    for lane in lanes:
        if lane.name in names:
            raise table.error(key, f"two lanes are named {shown(lane.name)}. Give each [[lane]] its own name.")
        names.add(lane.name)
    return tuple(lanes)


def _lane(table: Table) -> LaneSpec:
    model = table.name("model", "model", MODELS)
    omega = _within_spin_limit(table, "omega", table.vector("omega")) if "omega" in table else None
    name = table.text("name", model) or model
    return LaneSpec(model, name, table.text("title", ""), table.whole_number("substeps", 1, 1, 1000), omega)


def _camera(table: Table) -> str | Viewpoint:
    if not isinstance(table.raw("camera"), dict):
        return table.name("camera", "view", VIEWS, "home")
    camera, home = table.table("camera", Viewpoint._fields), VIEWS["home"]
    return Viewpoint(
        camera.vector("target", home.target, -100, 100),
        camera.number("azimuth_deg", home.azimuth_deg, -1e6, 1e6),
        camera.number("elevation_deg", home.elevation_deg, -90, 90),
        camera.number("distance", home.distance, 0.1, 100),
        camera.name("follow", "frame", ("world", "body"), home.follow),
    )


def _start(table: Table) -> Start:
    table.exclude("rates", "omega")
    table.exclude("angles_deg", "orientation")
    table.exclude("rates", "orientation")

    def triple(key: str) -> Vec | None:
        parts = table.table(key, ANGLE_NAMES)
        theta, psi, phi = (parts.number(name, 0, -1e9, 1e9) for name in ANGLE_NAMES)
        return (theta, psi, phi) if key in table else None

    in_angles = "omega" not in table and ("rates" in table or "angles_deg" in table)
    start = Start(
        None if in_angles else table.vector("omega"),
        triple("rates"),
        table.orientation("orientation") if "orientation" in table else None,
        triple("angles_deg"),
    )
    _within_spin_limit(table, "rates" if in_angles else "omega", start.state.omega)
    return start


def _within_spin_limit(table: Table, key: str, omega: Vec) -> Vec:
    if length(omega) > SPIN_LIMIT:
        raise table.error(
            key, f"a spin of {length(omega):,.6g} rad/s is over the limit of {SPIN_LIMIT:,g} rad/s. Lower it."
        )
    return omega


def _body(table: Table, pivot: Table | None, folder: Path, known: Body | None) -> Body:
    table.exclude("mesh", "shape")
    has_shape = "mesh" in table or table.text("shape", "") != ""
    if "inertia" not in table and not has_shape:
        raise table.expected("inertia", "three principal moments, such as inertia = [2, 3, 4], or a shape or mesh")
    if "units" in table and "mesh" not in table:
        raise table.error("units", "only a mesh has units; everything else is in SI. Remove this key.")
    inertia = table.vector("inertia", None, 1 / HUGE) if "inertia" in table else None
    shape = _shape(table, folder, known.shape if known else None) if has_shape else None
    center = _center_of_mass(pivot, shape, inertia is None) if pivot else None
    body = Body(table.positive("mass", shape.mass if shape else 1.0), inertia, shape, center)
    if known and body == known and shape is known.shape:
        return known
    key = "inertia" if inertia else "mesh" if "mesh" in table else "shape"
    if not max(body.inertia) <= MOST_MOMENT_RATIO * min(body.inertia):
        raise table.error(key, "the largest moment is over the limit of 1e6 times the smallest. Use a thicker body.")
    return body


def _shape(table: Table, folder: Path, known: Shape | None) -> Shape:
    if "mesh" in table:
        key, path = "mesh", user_path(table.text("mesh"), folder)
    else:
        key, path = "shape", locate(table.text("shape"), "shape", "models", folder, table.where("shape"))
    units = table.name("units", "unit", METRES_PER) if "units" in table else None
    if known and known.path.absolute() == path.absolute() and known.units == units and known.is_mesh == (key == "mesh"):
        return known
    try:
        return load_mesh(path, units) if key == "mesh" else load_shape(path)
    except InputError as error:
        # A mesh opened on its own is the whole scene, and need not be named twice.
        raise error if str(path) == table.source else table.error(key, str(error)) from None


def _center_of_mass(pivot: Table, shape: Shape | None, from_geometry: bool) -> Vec:
    center = pivot.vector("center_of_mass", scale(shape.pivot, -1) if shape and shape.pivot else None, -1e9, 1e9)
    if from_geometry and sorted(map(abs, center))[1] > 1e-9 * length(center):
        problem = "the pivot must lie on a principal axis of the shape. Make two of the three numbers zero."
        raise pivot.error("center_of_mass", problem)
    return (center[0] + 0.0, center[1] + 0.0, center[2] + 0.0)
