"""Simulates the opening of every slide of a talk in advance, so that no slide has to wait."""

from collections.abc import Collection, Iterable
from hashlib import blake2b
from math import ceil
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from ..formats import keys
from ..formats.files import file_signature
from ..physics.solvers.source import MOST_WORK
from ..scene.scene import Scene
from ..scene.talk import Talk, read_talk
from ..simulation.run import Run

Item = TypeVar("Item")


class Progress(Protocol):
    """A progress function yields the items that it is given, and reports how many of the total are done."""

    def __call__(self, items: Iterable[Item], total: int, label: str) -> Iterable[Item]: ...


def no_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    return items


class PreparedTalk(NamedTuple):
    """A prepared talk is a talk with a run for each slide, simulated up to the time at which that slide opens."""

    talk: Talk
    digests: tuple[bytes, ...]  # For each slide, a digest of all that its opening depends on.
    openings: dict[bytes, Run]  # The runs, by recipe.

    @property
    def scenes(self) -> list[Scene]:
        return [slide.scene for slide in self.talk.slides]


class Cue(Protocol):
    """A cue is the part of a slide that decides the state in which its run opens."""

    @property
    def scene(self) -> Scene: ...
    @property
    def fresh(self) -> bool: ...
    @property
    def start_at(self) -> float: ...
    @property
    def pause_at(self) -> tuple[float, ...]: ...


class _Opening(NamedTuple):
    recipe: bytes
    slide: Cue
    parent: bytes | None  # The recipe of the opening that this one continues from.
    parent_time: float
    takeover: float  # The time at which this slide's set-up takes over the parent's run, in s.
    time: float


def prepare(
    talk: Talk, most_work: float = MOST_WORK, known: Collection[bytes] = (), progress: Progress = no_progress
) -> PreparedTalk:
    """Simulate each slide up to its opening.

    An opening's recipe is a digest of all that it depends on. An opening whose recipe is `known` is left out, unless a
    new opening continues from it.
    """
    plan = _plan(talk.slides)
    needed: set[bytes | None] = set()
    for opening in reversed(plan):
        if opening.recipe not in known or opening.recipe in needed:
            needed |= {opening.recipe, opening.parent}
    todo = list({opening.recipe: opening for opening in plan if opening.recipe in needed}.values())
    runs: dict[bytes, Run] = {}
    seconds = (second for opening in todo for second in _simulate(opening, runs, most_work))
    total = sum(ceil(opening.time - opening.parent_time) + 1 for opening in todo)
    for _ in progress(seconds, total, "Preparing the talk"):
        pass
    return PreparedTalk(talk, tuple(opening.recipe for opening in plan), runs)


def opening_of(slides: Iterable[Cue], most_work: float) -> Run:
    """Return the run at the opening of the last of these slides, which may continue from the others."""
    runs: dict[bytes, Run] = {}
    for opening in _plan(slides):
        for _ in _simulate(opening, runs, most_work):
            pass
    return runs[opening.recipe]


def read_and_prepare_talk(
    path: Path, most_work: float, known: Collection[bytes] = (), source: str | None = None, lenient: bool = False
) -> PreparedTalk:
    """Read the talk at this path, or from `source` if that is given, and prepare it."""
    return prepare(read_talk(path, source, lenient), most_work, known)


def _plan(slides: Iterable[Cue]) -> list[_Opening]:
    """Return how each slide's opening is reached, without simulating anything.

    A fresh slide starts from t = 0. Any other takes over the run of the slide before, at that slide's last pause or its
    opening, whichever is later.
    """
    plan: list[_Opening] = []
    for slide in slides:
        parent = None
        parent_time = 0.0
        takeover = 0.0
        if not slide.fresh:
            parent = plan[-1].recipe
            parent_time = plan[-1].time
            takeover = max((parent_time, *plan[-1].slide.pause_at))
        time = max(takeover, slide.start_at)
        # The first file is the scene's own, whose set-up is already among the inputs.
        stamps = [file_signature(file) for file in slide.scene.files[1:]]
        inputs = (parent, takeover, time, keys.written(slide.scene.setup), stamps)
        recipe = blake2b(repr(inputs).encode()).digest()
        plan.append(_Opening(recipe, slide, parent, parent_time, takeover, time))
    return plan


def _simulate(opening: _Opening, runs: dict[bytes, Run], most_work: float) -> Iterable[None]:
    """Simulate one opening into `runs`, yielding after each simulated second so that progress can be shown."""
    setup = opening.slide.scene.setup
    run = runs[opening.parent].fork() if opening.parent else Run(setup, most_work)
    runs[opening.recipe] = run
    for goal in (opening.takeover, opening.time):
        while run.time + 1 < goal:
            run.go_to(run.time + 1)
            yield
        run.go_to(goal)
        # The slide's set-up takes over at the first goal. At the second, this changes nothing.
        run.continue_as(setup)
    yield
