"""Writing a talk in the window."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from samples import FLIP_TOML, write

from gyroscene.control.background import Job
from gyroscene.formats.files import locate
from gyroscene.scene.talk import read_talk

TALK = """# My lecture
title = "Spin"   # working title

# The opening
[[slide]]
scene = "scenes/mine.toml"
caption = "One"  # keep it short
notes = '''
[[slide]]
is not a slide here'''

# It goes on
[[slide]]
Caption = "Two"
[slide.set.torque]
drag = 0.5

[[slide]]
scene = "top"
caption = "Three"
"""


def slides(app):
    return app.workspace.presenter.talk.slides


def captions(app):
    return [slide.words.caption for slide in slides(app)]


def answer(app, name):
    app.frames(2)
    app.type(f"{name}\n")
    app.frames(2)


def opened(drive):
    app = drive(size=(1600, 900))
    app.click("Open…")
    answer(app, "talk.toml")
    app.until(lambda: app.workspace.editing)
    app.frames(2)
    return app


@pytest.fixture
def app(drive):
    write(FLIP_TOML, "scenes/mine.toml")
    write(TALK, "talk.toml")
    return opened(drive)


def test_a_talk_is_built_from_nothing_and_its_folder_can_move(drive):
    Path("show").mkdir()
    Image.new("RGB", (8, 8)).save("show/photo.png")
    app = drive(size=(1600, 900))
    app.click("Talk", "Begin a talk with this view", "##Caption box")
    app.type("Watch. b")
    app.wait(1)
    app.click("Pause here", "Add words", "##Text box")
    app.type("- one\n$$\\frac{a")
    assert "does not parse" not in " ".join(app.texts)
    app.type("$$")
    assert "does not parse" in " ".join(app.texts)
    app.press("arrow_left", "arrow_left")
    app.type("}{b}")
    app.click("Picture…")
    answer(app, "show/photo.png")
    assert not app.screen.dialog, app.texts
    app.click("##scene")
    app.type("sleeping\n")
    app.click("Add view", "Save")
    answer(app, Path("show/my.toml").absolute())
    shutil.move("show", "elsewhere")
    first, second, third = read_talk(Path("elsewhere/my.toml")).slides
    assert (first.words.caption, len(first.pause_at), first.scene.title) == ("Watch. b", 1, "The tennis-racket flip")
    assert (second.stage, second.words.page.text, second.words.page.aspect) == (False, "- one\n$$\\frac{a}{b}$$", 1)
    assert third.scene.lanes[0].tables.pivot and not list(Path("home").rglob("drafts/*"))


def test_saving_changes_only_what_was_edited(app):
    app.click("##Caption box", share=0.9)
    app.type("!")
    app.press("control+s")
    assert Path("talk.toml").read_text() == TALK.replace('"One"', '"One!"')


def test_slides_move_with_their_comments_and_keep_their_views(app):
    second = slides(app)[1].scene
    app.drag(app.spot("slide 1"), app.spot("slide 3"))
    app.frames(2)
    assert captions(app) == ["Two", "Three", "One"] and slides(app)[0].scene.setup == second.setup
    app.click("Duplicate", "slide 2", "Delete", "Save")
    assert captions(app) == ["Two", "One", "One"]
    text = Path("talk.toml").read_text()
    assert text.index("# My lecture") < text.index("# It goes on") < text.index("# The opening")
    assert 'scene = "scenes/mine.toml"' in text and str(Path.cwd()) not in text
    app.press(*["control+z"] * 3)
    assert app.workspace.presenter.talk.source == TALK
    app.press("control+y")
    assert captions(app) == ["Two", "Three", "One"]


def test_update_takes_the_view_and_keeps_the_words(app):
    app.click("slide 2", "Simulation")
    app.enter("ω₂", "7")
    app.type("3")
    app.click("Talk", "Update")
    slide = slides(app)[1]
    assert (slide.words.caption, slide.scene.camera, slide.scene.lanes[0].start.omega[1]) == ("Two", "top", 7)
    assert slide.scene.lanes[0].system.torques and not app.workspace.presenter.has_left_the_slide


def test_saving_a_scene_elsewhere_does_not_undo_the_edits(app):
    app.click("Duplicate")
    write(FLIP_TOML.replace("5, 0.05", "6, 0.05"), "scenes/mine.toml")
    app.until(lambda: app.lanes[0].setup.start.omega[1] == 6)
    assert captions(app) == ["One", "One", "Two", "Three"]


def test_a_bundled_talk_is_picked_and_saved_as_a_copy(drive):
    bundled = locate("spacecraft", "talk", "talks")
    app, before = drive(size=(1600, 900)), bundled.read_text(encoding="utf-8")
    app.click("##scene")
    app.type("tame their\n")
    app.until(lambda: app.workspace.editing)
    app.frames(2)
    app.click("Duplicate", "Save")
    app.frames(2)
    app.press("enter")
    app.frames(2)
    assert len(read_talk(Path("my-spacecraft.toml")).slides) == before.count("[[slide]]") + 1
    assert bundled.read_text(encoding="utf-8") == before


def burst(app, *keys):
    """All of them come within one slow frame."""
    for key in keys:
        names = key.replace(" ", "space").split("+")
        for name in names:
            app.events.button(name, True)
        if len(key) == 1:
            app.events.character(ord(key))
        for name in reversed(names):
            app.events.button(name, False)


def test_fast_typing_on_a_slow_computer_keeps_up(app):
    app.click("##Caption box", share=0.9)
    burst(app, *"a quick word")
    app.frames(5)
    assert captions(app)[0] == "Onea quick word"


def test_saving_and_quitting_wait_for_what_was_typed_before_them(app):
    app.point(*app.spot("##Caption box", 0.9))
    burst(app, "mouse1", *"abx", "backspace", "enter", *"cd", "control+s", *"ef", "control+q")
    app.until(lambda: app.workspace.quitting)
    assert read_talk(Path("talk.toml")).slides[0].words.caption == "Oneab\ncd"
    (draft,) = Path("home").rglob("drafts/*.toml")
    assert "cdef" in draft.read_text()


def test_a_name_typed_ahead_of_its_dialog_is_no_string_of_commands(drive):
    app = drive()
    app.click("Talk", "Begin a talk with this view")
    burst(app, "control+s", *"fhb", "enter")
    app.until(lambda: not app.events.waiting)
    assert Path("fhb.toml").exists() and app.workspace.editing and not (app.screen.fullscreen or app.screen.blank)


@pytest.mark.parametrize("do", [["Add view"], ["Update"]], ids=str)
def test_a_view_of_one_lane_makes_a_slide_of_one_lane(app, do):
    app.click("Side by side", *do)
    assert [lane.spec.model_name for lane in app.workspace.presenter.slide.scene.lanes] == ["euler"]


def test_lanes_and_the_talk_are_named_and_a_lane_stands_alone(app):
    app.click("##Talk's name box", share=0.9)
    app.type(" me")
    app.click("slide 2", "##Lane 1 box")
    app.type("A game")
    assert not slides(app)[1].fresh
    app.click("Alone##1")
    app.press("control+s")
    talk = read_talk(Path("talk.toml"))
    assert [(lane.spec.model_name, lane.spec.title) for lane in talk.slides[1].scene.lanes] == [("decoupled", "A game")]
    assert talk.title == "Spin me" and "# working title" in talk.source and talk.slides[1].scene.lanes[0].system.torques


def test_one_click_gives_one_lane_a_damper_and_a_box_names_it(drive):
    app = drive(size=(1600, 900))
    app.click("Add physics", "Damper##alone", "Lanes", "##Lane title box")
    app.type("Leaky")
    assert [(bool(lane.setup.tables.damper), lane.spec.title) for lane in app.lanes] == [(False, ""), (True, "Leaky")]


def test_present_starts_the_clock_and_refuses_a_broken_formula(app):
    app.click("##Text box")
    app.type(" $\\frac{a$")
    app.click("slide 3", "Present")
    assert app.workspace.editing and app.workspace.presenter.index == 0 and "does not parse" in app.notices
    app.click("Undo")
    app.wait(3)
    app.click("Present")
    assert app.screen.fullscreen and app.workspace.presenter.elapsed < 0.5 and app.app.services.warm_up_wanted


def test_the_next_slide_is_drawn_for_the_presenter_without_waiting_for_idle_time(app):
    thumbnails = app.app.services.thumbnails
    app.draws_thumbnails = True
    app.until(lambda: thumbnails._job)
    assert thumbnails._job.low_priority
    app.click("Present")
    app.open_the_presenters_window()
    assert not thumbnails._job.low_priority
    app.until(lambda: thumbnails.picture(1))


def test_the_grid_of_slides_does_not_wait_for_idle_time(app, monkeypatch):
    priorities = []
    start = Job.__init__

    def note_priority(job, *arguments, low_priority=False, **options):
        priorities.append(low_priority)
        start(job, *arguments, low_priority=low_priority, **options)

    monkeypatch.setattr(Job, "__init__", note_priority)
    app.click("Present")
    app.press("g")
    app.draws_thumbnails = True
    app.until(lambda: app.app.services.thumbnail(0))
    assert priorities[0] is False


def test_drawing_the_thumbnails_leaves_the_draft_alone(drive):
    app = drive()
    app.click("Talk", "Begin a talk with this view")
    app.draws_thumbnails = True
    app.until(lambda: app.app.services.thumbnails._job)
    app.click("Duplicate")
    app.until(lambda: app.app.services.thumbnail(0))
    (draft,) = Path("home").rglob("drafts/*.toml")
    assert draft.read_text().count("[[slide]]") == 2


def test_a_view_with_a_camera_path_becomes_a_slide(app):
    app.type("3")
    app.press("k")
    app.player.run.go_to(2)
    app.type("1")
    app.press("k")
    path = app.player.scene.camera_path
    app.click("Update", "Save")
    assert len(path) == 2 and not app.workspace.autosave.unsaved
    assert [key.at for key in read_talk(Path("talk.toml")).slides[0].scene.camera_path] == [key.at for key in path]


def test_a_lane_can_be_shown_alone_on_a_slide_that_sets_every_lanes_body(drive):
    write('[[slide]]\nscene = "race"\nset = { body = { mass = 7 } }\n', "talk.toml")
    app = opened(drive)
    app.scroll_to_the_end()
    app.click("Alone##3")
    (lane,) = slides(app)[0].scene.lanes
    assert (lane.spec.name, lane.body.mass, slides(app)[0].scene.setup.body) == ("hoop", 7, None)
