"""The sidebar offers only what the scene can do."""

import pytest
from samples import write

from gyroscene.control.player import Player
from gyroscene.formats.files import bundled
from gyroscene.scene.library import open_scene
from gyroscene.scene.scene import MOST_LANES


@pytest.mark.parametrize("name", bundled("scenes"))
def test_a_lane_can_always_be_added(name):
    player = Player(open_scene(name))
    while (count := len(player.lane_list)) < MOST_LANES:
        player.add_lane()
        assert len(player.lane_list) == count + 1


def test_a_partner_starts_with_the_lanes_own_spin():
    text = "[body]\ninertia = [2, 3, 4]\n[start]\nomega = [0, 5, 0]\n[[lane]]\nmodel = 'euler'\nomega = [3, 0, 0.1]"
    player = Player(open_scene(str(write(text))))
    player.toggle_side_by_side()
    assert [lane.start.omega for lane in player.scene.lanes] == [(3, 0, 0.1)] * 2


@pytest.mark.parametrize(
    ("scene", "opened", "label"),
    [
        ("damper", ["Integration"], "##integrator"),
        ("damper", ["Lanes", "##lane 1"], "Bullet"),
        ("engines", ["Add physics"], "Damper"),
        ("gimbal-lock", [], "More torques"),
        ("hyperion", ["Add physics"], "Pivot"),
        ("hyperion", ["Show"], "Floor"),
        ("racket-and-book", ["Show"], "Ghost"),
        ("sphere", ["Lanes"], "Body##own"),
        ("top", ["Integration"], "Slow motion"),
    ],
)
def test_what_does_not_apply_is_left_out(drive, scene, opened, label):
    app = drive(size=(1280, 1600))
    for name, offered in (("flip", True), (scene, False)):
        app.workspace.files.open(name)
        app.frames(2)
        app.click(*opened[not offered :])
        assert any(label.lower() in spot.lower() for spot in app.spots if "##alone" not in spot) == offered
        app.press("escape")
