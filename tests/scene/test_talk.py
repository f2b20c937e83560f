import pytest
from samples import FLIP_TOML, write

from gyroscene import InputError
from gyroscene.scene.talk import read_talk


def talk_of(*slides):
    return read_talk(
        write("".join(f"[[slide]]\n{slide.replace('; ', chr(10))}\n" for slide in slides), "talks/talk.toml")
    )


def test_a_slide_overrides_its_scene_and_the_next_inherits_it():
    write(FLIP_TOML, "talks/mine.toml")
    first, second, third = talk_of(
        'scene = "mine.toml"; speed = 0.5; show = ["Trail"]; pause_at = [3, 1]',
        'models = ["ode"]; set = { torque = { body = [1, 0, 0] } }',
        "set = { start = { rates = { spin = 3 } } }",
    ).slides
    assert (first.pause_at, second.scene.speed, second.scene.show) == ((1, 3), 0.5, ("trail",))
    assert (second.fresh, second.scene.setup.torque[0].value) == (False, (1, 0, 0))
    assert (third.fresh, third.scene.setup.start.state.omega) == (True, (0, 0, 3))


def test_set_and_models_are_checked_together():
    slide = talk_of('scene = "gimbal-lock"; models = ["euler"]; set = { torque = { drag = 1e-5 } }').slides[0]
    assert slide.scene.setup.torque[0].value == 1e-5


@pytest.mark.parametrize(
    ("slide", "words"),
    [
        ('scene = "flp"', "scene: .*'flip'"),
        ('scene = "gone.toml"', "scene: .*gone.toml: cannot read"),
        ('captoin = "a"', "captoin: .*'caption'"),
        ('models = ["eulr"]', "models: .*'euler'"),
        ('models = ["euler", "ode", "jolt", "bullet", "cannon"]', "models: .*limit of 4"),
        ('equations = ["laws"]', "equations: .*'law'"),
        ("set = { torque = { body = [1] } }", "set.torque.body: expected"),
        ("set = { torq = 1 }", "set.torq: .*'torque'"),
        ("set = 3", "set: expected a table"),
        ("speed = 0", "speed: expected"),
        ("start_at = 5; pause_at = [1]", "pause_at: .*before start_at"),
        ("start_at = 1e9", "start_at: .*600"),
    ],
)
def test_an_error_names_the_slide_and_the_key(slide, words):
    with pytest.raises(InputError, match=f"talk.toml: slide 2, {words}"):
        talk_of('scene = "flip"', slide)


def test_the_first_slide_needs_a_scene():
    with pytest.raises(InputError, match="slide 1, scene: this is missing"):
        talk_of('caption = "Hello"')


def test_set_reaches_lanes_that_all_have_their_own_table():
    talk = talk_of('scene = "race"; set = { body = { mass = 7 } }', 'set = { body = { shape = "hoop" } }')
    heavy, hoops = ([(lane.body.mass, lane.body.given.shape.stem) for lane in s.scene.lanes] for s in talk.slides)
    assert heavy == [(7, "ball"), (7, "cylinder"), (7, "hoop")]
    assert hoops == [(7, "hoop")] * 3
    assert not talk.warnings


def test_set_replaces_the_rows_that_every_lane_has():
    (slide,) = talk_of('scene = "two-turns"; set = { turn = [{ axis = [0, 1, 0], degrees = 45 }] }').slides
    assert [[turn.degrees for turn in lane.tables["turn"]] for lane in slide.scene.lanes] == [[45], [45]]


def test_set_warns_of_a_change_that_the_lanes_cannot_run_with():
    talk = talk_of('scene = "two-turns"; set = { turn = [] }')
    assert [len(lane.tables["turn"]) for lane in talk.slides[0].scene.lanes] == [2, 2]
    (warning,) = talk.warnings
    assert "slide 1, set: the lanes keep their own tables, because they cannot run with this change" in warning


def test_set_empties_the_rows_that_every_lane_has():
    lane = '[[lane]]\nmodel = "euler"\npulse = [{ from = 0, until = 1, body = [1, 0, 0] }]\n'
    write(f"body = {{ inertia = [2, 3, 4] }}\nstart = {{ omega = [0, 5, 0] }}\n{lane}", "talks/mine.toml")
    (slide,) = talk_of('scene = "mine.toml"; set = { pulse = [] }').slides
    assert not slide.scene.lanes[0].tables.pulse


LANES = """
body = { inertia = [2, 3, 4] }
start = { omega = [0, 5, 0] }
damper = { inertia = 1, friction = 1 }
lane = [
  { model = "euler", omega = [1, 0, 0], damper = { inertia = 1, friction = 2 }, torque = { drag = 1 } },
  { model = "decoupled", omega = [2, 0, 0], damper = { inertia = 1, friction = 3 } },
]
"""


def test_set_reaches_lanes_that_all_have_their_own_spin_and_removes_their_own_tables():
    write(LANES, "talks/mine.toml")
    (slide,) = talk_of('scene = "mine.toml"; set = { start = { omega = [0, 0, 7] }, damper = false }').slides
    assert [(lane.start.omega, lane.kinds) for lane in slide.scene.lanes] == [((0, 0, 7), ())] * 2


def test_set_warns_of_a_lane_that_keeps_its_own_table_while_the_others_change():
    write(LANES, "talks/mine.toml")
    talk = talk_of('scene = "mine.toml"; set = { torque = { drag = 5 } }')
    assert [lane.tables.torque[0].value for lane in talk.slides[0].scene.lanes] == [1, 5]
    (warning,) = talk.warnings
    assert "slide 1, set.torque: these lanes have their own torque, and keep it: 'euler'" in warning
