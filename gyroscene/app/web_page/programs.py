"""Translates the window's shaders into WebGL's dialect, with the names that three.js fills in."""

import re

from ...view.places import ENVIRONMENTS
from ...view.shaders import PROGRAMS, shader_source

_PREFACE = """precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
uniform mat4 projectionMatrix, modelViewMatrix, modelMatrix;
uniform mat3 normalMatrix;
#define p3d_ModelViewProjectionMatrix (projectionMatrix * modelViewMatrix)
#define p3d_ProjectionMatrix projectionMatrix
#define p3d_ModelViewMatrix modelViewMatrix
#define p3d_ModelMatrix modelMatrix
#define p3d_NormalMatrix normalMatrix
#define p3d_Vertex position
"""
_BODIES = ("body", "patterned body", "textured body", "bare mesh")
_MARKS = ("arrow", "curve", "glass", "caster", "floor")


def _source(file: str, defines: str) -> str:
    """Return a shader's source for WebGL, which allows only ASCII and needs no swapping of a texture's channels."""
    return _PREFACE + re.sub(r"#version.*|uniform mat\d p3d_.*|//.*|\.bgra\b", "", shader_source(file, defines))


def _program(name: str, options: str = "") -> dict[str, str]:
    vertex, fragment, defines, _ = PROGRAMS[name]
    defines = f"{defines} {options}"
    return {"vertexShader": _source(f"{vertex}.vert", defines), "fragmentShader": _source(f"{fragment}.frag", defines)}


def web_programs() -> dict[str, dict[str, str]]:
    backdrops = (name for name in PROGRAMS if name.removeprefix("sloping ") in ENVIRONMENTS)
    return (
        {name: _program(name) for name in (*_MARKS, *backdrops)}
        | {name: _program(name, "BEST") for name in (*_BODIES, "penumbra")}
        | {f"{name}, crowd": _program(name, "CROWD") for name in _BODIES}
    )
