"""Adds lanes to a list of lanes, and changes their models and titles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from ..scene.models import MODELS, OWN_MODELS
from ..scene.references import lane_names
from ..scene.setup import LaneSetup
from ..scene.tables import LaneTable

LaneList = tuple[LaneTable, ...]

INTEGRATORS = {"Exact": ("euler", "decoupled"), "RK4 by hand": ("euler-rk4", "decoupled-rk4")}


def _free_name(model: str, others: Sequence[LaneTable]) -> str:
    names = (model if n == 1 else f"{model}-{n}" for n in count(1))
    return next(name for name in names if all(name != lane.name for lane in others))


def with_model(lanes: LaneList, index: int, model: str) -> LaneList:
    """Return the lanes with one lane's model replaced. A name or title that came from the old model is dropped."""
    old = lanes[index]
    others = lanes[:index] + lanes[index + 1 :]
    is_named_after_its_model = old.name.startswith(old.model_name) or not old.model.built_in
    name = _free_name(lane_names(model)[0], others) if is_named_after_its_model else old.name
    is_titled_after_its_model = old.model.title.split(",")[0] in old.title
    title = "" if is_titled_after_its_model or old.recording else old.title
    return (*lanes[:index], replace(old.with_source(model), name=name, title=title), *lanes[index + 1 :])


def with_title(lanes: LaneList, index: int, title: str) -> LaneList:
    return (*lanes[:index], replace(lanes[index], title=title), *lanes[index + 1 :])


def supported_models(lane: LaneSetup) -> list[str]:
    """Return the names of the models that can simulate this lane."""
    return [name for name, model in MODELS.items() if not lane.refusal(model)]


def with_contrasting_lane(lanes: LaneList, last: LaneSetup) -> LaneList:
    """Return the lanes with one more like the last, whose model makes the best contrast.

    A model without the coupling is put on the left.
    """
    taken = [lane.model_name for lane in lanes]
    twin = lanes[0].model.twin if len(lanes) == 1 else None
    preferred = (twin, "euler", "bullet", "mujoco", "splitting", "decoupled")
    free = [name for name in supported_models(last) if name not in taken and name in OWN_MODELS]
    model = next((name for name in (*preferred, *free) if name and name in free), taken[-1])
    lane = LaneTable(model, _free_name(model, lanes), omega=lanes[-1].omega, **lanes[-1].given)
    return (*lanes, lane) if MODELS[model].source.coupled else (lane, *lanes)


def integrator_of(lanes: LaneList) -> str | None:
    """Return the name in `INTEGRATORS` of the first lane's model that is listed there, or None if none is."""
    return next((name for lane in lanes for name, pair in INTEGRATORS.items() if lane.model_name in pair), None)


def with_integrator(lanes: LaneList, integrator: str) -> LaneList:
    """Return the lanes with this integrator. Each keeps its coupling, and an engine keeps its own step."""
    for index, lane in enumerate(lanes):
        if integrator_of((lane,)) not in (None, integrator):
            coupled, decoupled = INTEGRATORS[integrator]
            lanes = with_model(lanes, index, coupled if lane.model.source.coupled else decoupled)
    return lanes
