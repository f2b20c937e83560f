"""Builds the archive that a page unpacks: this package, and the slides with their files. It holds no local path."""

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...formats import keys
from ...formats.errors import InputError
from ...formats.files import assets, is_path, user_path
from ...formats.table import Document, read_document, toml_text
from ...page.bundle import FOLDER, PACKED_MESH, SLIDES, PackedSlide, Tape, flatten_state, packed_mesh
from ...physics.problem import Stopped
from ...physics.solvers.recording import Recording
from ...physics.solvers.user import UserCode
from ...scene import consent
from ...scene.references import EXAMPLE, split
from ...scene.scene import Scene
from ...scene.setup import LaneSetup
from ...scene.talk import Talk
from ...scene.write import document_of
from ...shapes.shape import Shape

_PACKAGE = Path(__file__).parents[2]
_NOT_IN_A_PAGE = ("app", "cli", "desktop", "ui", "bundled")
_TAPE_SECONDS = 20.0  # A live engine is recorded for about this long, unless its scene loops.
_TAPE_MARGIN = 1.1  # A tape is this many times as long as the time that it must cover.
_SECONDS_AFTER_A_PAUSE = 5  # A tape runs on for this long after the slide's start or last pause.
_MOST_TAPED_STEPS = 6000


def archive_of(subject: Talk | Scene) -> bytes:
    """Return the ZIP archive for this talk or scene. A scene is packed as a talk of one slide."""
    bundler = _Bundler()
    if isinstance(subject, Talk):
        slides = [
            bundler.pack_slide(slide.scene, max((slide.start_at, *slide.pause_at)))._replace(
                fresh=slide.fresh,
                start_at=slide.start_at,
                pause_at=list(slide.pause_at),
                slow_flips=slide.slow_flips,
                large_plot=slide.large_plot,
                headings=slide.headings,
                equations=slide.equations,
            )
            for slide in subject.slides
        ]
    else:
        slides = [bundler.pack_slide(subject, 0.0)]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (*_package_files(), *bundler.files.items(), (SLIDES.as_posix(), json.dumps(slides).encode())):
            # A bare ZipInfo has a fixed date, so the archive does not depend on when it was made.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _package_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*.py")):
        name = path.relative_to(_PACKAGE)
        if name.parts[0] not in _NOT_IN_A_PAGE:
            yield f"gyroscene/{name.as_posix()}", path.read_bytes()
    for folder, pattern in (("models", "*.toml"), ("templates", "*.py")):
        for path in sorted(assets(folder).rglob(pattern)):
            yield f"gyroscene/bundled/{folder}/{path.relative_to(assets(folder)).as_posix()}", path.read_bytes()


