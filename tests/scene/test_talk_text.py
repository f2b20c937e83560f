"""Edits to a talk's text change what they should, by tomllib's reading, and lose no comment."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gyroscene.scene.talk_text import TalkText, with_keys

SLIDES = [
    '# c1\n[[slide]]  # c2\ncaption = "a" # c3\n',
    "[[slide]]\n# c4\n[slide.set]  # c5\nrate = 60 # c6\n\n[slide.set.torque]\n# c7\ndrag = 0.5 # c8\n",
    '[["slide"]]\nset.torque.drag = 1 # c9\ncaption = "# not one"\nset.rate = 30 # c10\n',
    "[[slide]]\nset = { rate = 30 } # c11\nmodels = [\n  # c12\n  'euler', # c13\n]\n",
    "[[slide]]\n[[slide.set.lane]] # c14\nmodel = 'euler' # c15\n[slide.set.lane.torque]\ndrag = 2 # c16\n",
    "[[slide]]\n[slide.set.torque]\ndrag = 2 # c17\n[slide.camera]\nroll = 1 # c18\n[slide.set.start]\nx = 1\n",
    "[[slide]]\n[slide.set]\ntorque.drag = 2 # c19\nstart.omega = [1, 2, 3]\n",
]
TABLES = st.fixed_dictionaries(
    {},
    optional={
        "rate": st.sampled_from([30, 60]),
        "torque": st.sampled_from([{"drag": 0.5}, {"drag": 3, "body": [1, 0, 0]}]),
        "start": st.just({"omega": [3, 2, 1]}),
        "lane": st.just([{"model": "euler", "title": "A"}, {"model": "bullet"}]),
    },
).filter(bool)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "caption": st.none() | st.text(min_size=1),
        "set": st.none() | TABLES,
        "models": st.none() | st.just(["decoupled"]),
        "camera": st.sampled_from([None, "top", {"roll": 2}]),
    },
)


def comments(text):
    return sorted(re.findall(r"# c\d+", text))


def text_of(source):
    return TalkText.of(source, Path("talk.toml"))


@pytest.mark.parametrize("slide", SLIDES)
@given(changes=CHANGES)
def test_keys_change_and_comments_stay(slide, changes):
    (before,) = tomllib.loads(slide)["slide"]
    edited = with_keys(slide, changes)
    expected = {key: value for key, value in (before | changes).items() if value is not None}
    assert tomllib.loads(edited) == {"slide": [expected]}
    assert comments(edited) == comments(slide)


def test_a_comment_stays_on_the_line_of_a_key_that_stays():
    edited = with_keys(SLIDES[1], {"scene": "top", "set": {"rate": 30, "torque": {"drag": 0.5}}})
    assert "rate = 30 # c6\n" in edited and "# c7\ndrag = 0.5 # c8\n" in edited


@given(
    data=st.data(), top=st.sampled_from(["", "# c20\n", "title = 'x' # c20\n\n"]), end=st.sampled_from(["", "# c21"])
)
def test_slides_move_and_go_without_taking_what_is_not_theirs(data, top, end):
    slides = data.draw(st.permutations(SLIDES[1:]))[:3]
    source = top + slides[0] + "\n# c22\n\n" + slides[1] + slides[2] + end
    text = text_of(source)
    tables = tomllib.loads(source)["slide"]
    assert text.source.strip() == source.strip()

    order = data.draw(st.permutations(range(3)))
    moved = text.reordered(order).source
    assert tomllib.loads(moved)["slide"] == [tables[index] for index in order]
    assert comments(moved) == comments(source)
    assert moved.startswith(top) and moved.strip().endswith(end)

    gone = order[0]
    rest = text.removed(gone).source
    assert tomllib.loads(rest)["slide"] == tables[:gone] + tables[gone + 1 :]
    assert comments(rest + slides[gone]) == comments(source)


def test_inline_slides_keep_their_comments():
    source = '# c1\nslide = [\n  { scene = "flip" }, # c2\n  { caption = "b" },\n]\n'
    text = text_of(source)
    assert tomllib.loads(text.source) == tomllib.loads(source)
    assert comments(text.removed(0).source) == comments(source)


@pytest.mark.parametrize("top", ["", "# c1\n", 'Title = "Old" # c1\n\n'])
@pytest.mark.parametrize("title", ['New "one"', ""])
def test_the_talk_is_named(top, title):
    source = text_of(top + SLIDES[1]).titled(title).source
    assert [value for key, value in tomllib.loads(source).items() if key != "slide"] == ([title] if title else [])
    assert comments(source) == comments(top + SLIDES[1])
