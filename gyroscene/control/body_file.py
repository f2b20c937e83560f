"""Begins, saves and closes the file of the body that is being built."""

from pathlib import Path

from ..formats.errors import InputError
from .drafts import Draft
from .host import Host
from .loader import Loader
from .watcher import Watcher


class BodyFile:
    def __init__(self, workspace: Host, loader: Loader) -> None:
        self._workspace = workspace
        self._builder = workspace.builder
        self._loader = loader
        self._is_finishing = False  # Whether the builder closes once the user has chosen a file.

    def build_a_new_body(self, draft: Draft | None = None) -> None:
        self._builder.begin_a_new_body(draft)
        self._workspace.camera.home = self._workspace.player.scene.viewpoint
        self._workspace.camera.go_home()
        if not self._workspace.presenter:
            self._loader.watcher = Watcher(())  # A change to the previous scene's file must not replace the new body.

    def save(self, path: Path | None = None) -> None:
        """Save the body to this path. With no path, use the file that it was last saved in, or ask for one."""
        if not (path := path or self._builder.saved_as):
            self._is_finishing = False
            self._workspace.arrange(dialog="save body")
            return
        self._builder.save(path)
        self._loader.watcher.ignore(path)
        self._workspace.notices.tell(f"Saved {path}")
        if self._is_finishing:
            self._is_finishing = False
            self._builder.close()

    def require_a_saved_body(self) -> None:
        """Save the body that is being built, or raise an InputError if it has no file yet.

        A scene or a slide names its body's file, so neither can be written before the body is.
        """
        if self._builder.is_unsaved and self._builder.saved_as:
            self.save()
        if self._builder.is_unsaved:
            self._workspace.arrange(dialog="save body")
            raise InputError("Save your body first, so that there is a file to name. Then try again.")

    def finish_building(self) -> None:
        """Save the body and close the builder. If the user must first choose a file, `save` closes it afterwards."""
        if self._builder.is_unsaved:
            self.save()
        self._is_finishing = self._builder.is_unsaved
        if not self._is_finishing:
            self._builder.close()