class _Bundler:
    """A bundler collects a user's files. Each file gets a numbered folder, and keeps its own name."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._folders: dict[object, str] = {}

    def _folder_for(self, key: object) -> str:
        return self._folders.setdefault(key, f"{FOLDER}/{len(self._folders)}")

    def pack_slide(self, scene: Scene, latest: float) -> PackedSlide:
        """Pack a slide's scene. A live engine is recorded until well after `latest`, the slide's last named time."""
        document = document_of(scene)
        document.pop("models", None)
        document["lane"] = [self._pack_lane(lane) for lane in scene.lanes]
        document["loop"] = scene.period or False
        shared_shape = next((lane.body.shape for lane in scene.lanes if not lane.spec.body), None)
        self._pack_shapes(document, shared_shape)
        seconds = max(_TAPE_MARGIN * (scene.loop or _TAPE_SECONDS), latest + _SECONDS_AFTER_A_PAUSE)
        live = (index for index, lane in enumerate(scene.lanes) if lane.spec.model.live)
        tapes = [_record_tape(index, scene.lanes[index], scene.setup.rate, seconds) for index in live]
        # False marks a key to leave out, such as `loop` in a scene that does not loop.
        kept = {key: value for key, value in document.items() if value is not False}
        return PackedSlide(kept, fresh=True, start_at=0.0, pause_at=[], slow_flips=False, large_plot=False, tapes=tapes)

    def _pack_lane(self, lane: LaneSetup) -> Document:
        """Pack the files that a lane names, and return the lane's table with its paths leading into the archive."""
        document = keys.written(lane.spec)
        model = lane.spec.model
        self._pack_shapes(document, lane.body.shape)
        if is_path(lane.spec.name):  # Two files of one name are told apart by their paths.
            document["name"] = f"lane {len(self._folders)} {Path(lane.spec.name).name}"
        if model.code and lane.spec.reference != EXAMPLE:
            document["model"] = split(lane.spec.reference).after(self._pack_code(model.code))
        if model.recording:
            # The packed log is already cut to the stretch that is played, starts at 0, and is in s and rad/s.
            document.pop("until", None)
            document |= {"recording": self._pack_log(model.recording), "title": lane.spec.heading, "from": 0.0}
            document |= {"frame": model.recording.track.frame, "time_units": "s", "units": "rad/s"}
        return document

    def _pack_shapes(self, document: Document, shape: Shape | None) -> None:
        """Pack the shape files that a scene's or a lane's tables name, and point the tables at the packed copies.

        `shape` is the shape of the document's [body], or None if no lane uses that table.
        """
        body = document.get("body", {})
        if "mesh" in body and shape:
            body["mesh"] = f"{self._folder_for((shape.path, shape.units))}/{shape.path.stem}{PACKED_MESH}"
            if body["mesh"] not in self.files:
                self.files[body["mesh"]] = packed_mesh(shape)
        elif "mesh" in body:
            del document["body"]
        for table in (body, *document.get("limb", ())):
            if is_path(table.get("shape", "")):
                table["shape"] = self._pack_part_list(Path(table["shape"]))

    def _pack_part_list(self, path: Path) -> str:
        """Add a part list to the archive, with the lists that its limbs name, and return its path in the archive."""
        name = f"{self._folder_for(path)}/{path.stem}.toml"
        if name not in self.files:
            self.files[name] = b""  # Reserve the name, so that a list which names itself does not recurse for ever.
            document = keys.tidied(read_document(path))
            document["limb"] = limbs = list(map(keys.tidied, document.get("limb", ())))
            for limb in limbs:
                if is_path(limb.get("shape", "")):
                    # The path leads from this list's numbered folder back to the archive's root.
                    limb["shape"] = f"../../{self._pack_part_list(user_path(limb['shape'], path.parent))}"
            self.files[name] = toml_text({key: value for key, value in document.items() if value != []}).encode()
        return name

    def _pack_code(self, code: UserCode) -> str:
        if not consent.given.get().everything:
            raise InputError(f"{code.path.name} is Python, and a page would hand it out. To do so, add --allow-code.")
        folder = self._folder_for(code.path)
        for path, text in ((code.path, code.text), *code.imports):
            if path.is_relative_to(code.path.parent):
                self.files[f"{folder}/{path.relative_to(code.path.parent).as_posix()}"] = text.encode()
        return f"{folder}/{code.path.name}"

    def _pack_log(self, recording: Recording) -> str:
        """Pack the stretch of a log that is played, with its times on the lane's own clock, and return its path."""
        track = recording.track
        first = max(int(track.t.searchsorted(recording.since, "right")) - 1, 0)
        rows = slice(first, int(track.t.searchsorted(recording.until)) + 1)
        times = track.t[rows] - max(recording.since, track.t[first])
        orientations = [track.q[rows]] if track.has_q else []
        columns = np.column_stack([times, *orientations, track.omega[rows]])
        header = "t,qw,qx,qy,qz,wx,wy,wz" if track.has_q else "t,wx,wy,wz"
        file = io.BytesIO()
        np.savetxt(file, columns, "%.15g", ",", header=header, comments="")
        name = f"{self._folder_for((recording.path, recording.version, recording.since, recording.until))}/log.csv"
        self.files[name] = file.getvalue()
        return name


def _record_tape(index: int, lane: LaneSetup, rate: float, seconds: float) -> Tape:
    """Run a lane's live engine for this many seconds, and record its state after each step."""
    model = lane.spec.model
    assert model.live
    dt = lane.step_length(rate)
    state = lane.start
    memory = None
    rows: list[Any] = []
    why_it_ends = "its recording ends here"
    try:
        for step in range(min(round(seconds / dt), _MOST_TAPED_STEPS)):
            segment = model.source.advance(lane.system, step * dt, state, memory, dt)
            state = segment.end
            memory = segment.memory
            numbers = flatten_state(state)
            # Written with `not`, the test also catches NaN.
            if not np.abs(numbers).max() < 1e30:
                raise Stopped("its numbers stopped being finite")
            rows.append([float(f"{number:.7g}") for number in numbers])
    except Stopped as reason:
        why_it_ends = "it was not installed at export" if model.live.problem else str(reason)
    return Tape(index, model.live.tagline(lane.system), rows, why_it_ends)
