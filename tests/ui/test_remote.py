"""The remote, other keyboards and other systems."""

import pytest
from imgui_bundle import imgui
from samples import FLIP_TOML, write

from gyroscene.scene.viewpoint import VIEWS

TALK = '[[slide]]\nscene = "flip"\n[[slide]]\n[[slide]]\n'


@pytest.fixture
def talk(drive):
    return drive(talk=write(TALK, "talk.toml"), fullscreen=True)


@pytest.mark.parametrize("clicks", [["##scene"], ["##ω₁ value"], ["##body"], ["Open…"]], ids=str)
@pytest.mark.parametrize("key", ["page_down", "arrow_down"])
def test_next_works_whatever_has_the_keyboard(talk, clicks, key):
    talk.press("h")
    talk.click(*clicks)
    talk.press(key)
    assert (talk.screen.sidebar, talk.screen.dialog) == (False, None)
    talk.press(key, key, "arrow_up")
    assert talk.workspace.presenter.index == 1


def test_what_is_typed_in_a_box_is_never_a_command(talk):
    talk.press("h")
    talk.enter("ω₁", ".5")
    assert (talk.player.scene.setup.start.omega[0], talk.screen.blank) == (0.5, False)
    talk.click("##scene")
    before = talk.screen
    for letter in "bfhg.":
        strike(talk, letter, letter, letter)
    talk.press("enter", "arrow_right", "b")
    assert (talk.screen, talk.workspace.presenter.index) == (before, 0)
    assert "No scene has all of those words." in talk.texts


def test_a_number_can_still_be_typed_in_a_talk(talk):
    talk.press("h")
    talk.enter("ω₁", "0.25")
    assert (talk.player.scene.setup.start.omega[0], talk.screen.blank) == (0.25, False)


@pytest.mark.parametrize("clicks", [["##scene"], ["Open…"]], ids=str)
def test_esc_closes_a_list_or_the_dialog_and_nothing_else(drive, clicks):
    app = drive(fullscreen=True)
    app.click(*clicks)
    app.press("escape")
    assert not imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
    assert (app.screen.fullscreen, app.screen.dialog) == (True, None)


def strike(app, position, name, character):
    app.events.position_key(position, True)
    app.events.button(name, True)
    app.events.character(ord(character))
    app.frames()
    app.events.position_key(position, False)
    app.events.button(name, False)
    app.frames()


def test_a_key_goes_by_its_place_only_where_the_layout_gives_it_no_meaning(talk):
    strike(talk, "h", "", "р")  # Russian
    assert talk.screen.sidebar
    strike(talk, "j", "h", "h")  # Dvorak
    assert (talk.screen.sidebar, talk.player.clock.hurrying) == (False, False)
    for position, character, blank in ((".", ":", True), (".", ".", False)):  # French, then US: once, not twice
        strike(talk, position, character, character)
        assert talk.screen.blank == blank


@pytest.mark.parametrize("modifier", ["control", "meta"])
def test_on_a_mac_ctrl_and_cmd_both_flick(drive, modifier):
    app = drive()
    imgui.get_io().config_mac_osx_behaviors = True
    app.press("space")
    before = app.lanes[0].state
    app.drag((540, 260), (640, 260), f"{modifier}+mouse1")
    assert (app.lanes[0].state != before, app.camera.goal) == (True, VIEWS["home"])
    app.press("f1")
    assert ("Cmd+Q" in app.texts, "Ctrl+Q" in app.texts) == (True, False)
    app.press("meta+q")
    assert app.workspace.quitting


def test_a_trackpads_flood_of_scrolls_zooms_gently(drive):
    app = drive()
    app.point(700, 300)
    for _ in range(30):  # half a second
        for _ in range(3):
            app.events.button("wheel_up", True)
        app.frames()
    assert 1.5 < app.camera.goal.distance < 3.5


@pytest.mark.parametrize("mac", [False, True])
def test_a_path_is_pasted_into_the_dialog(drive, mac):
    app = drive()
    imgui.get_io().config_mac_osx_behaviors = mac
    app.clipboard = '"{}"\n'.format(write("title = 'Pasted'\n" + FLIP_TOML, "a b/é.toml"))
    app.click("Open…")
    app.press("meta+v" if mac else "control+v", "enter")
    app.until(lambda: app.player.scene.title == "Pasted")


def test_the_audience_is_spared_the_speakers_notices(talk):
    talk.player.clock.budget = 1e-9
    talk.wait(3)
    talk.workspace.notices.warn("A broken edit")
    talk.frames(1, 0.1)
    assert not any("keep up" in text or "broken" in text for text in talk.texts)
    talk.workspace.arrange(sidebar=True)
    talk.frames(1, 0.1)
    assert sum("keep up" in text or "broken" in text for text in talk.texts) == 2


def test_edges_stay_smooth_after_another_buffer_is_made(drive):
    first = drive("poinsot", sidebar=False)
    first.player.toggle_overlay("floor")
    late = first.picture()
    early = drive("flip", sidebar=False)
    early.workspace.files.open("poinsot")
    early.player.toggle_overlay("floor")
    assert abs(late.astype(int) - early.picture()).mean() < 0.01
