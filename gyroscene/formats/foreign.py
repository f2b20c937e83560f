"""Identifies a file that is not of the wanted type, and tells the user what to do with that file."""

import re
from pathlib import Path
from typing import NamedTuple

from .errors import InputError
from .files import MEGABYTE, decode, note_read


class FileType(NamedTuple):
    """A type of file, with advice for a user who opened such a file by mistake."""

    name: str
    advice: str

    def refusal(self, path: Path, wanted: str) -> InputError:
        return InputError(f"{path}: this is {self.name}, not {wanted}. {self.advice}")


_EXPORT = "Export it as STL, OBJ, PLY, OFF, glTF or 3MF."
_COPY_THE_BODY = "Open the mesh of one link, or copy its mass and inertia into a scene's [body]."
_CHOOSE = "Choose a scene or talk in TOML, a mesh, a Python model or a log."
_AS_CSV = "If it is a log, export it as CSV."
_AS_PICTURES = "Save its pages as PNG, and name each as a slide's `image`."
_DOWNLOAD = "Download the file itself."

_TYPES = {
    "urdf xacro": FileType("a URDF robot description", _COPY_THE_BODY),
    "sdf": FileType("an SDF robot description", _COPY_THE_BODY),
    "mjcf": FileType("a MuJoCo model", _COPY_THE_BODY),
    "step stp": FileType("a STEP CAD model", _EXPORT),
    "iges igs": FileType("an IGES CAD model", _EXPORT),
    "sldprt sldasm ipt iam f3d fcstd scad 3dm skp dwg dxf x_t sat brep catpart prt": FileType("a CAD model", _EXPORT),
    "fbx": FileType("an FBX model", _EXPORT),
    "dae": FileType("a COLLADA model", _EXPORT),
    "blend": FileType("a Blender project", _EXPORT),
    "usd usda usdc usdz": FileType("a USD scene", _EXPORT),
    "3ds max ma mb c4d abc amf wrl x3d vtk vtu msh egg bam": FileType("a 3D model in another format", _EXPORT),
    "pcd xyz las e57": FileType("a point cloud", f"Make a surface of it. {_EXPORT}"),
    "gcode": FileType("a 3D printer's G-code", "Open the mesh that was sliced."),
    "mtl": FileType("an OBJ mesh's materials", "Open the .obj file that names it."),
    "stl obj ply off glb gltf 3mf": FileType("a mesh", "Open it with `run`, or name it in [body] mesh."),
    "csv tsv": FileType("a table of data", "If it is a log, open it with `run` or `fit`."),
    "py": FileType("Python code", "If it is a model, open it with `run`."),
    "xls xlsx ods numbers": FileType("a workbook", _AS_CSV),
    "mat npy npz h5 hdf5 parquet": FileType("a file of arrays", _AS_CSV),
    "bag mcap db3": FileType("a ROS bag", "Export the gyroscope's topic as CSV."),
    "ulg": FileType("a flight controller's binary log", "Turn it into CSV with PX4's ulog2csv."),
    "tlog bbl": FileType("a flight controller's binary log", "Export the gyroscope's rates as CSV."),
    "png jpg jpeg": FileType("a picture", "To show it, name it as a slide's `image`."),
    "gif bmp tif tiff webp heic svg eps ppm tga": FileType("a picture", "Save it as PNG for a slide's `image`."),
    "mp4 mov avi mkv webm wmv": FileType("a video", _CHOOSE),
    "pdf": FileType("a PDF", _AS_PICTURES),
    "ppt pptx odp key": FileType("a slide deck", _AS_PICTURES),
    "doc docx odt rtf pages": FileType("a word processor's document", "Put its words in a talk, as plain text."),
    "tex md ipynb": FileType("a document", "Paste its words and formulas into a slide's `text`."),
    "html htm": FileType("a web page", _DOWNLOAD),
    "zip 7z rar tar gz tgz": FileType("an archive", "Unpack it, and open a file from it."),
    "json": FileType("JSON", f"{_CHOOSE} A log must be a table, such as CSV."),
    "yaml yml": FileType("YAML", _CHOOSE),
    "xml": FileType("XML", _CHOOSE),
}
_BY_SUFFIX = {f".{suffix}": found for suffixes, found in _TYPES.items() for suffix in suffixes.split()}

