"""Edits to a talk that is being given, and slow work that must not hold up a frame or lose a file."""

import time
from pathlib import Path

import pytest
from samples import FLIP_TOML, free_scene, write

from gyroscene import InputError, simulate
from gyroscene.control.camera import Camera
from gyroscene.control.player import Player
from gyroscene.control.prepared_talk import prepare
from gyroscene.control.presenter import Presenter
from gyroscene.scene.talk import read_talk
from gyroscene.simulation.run import Run

CAPTIONS = [f"Slide about {word}" for word in ("cats", "tops", "wheels", "books", "plates", "phones")]


def talk(captions, more=""):
    return read_talk(
        write("".join(f'[[slide]]\nscene = "flip"\ncaption = "{text}"\n' for text in captions) + more, "talk.toml")
    )


@pytest.mark.parametrize(
    ("edited", "index"),
    [
        (["New", *CAPTIONS], 5),
        (CAPTIONS[1:], 3),
        (["New", *CAPTIONS[:4], "Other", "Slide about big plates", CAPTIONS[5]], 6),
        ([CAPTIONS[4], *CAPTIONS[:4], CAPTIONS[5]], 0),
        (CAPTIONS[:4] + CAPTIONS[5:] + ["Last"], 4),
    ],
)
def test_the_speaker_stays_on_their_slide_wherever_an_edit_puts_it(edited, index):
    script = prepare(talk(CAPTIONS))
    presenter = Presenter(script, player := Player(script.talk.slides[0].scene), Camera(player.scene.viewpoint), 4)
    run = player.run
    assert presenter.revise(prepare(talk(edited), known=script.digests))
    assert (presenter.index, player.run) == (index, run)


def test_a_half_saved_talk_throws_nobody_back(drive):
    app = drive(talk=talk(CAPTIONS).path)
    app.workspace.presenter.open(4)
    talk([CAPTIONS[0], "Slide ab"])
    app.until(lambda: "ends before this slide" in app.notices)
    talk([*CAPTIONS, "More"])
    app.until(lambda: len(app.workspace.presenter.talk.slides) == 7)
    assert app.workspace.presenter.index == 4


def test_creating_the_scene_that_a_talk_waits_for_reloads_it(drive):
    app = drive(talk=talk(CAPTIONS[:1]).path)
    write('[[slide]]\nscene = "later.toml"', "talk.toml")
    app.until(lambda: "cannot read" in app.notices)
    write("title = 'Later'\n" + FLIP_TOML, "later.toml")
    app.until(lambda: app.player.scene.title == "Later")


def test_only_what_changed_is_prepared_again(monkeypatch):
    steps, step = [], Run.step
    monkeypatch.setattr(Run, "step", lambda run: (steps.append(1), step(run)))
    late = '[[slide]]\nscene = "wobble"\nstart_at = 3\n[[slide]]\nstart_at = {}\n'
    script = prepare(talk(CAPTIONS * 80, late.format(4)))
    assert (len(script.openings), len(steps)) == (3, 240)
    assert prepare(talk(["Reworded"], late.format(4)), known=script.digests).openings == {}
    again = prepare(talk(CAPTIONS, late.format(5)), known=script.digests)
    assert again.digests[0] not in again.openings
    assert again.openings[again.digests[-1]].now.lanes[1].state.q == tuple(
        simulate("wobble", duration=5)["euler"].q[-1]
    )


def test_a_scrub_is_spread_over_frames_and_ends_in_the_same_place():
    player = Player(free_scene((2, 3, 4), (50, 500, 50)))
    player.run.go_to(0.95)
    then = player.run.now
    player.run.go_to(1.2)
    player.clock.budget, seen = 1e-9, []
    player.scrub(0.95)
    while player.clock.seeking:
        seen.append(player.run.now.step)
        player.tick(1 / 60)
    assert (seen, player.run.now) == (list(range(31, 57)), then)


def test_quitting_finishes_an_export(drive):
    app = drive()
    app.player.run.go_to(20)
    app.workspace.files.export(Path("run.csv"))
    drive()
    assert Path("run.csv").read_text().count("\n") == 1 + 2 * 1201


def test_a_cancelled_export_leaves_nothing_even_if_its_process_cannot_tidy_up(drive):
    app = drive("top")
    app.player.run.go_to(8)
    app.workspace.files.export(Path("run.csv"))
    while not any(path.stat().st_size for path in Path().glob(".gyroscene-*")):
        time.sleep(0.01)
    app.workspace.files.jobs[0].cancel(wait=True)
    assert not [path for path in Path().iterdir() if path.is_file()]


def test_the_window_never_writes_over_what_the_scene_is_read_from(drive):
    part = write('[[part]]\nkind = "box"\nsize = [3, 2, 1]\nmass = 1', "brick.toml")
    app = drive(write('[body]\nshape = "brick.toml"\n[start]\nomega = [0, 0, 1]'))
    for action in (app.workspace.files.save, app.workspace.files.export):
        with pytest.raises(InputError, match="would overwrite"):
            action(part)
    app.workspace.files.save(Path("scene.toml"))
