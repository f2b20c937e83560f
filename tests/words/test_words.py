"""Markdown, formulas and shaping, by what they put on the page."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from samples import write
from words.system_fonts import use_system_font

from gyroscene import InputError
from gyroscene.scene.talk import read_talk
from gyroscene.view.palette import PALETTES
from gyroscene.words.checks import check_page
from gyroscene.words.formula import formula_of
from gyroscene.words.markup import Span, blocks_of, has_maths, line_of
from gyroscene.words.page import Page, lay_out_page
from gyroscene.words.paragraph import lay_out_prose


def ink(text, theme="dark", em=60):
    return lay_out_prose(line_of(text), em, 2000).painted(PALETTES[theme], "text")


def talk(keys):
    return read_talk(write(f"[[slide]]\nscene = 'flip'\n[[slide]]\n{keys}\n", "talk.toml"))


def test_markdown():
    first, item, inner, formula, numbered = blocks_of("a **b** *c* `d` <b>\n\n- $x_1$\n  - e\n\n$$y$$\n\n3. f")
    assert [span for span in first.spans if span.style] == [Span("b", "bold"), Span("c", "italic"), Span("d", "code")]
    assert first.spans[-1].text == " <b>"
    assert (item.spans, item.marker, inner.indent, numbered.marker) == (
        (Span("x_1", "maths"),),
        "•",
        2 * item.indent,
        "3.",
    )
    assert formula.is_formula


@pytest.mark.parametrize(
    "text", ["From $5 to $10", "$5, or 6$7", "5$ or 6$", "$ 5 to $ 10", "US$5, US$10", r"see \[1\]", r"\$x\$"]
)
def test_prices_are_not_maths(text):
    assert not has_maths(text) and not any(span.style for span in blocks_of(text)[0].spans)


@pytest.mark.parametrize(("marked", "letter"), [("θ̇", "θ"), ("L̂", "L"), ("Ṫ", "T")])
def test_a_mark_stands_over_its_own_letter(marked, letter):
    alpha = ink(f"{marked}    o")[..., 3] > 128
    rows = np.flatnonzero(alpha.any(axis=1))
    gap = rows[np.flatnonzero(np.diff(rows) > 1)[0]]
    mark, below = (np.flatnonzero(part.any(axis=0)) for part in (alpha[: gap + 1], alpha[gap + 1 :, :80]))
    assert below.min() <= mark.mean() <= below.max() and rows[0] < np.flatnonzero(ink(letter)[..., 3].any(axis=1))[0]


def test_other_scripts_come_from_the_systems_fonts_and_read_in_their_own_direction(monkeypatch):
    use_system_font(monkeypatch, "中间轴定理نظريةהמחוראבגד")
    (warning,) = talk("caption = '中文'").warnings
    assert "文" in warning and "中" not in warning
    assert not talk("caption = '中间轴定理 · نظرية המחור'").warnings
    assert not np.array_equal(ink("中"), ink("间"))
    words = [word.text for _, _, word in lay_out_prose(line_of("see אב גד now"), 40, 2000).words]
    assert words == ["see", "גד", "אב", "now"]


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize(
    ("latex", "role"),
    [
        (r"\mathbf{L}", "momentum"),
        (r"\boldsymbol\omega", "omega"),
        (r"\textcolor{torque}{\frac12}", "torque"),
        (r"\sqrt{L}", "text"),
        (r"\underline{\underline{J}} \overline{E} \boxed{x} \cancel{y} \color{black} z \tag{7}", "text"),
        (r"\vb{L}", "momentum"),
    ],
)
def test_a_formula_takes_the_colours_of_the_theme(latex, role, theme):
    pixels = ink(f"${latex}$", theme, 120)
    assert np.unique(pixels[pixels[..., 3] == 255][:, :3], axis=0) / 255 == pytest.approx(
        np.array([PALETTES[theme][role]]), abs=0.01
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (r"text = '$\frac{a$'", "slide 2, text: the formula .* does not parse"),
        (r"title = '$\omgea$'", r"slide 2, title: unknown command \\omgea"),
        (r"text = '$\textcolor{gold2}{L}$'", "slide 2, text: 'gold2' is no colour"),
        (f"text = '{'many words ' * 200}'", "slide 2, text: it cannot fit"),
        (f"text = '$${'x+' * 60}x$$'", "slide 2, text: it cannot fit"),
        ("image = 'gone.png'", "slide 2, image: .*gone.png: cannot read it"),
        ("image = 'talk.toml'", "slide 2, image: .*not a whole PNG or JPEG"),
    ],
)
def test_what_would_go_wrong_is_refused_with_its_slide(keys, words):
    with pytest.raises(InputError, match=f"talk.toml: {words}"):
        talk(keys)


@pytest.mark.parametrize(
    ("caption", "words"),
    [(r"$\frac{a$", "does not parse"), ("W" * 900, "does not fit"), ("\U000effff", "no font on this")],
)
def test_what_a_released_talk_could_hold_is_only_a_warning(caption, words):
    (warning,) = talk(f"caption = '{caption}'").warnings
    assert "slide 2, caption" in warning and words in warning


def test_a_photograph_is_turned_as_its_camera_says():
    exif = Image.Exif()
    exif[0x112] = 6
    Image.new("RGB", (40, 20)).save("photo.jpg", exif=exif)
    assert talk("image = 'PHOTO.JPG'").slides[1].words.page.aspect == 0.5


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [*"$*`\\{}^_&<>\"'\n\0 -#", "$$", "\\frac", "\\text{", "</text>", "1.", "```\n", "|a|\n|-|\n", "θ̇", "a"]
        ),
        max_size=14,
    )
)
def test_any_text_is_drawn_as_text(pieces):
    page = Page(text="".join(pieces))
    list(check_page(page))
    for _, _, paragraph in lay_out_page(page, 300, 300, 0.3).blocks:
        assert paragraph.painted(PALETTES["dark"], "text").shape[0] >= paragraph.height > 0


def test_a_minus_after_a_relation_is_a_sign_and_takes_no_space_of_its_own():
    def width(latex):
        return formula_of(latex, inline=False).width

    assert width("a = -b") == pytest.approx(width("a = {-}b"))
    assert width("a - b") - width("a{-}b") == pytest.approx(2 * 4 / 18, abs=0.001)  # TeX's medium space, twice
    assert width(r"\text{a = -b}") == pytest.approx(width(r"\text{a -= b}"), abs=0.02)


def test_numbers_keep_their_order_in_a_line_that_reads_leftwards(monkeypatch):
    use_system_font(monkeypatch, "אבגד")
    words = [word.text for _, _, word in lay_out_prose(line_of("אב 12 34 גד"), 40, 2000).words]
    assert words == ["גד", "34", "12", "אב"]


def test_code_keeps_its_indentation_and_takes_colours():
    page = Page("Title", "```python\ndef f():\n    return 1  # $x$\n```", alone=True)
    ((_, _, listing),) = lay_out_page(page, 1920, 1080, 1.0).blocks
    words = {word.text: (x, word.role) for x, _, word in listing.words}
    assert words["return"][0] == pytest.approx(words["f"][0])  # four columns in, as is the name after "def "
    assert len({words[text][1] for text in ("def", "f", "1", "$x$")}) == 4


def test_a_table_has_its_columns_aligned():
    page = Page(text="| a | b |\n|---|--:|\n| $|x|$ | 1 |\n| long word | 1000 |", alone=True)
    ((_, _, table),) = lay_out_page(page, 1920, 1080, 1.0).blocks
    left = {word.text: x for x, _, word in table.words}
    right = {word.text: x + table.em * word.width for x, _, word in table.words}
    assert left["a"] == left["|x|"] == left["long"] == 0
    assert [right["b"], right["1"], right["1000"]] == pytest.approx([table.width] * 3)


@pytest.mark.parametrize("text", ["1958. Explorer 1", "1958.", "9. a\n10. b"])
def test_a_long_number_stays_in_the_picture(text):
    assert all(lay_out_prose(block, 40, 900).words[0].x >= 0 for block in blocks_of(text))
    assert blocks_of(text)[0].marker == text.split()[0]


@pytest.mark.parametrize(
    "text",
    ["![a](b.png)", "[a](b)", "> a", "a\n\n***", "~~a~~", "a <br> b", r"\cite{a}", "a[^1]", "```klingon\na\n```"],
)
def test_what_is_not_supported_is_a_warning_with_its_slide(text):
    (warning,) = talk(f"text = '''{text}'''").warnings
    assert "slide 2, text: " in warning
