"""Small pictures of the talk's slides. Another process draws them when they are first asked for."""

import io
from contextlib import suppress
from pathlib import Path
from time import monotonic

from ..control.background import Job
from ..control.player import Player
from ..control.screen import Screen
from ..control.script import Script, script_at
from ..control.settings import Settings
from ..control.workspace import Workspace
from ..formats import keys
from ..formats.errors import InputError
from ..simulation.run import FRAME_WORK

_SIZE, _AT_ONCE, _CALM_SECONDS = (640, 360), 12, 1.0
Key = tuple[object, object]  # what a slide's stage looks like, and the rest of it


class Thumbnails:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._drawn: dict[Key, bytes] = {}
        self._keys: list[Key] = []
        self._script: Script | None = None
        self._theme, self._changed_at, self._wanted = "", 0.0, False
        self._job: Job | None = None

    def of(self, index: int) -> bytes:
        """While a slide's words are being edited, its old picture stands in."""
        self._follow()
        key = self._keys[index]
        self._wanted |= key not in self._drawn
        return self._drawn.get(key) or next(
            (jpeg for old, jpeg in self._drawn.items() if jpeg and old[0] == key[0] and old not in self._keys), b""
        )

    def _follow(self) -> None:
        presenter, theme = self._workspace.presenter, self._workspace.settings.theme
        assert presenter
        if presenter.script is not self._script or theme != self._theme:
            self._changed_at = monotonic() if self._script else 0.0
            self._script, self._theme = presenter.script, theme
            self._keys = [
                (
                    (
                        recipe,
                        repr(keys.written(slide.scene)),
                        slide.stage,
                        slide.words.page.needs_a_panel,
                        slide.equations,
                    ),
                    (slide.written, slide.words.picture, theme),
                )
                for recipe, slide in zip(presenter.script.recipes, presenter.talk.slides, strict=True)
            ]

    def attend(self) -> bool:
        """Returns whether new ones have come."""
        if (job := self._job) and job.done:
            self._job = None
            with suppress(InputError):  # Their first words go on standing in for them.
                job.finish()
            return True
        if self._wanted and not job and self._workspace.presenter and monotonic() - self._changed_at > _CALM_SECONDS:
            self._follow()
            self._begin(self._workspace.presenter.index)
        return False

    def _begin(self, present: int) -> None:
        assert self._script
        missing = (index for index, key in enumerate(self._keys) if key not in self._drawn)
        indices = sorted(missing, key=lambda index: abs(index - present - 1))[:_AT_ONCE]
        wanted, talk, self._wanted = [self._keys[index] for index in indices], self._script.talk, False

        def take(pictures: list[bytes]) -> None:
            self._drawn = {key: self._drawn[key] for key in self._keys if key in self._drawn}
            self._drawn.update(zip(wanted, pictures, strict=True))

        if indices:
            self._drawn.update(dict.fromkeys(wanted, b""))
            self._job = Job("Drawing", take, _draw, talk.path, talk.source, self._theme, indices, idly=True)

    def close(self) -> None:
        if self._job:
            self._job.cancel(wait=True)


def _draw(path: Path, source: str, theme: str, indices: list[int]) -> list[bytes]:
    from PIL import Image

    from . import film

    script = script_at(path, FRAME_WORK, (), source, lenient=True)
    workspace = Workspace(Player(script.talk.slides[0].scene, FRAME_WORK), Screen(), Settings(theme))
    workspace.present(script, 0)
    workspace.editor, pictures = None, []  # An editor would leave its own draft, over the window's newer one.
    with film.studio(workspace, _SIZE) as app:
        for index in indices:
            workspace.go_to_slide(index)
            run = workspace.player.run
            still = film.still(app, min([run.time + 0.1 * run.span, *script.talk.slides[index].pause_at[:1]]))
            Image.fromarray(still).save(jpeg := io.BytesIO(), "JPEG", quality=88)
            pictures.append(jpeg.getvalue())
    return pictures
