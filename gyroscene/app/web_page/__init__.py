"""Writes a talk or a scene as one HTML file, which can be read at once and becomes interactive when it has loaded."""

import json
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from ...control.export_formats import ExportOptions
from ...control.workspace import Workspace
from ...formats.files import assets
from ...formats.writing import atomic_write
from ...view.noise import noise_texels
from ...words.markup import tidied
from .. import film
from .archive import archive_of
from .programs import web_programs
from .script import inline_script
from .slides import colour_rules, scene_section, slide_section

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
THREE = "https://cdn.jsdelivr.net/npm/three@0.188.0/build/three.module.js"
_STILL_SIZE = (1280, 720)


def _json_for_a_script(value: object) -> str:
    """Return a value as JSON with each "<" escaped, so that no text in it can end a <script> element."""
    return json.dumps(value).replace("<", "\\u003c")


def write_page(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    """Write the open talk, or else the scene, as one HTML file."""
    talk = workspace.presenter.talk if workspace.presenter else None
    scene = workspace.player.scene
    archive = archive_of(talk or scene)
    with atomic_write(path) as temporary:
        with film.offscreen_app(workspace, _STILL_SIZE) as app:
            if talk:
                indices = options.progress(range(len(talk.slides)), len(talk.slides), "Rendering")
                sections = [slide_section(app, index, bool(options.notes)) for index in indices]
            else:
                sections = [scene_section(app)]
        web = assets("web")
        payload = {
            "pyodide": PYODIDE,
            "package": b64encode(archive).decode(),
            # The window's shaders get these bytes in BGRA order, so red and blue are swapped here to match.
            "noise": b64encode(noise_texels()[..., [2, 1, 0, 3]].tobytes()).decode(),
            "programs": web_programs(),
        }
        page = Template((web / "page.html").read_text(encoding="utf-8")).substitute(
            title=escape(tidied((talk or scene).title)),
            style=colour_rules() + (web / "page.css").read_text(encoding="utf-8"),
            slides="\n".join(sections),
            payload=_json_for_a_script(payload),
            script=inline_script(web, THREE),
        )
        temporary.write_text(page, encoding="utf-8")
