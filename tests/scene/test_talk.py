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