_XML_PROLOGUE = rb"\s*(?:<[?!][^>]*>\s*)*"
# These match the first bytes of each type of file, most specific first. No TOML file begins like any of them.
_SIGNATURES = {
    rb"version https://git-lfs": FileType("a Git LFS pointer", "Fetch the file itself with `git lfs pull`."),
    rb"(?i)\s*<(?:!doctype html|html)": _BY_SUFFIX[".html"],
    _XML_PROLOGUE + rb"<robot\b": _BY_SUFFIX[".urdf"],
    _XML_PROLOGUE + rb"<sdf\b": _BY_SUFFIX[".sdf"],
    _XML_PROLOGUE + rb"<mujoco\b": _BY_SUFFIX[".mjcf"],
    _XML_PROLOGUE + rb"<COLLADA\b": _BY_SUFFIX[".dae"],
    rb"ISO-10303-21;": _BY_SUFFIX[".step"],
    rb"Kaydara FBX": _BY_SUFFIX[".fbx"],
    rb"%PDF-": _BY_SUFFIX[".pdf"],
    rb"\x89PNG|\xff\xd8\xff": _BY_SUFFIX[".png"],
    rb"\{\\rtf": _BY_SUFFIX[".rtf"],
}
# Many formats are built on these containers, so a known suffix takes precedence over them.
_CONTAINERS = {
    rb"PK\x03\x04|\x1f\x8b": _BY_SUFFIX[".zip"],
    rb"\s*<\?xml": _BY_SUFFIX[".xml"],
    rb'\s*\{\s*"': _BY_SUFFIX[".json"],
}
_TOML_SUFFIXES = (".toml", ".txt", "")
_SCENE_TABLES = re.compile(r"(?mi)^[ \t\[\"']*(body|slide|lane|part)[\"' \t]*[\].=]")


def has_scene_tables(text: str) -> bool:
    """Return whether the text has a table that marks it as a scene, a talk or a part list."""
    return bool(_SCENE_TABLES.search(text))


def type_by_suffix(path: Path) -> FileType | None:
    return _BY_SUFFIX.get(path.suffix.lower())


def type_by_content(data: bytes, signatures: dict[bytes, FileType] = _SIGNATURES) -> FileType | None:
    start = data[:4000].removeprefix(b"\xef\xbb\xbf")  # This is UTF-8's byte order mark.
    return next((found for pattern, found in signatures.items() if re.match(pattern, start)), None)


def type_of(path: Path, data: bytes) -> FileType | None:
    """Identify a file by its first bytes or its suffix. Return None if the type is not recognised."""
    return type_by_content(data) or type_by_suffix(path) or type_by_content(data, _CONTAINERS)


def start_of(path: Path) -> bytes | None:
    """Return the first megabyte of a regular file. Anything else gives None, since a pipe can be read only once."""
    note_read(path)
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MEGABYTE)
    except (OSError, ValueError):  # The reader that opens the file next reports the error.
        pass
    return None


def refuse_unless_toml(path: Path) -> None:
    """Raise `InputError` if the file is clearly not TOML.

    A scene, talk or part list may have any suffix, and its syntax errors are left to the parser.
    """
    if (data := start_of(path)) is None:
        return
    found = type_of(path, data)
    if path.suffix.lower() not in _TOML_SUFFIXES:
        if not type_by_content(data) and has_scene_tables(decode(data)):
            return
        found = found or FileType(f"a {path.suffix} file", _CHOOSE)
    if found:
        raise found.refusal(path, "a scene, talk or part list")
