"""A slider must never wait for the tracer."""

from math import inf
from weakref import WeakKeyDictionary

import pytest

from gyroscene.physics.tracing import binding
from gyroscene.ui.sidebar import sidebar


@pytest.mark.parametrize("scene", ["flip", "top", "dumbbell", "stool", "reaction-wheel", "race", "drop", "crowd"])
def test_nothing_is_traced_while_any_slider_moves(drive, monkeypatch, scene):
    traced = []
    trace = binding.trace
    monkeypatch.setattr(binding, "_traces", {})
    monkeypatch.setattr(binding, "_general_forms", WeakKeyDictionary())
    monkeypatch.setattr(sidebar, "_TRACING_SECONDS", inf)  # The result must not depend on the machine's speed.
    monkeypatch.setattr(binding, "trace", lambda *request: traced.append(request[0].__name__) or trace(*request))
    app = drive(scene, size=(1280, 2400))
    app.wait(0.3)
    sliders = list(app.sliders)
    assert len(sliders) > 6 and traced
    for label in sliders:
        app.workspace.files.open(scene)
        app.frames(2)
        app.point(*app.spot(label))
        app.frames(20)
        traced.clear()
        app.events.button("mouse1", True)
        for fraction in (0.6, 0.3, -0.2, 0.5, 1.2):
            app.point(*app.spot(label, fraction))
        assert not traced, label
        app.events.button("mouse1", False)
        app.frames(2)
