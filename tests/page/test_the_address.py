"""A friend who opens a student's address gets the student's scene, whatever edits led to it."""

import io
import json
import random
import zipfile

import pytest
from samples import write

from gyroscene.app.web_page.archive import archive_of
from gyroscene.page.session import Session
from gyroscene.scene.models import MODELS
from gyroscene.scene.talk import read_talk

SCENES = ("flip", "top", "race", "skater", "gyroscope", "tippe-top", "pulse")


@pytest.fixture
def student_and_friend():
    talk = read_talk(write("".join(f"[[slide]]\nscene = '{name}'\n" for name in SCENES), "talk.toml"))
    zipfile.ZipFile(io.BytesIO(archive_of(talk))).extractall()
    models = dict(MODELS)
    yield Session(), Session()
    MODELS.update(models)  # A session puts recordings in the place of the live engines.


def frame_after(session, *inputs, seconds=0.31):
    ask = {"seconds": seconds, "size": [800, 400], "theme": "dark", "sideBySide": False, "inputs": inputs}
    return json.loads(session.answer(json.dumps(ask))[0])


def random_input(frame, chance):
    if chance.random() < 0.15:
        return chance.choice([["scrub", chance.uniform(0, frame["time"])], ["pause"], ["reset"], ["speed", 0.5]])
    kind = chance.choice(["slider", "slider", "button", "choice", "checkbox"])
    controls = [control for control in frame["controls"] if control["kind"] == kind]
    if not controls:
        return ["step"]
    control = chance.choice(controls)
    if kind == "slider":
        value = chance.uniform(*control["span"]) if chance.random() < 0.8 else -1e70
    elif kind == "choice":
        value = chance.choice(list(control["options"]))
    else:
        value = not control.get("value")
    return ["control", control["id"], value]


@pytest.mark.parametrize("index", range(len(SCENES)), ids=SCENES)
def test_random_edits_reach_a_friend(student_and_friend, index):
    student, friend = student_and_friend
    chance = random.Random(index)
    addresses = set()
    frame = frame_after(student, ["open", index, ""])
    for _ in range(40):
        frame = frame_after(student, random_input(frame, chance))
        opened = frame_after(friend, ["open", index, frame["changes"]])
        assert friend.player.scene.setup == student.player.scene.setup
        assert (opened["changes"], opened["speed"], opened["notice"]) == (frame["changes"], frame["speed"], "")
        addresses.add(frame["changes"])
    assert len(addresses) > 10


def test_a_value_that_is_put_back_leaves_the_address(student_and_friend):
    student, _ = student_and_friend
    assert (
        frame_after(student, ["open", 0, ""], ["control", "I₂", 3.5])["changes"] == '{"body":{"inertia":[2.0,3.5,4.0]}}'
    )
    assert frame_after(student, ["control", "I₂", 3])["changes"] == ""
