"""Lists every shader program, with what takes its place if the driver refuses it, and compiles them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from panda3d import core

from ..formats.errors import InputError
from ..formats.files import assets

_ADVICE = "Update the graphics driver, and run `gyroscene doctor`."


class Program(NamedTuple):
    """A program names its vertex and fragment shaders' files, and the macros that are defined in both."""

    vertex: str
    fragment: str
    defines: str = ""
    fallback: str | None = "nothing"  # The program to use instead, or None if no picture can be drawn without this.


PROGRAMS = {
    "body": Program("body", "lit", fallback="plain body"),
    "patterned body": Program("body", "lit", "PATTERNED", "body"),
    "quick body": Program("body", "quick", "BY_VERTEX", "body"),
    "quick patterned body": Program("body", "quick", "BY_VERTEX PATTERNED", "quick body"),
    "textured body": Program("body", "lit", "TEXTURED", "body"),
    "bare mesh": Program("body", "lit", "MARK_ENDS", "body"),
    "plain body": Program("body", "plain", fallback=None),
    "arrow": Program("arrow", "arrow", fallback="plain arrow"),
    "plain arrow": Program("arrow", "plain"),
    "glass": Program("glass", "glass"),
    "curve": Program("curve", "curve"),
    "studio": Program("cover", "studio"),
    "table": Program("cover", "table", fallback="studio"),
    "ice": Program("cover", "ice", fallback="studio"),
    "pool": Program("cover", "pool", fallback="studio"),
    "sloping studio": Program("cover", "studio", "SLOPING", "studio"),
    "sloping table": Program("cover", "table", "SLOPING", "table"),
    "sloping ice": Program("cover", "ice", "SLOPING", "ice"),
    "sloping pool": Program("cover", "pool", "SLOPING", "pool"),
    "orbit": Program("cover", "orbit"),
    "saturn": Program("cover", "saturn", fallback="stars"),
    "stars": Program("cover", "stars"),
    "caster": Program("caster", "caster"),
    "penumbra": Program("cover", "penumbra"),
    "floor": Program("floor", "floor"),
    "highlights": Program("cover", "glow", "HIGHLIGHTS"),
    "glow": Program("cover", "glow"),
    "copy": Program("copy", "copy"),
    "layer": Program("layer", "layer", fallback=None),
    "smoothing": Program("layer", "smooth", fallback="layer"),
    "smooth layer": Program("layer", "layer", "ALREADY_SMOOTH", "layer"),
    "shade": Program("cover", "shade"),
    "panel": Program("panel", "panel", fallback=None),
    "flat": Program("panel", "flat", fallback="panel"),
    "picture": Program("panel", "picture"),
    "shrink": Program("cover", "shrink"),
    "nothing": Program("nothing", "nothing", fallback=None),
}
OPTIONS = ("", "BEST", "MOTION_BLUR", "BEST MOTION_BLUR", "CROWD", "BEST CROWD")
"""Any program may be asked for with each of these further sets of defines."""


def shader_source(file: str, defines: str = "") -> str:
    """Return a shader's source with each #include filled in, so that every compiler sees the same text."""

    def read(name: str) -> str:
        text = (assets("shaders") / name).read_text(encoding="utf-8")
        return re.sub(r'(?m)^#include "(.*)"$', lambda found: read(found[1]), text)

    version, _, rest = read(file).partition("\n")
    return "\n".join([version, *(f"#define {name}" for name in defines.split()), rest])


class Shaders:
    """This cache compiles and checks each program on first use, since Panda3D draws garbage if a program failed."""

    def __init__(self, driver: core.GraphicsStateGuardian, make_current: Callable[[], None]) -> None:
        self.problems: list[str] = []  # The warnings that the app has yet to report and remove.
        self._driver = driver
        self._make_current = make_current
        self._ready: dict[tuple[str, str], core.Shader] = {}

    def __getitem__(self, name: str) -> core.Shader:
        return self.variant(name)

    def variant(self, name: str, best: bool = False, motion_blur: bool = False, crowd: bool = False) -> core.Shader:
        """Return a program with these options, or its fallback if the driver refuses it.

        A refusal adds a warning to `problems`, or raises `InputError` if the program has no fallback.
        """
        wanted = {"BEST": best, "MOTION_BLUR": motion_blur, "CROWD": crowd}
        options = " ".join(option for option, on in wanted.items() if on)
        if (name, options) not in self._ready:
            shader = self.compile(name, options)
            fallback = PROGRAMS[name].fallback
            if isinstance(shader, str):
                problem = f"the driver refused the {name} shader ({shader})"
                if fallback is None:
                    raise InputError(f"cannot draw: {problem}. {_ADVICE}")
                instead = "It is left out" if fallback == "nothing" else "A simpler one is used"
                self.problems.append(f"{problem}. {instead}. {_ADVICE}")
                shader = self.variant(fallback, best, motion_blur, crowd)
            self._ready[name, options] = shader
        return self._ready[name, options]

    def compile(self, name: str, options: str = "BEST") -> core.Shader | str:
        """Return the compiled shader, or the driver's error message."""
        vertex, fragment, defines, _ = PROGRAMS[name]
        defines = f"{defines} {options}"
        sources = shader_source(f"{vertex}.vert", defines), shader_source(f"{fragment}.frag", defines)
        shader = core.Shader.make(core.Shader.SL_GLSL, *sources)
        # Panda3D gives the driver's errors only to its log, so the log is captured while the shader compiles.
        log = core.Notify.ptr()
        messages = core.StringStream()
        category = log.get_category(":display:gsg:glgsg")
        stream = log.get_ostream_ptr()
        severity = category.severity
        self._make_current()
        log.set_ostream_ptr(messages, False)
        category.set_severity(core.NS_error)
        try:
            prepared = shader.prepare_now(self._driver.prepared_objects, self._driver)
        finally:
            log.set_ostream_ptr(stream, False)
            category.set_severity(severity)
        if prepared:
            return shader
        lines = messages.data.decode(errors="replace").replace("created-shader:", "line ").splitlines()
        return " ".join(" ".join(lines[1:] or lines).split())[:300] or "it gave no reason"
