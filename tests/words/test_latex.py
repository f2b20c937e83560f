"""LaTeX as lecturers write it. Each way of writing a formula must draw what the plainest way does."""

import re
from pathlib import Path

import numpy as np
import pytest
from driver import count
from samples import write
from words.system_fonts import use_system_font
from words.test_words import ink

from gyroscene import InputError
from gyroscene.scene.consent import Consent, giving
from gyroscene.scene.talk import read_talk
from gyroscene.view.palette import PALETTES
from gyroscene.words.formula import formula_of
from gyroscene.words.markup import Span, blocks_of, line_of
from gyroscene.words.paragraph import lay_out_prose

HERE = Path(__file__).parent


def slide(text, macros=""):
    source = f"macros = '''{macros}'''\n[[slide]]\nstage = false\ntext = '''{text}'''"
    return read_talk(write(source, "talk.toml")).slides[0].words


def formulas(page):
    return [span.text for block in page.blocks for span in block.spans if span.style in ("maths", "display")]


def drawing(latex):
    return re.sub(r"mathra-\w+", "", formula_of(latex, inline=False).drawing)


def rows(latex):
    """The heights of its bands of ink, and of the gaps between them, in ems."""
    inked = ink(f"${latex}$", em=100)[..., 3].any(axis=1)
    return np.diff(np.flatnonzero(np.diff(inked))) / 100


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        (r"\[ h = J w \]", [Span("h = J w", "display")]),
        (r"\(h\)", [Span("h", "maths")]),
        ("$ h = J w $", [Span("h = J w", "maths")]),
        ("$ x $", [Span("x", "maths")]),
        (r"3$\times$3", [Span("3"), Span(r"\times", "maths"), Span("3")]),
        ("$5 for $x$", [Span("$5 for "), Span("x", "maths")]),
        (
            "$a_1$ *b_2* $c*d$",
            [Span("a_1", "maths"), Span(" "), Span("b_2", "italic"), Span(" "), Span("c*d", "maths")],
        ),
        ("`$x$`", [Span("$x$", "code")]),
        ("So\n$$\na\n- b\n$$", [Span("So"), Span(" "), Span("a\n- b", "display")]),
        (r"\begin{align*}a\end{align*}", [Span(r"\begin{align*}a\end{align*}", "display")]),
    ],
)
def test_delimiters(text, spans):
    assert [span for block in blocks_of(text) for span in block.spans] == spans


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"a \\ b \\ c \\", r"a \\ b \\ c"),
        (r"p &= 1 \\ q &= 22", r"\begin{aligned} p &= 1 \\ q &= 22 \end{aligned}"),
        (r"\begin{eqnarray} p &=& 1 \\ q &=& 22 \end{eqnarray}", r"\begin{aligned} p &= 1 \\ q &= 22 \end{aligned}"),
        (r"E \tag{7} \label{energy}", r"E \tag{7}"),
        ("a % remark\n+ b", "a + b"),
        ("5% + y", r"5\% + y"),
        (r"\dv{h}{t}", r"\frac{\mathrm{d}h}{\mathrm{d}t}"),
        (r"\dv*{h}{t}", r"\mathrm{d}h/\mathrm{d}t"),
        (r"\dot\vb{a}", r"\dot{\mathbf{a}}"),
        (r"\mqty(\dmat[0]{A,B})", r"\begin{pmatrix}A&0\\0&B\end{pmatrix}"),
        (r"\SI{3}{\kilogram.m^2}", r"3\,\mathrm{kg}\,\mathrm{m}^2"),
        (r"\textcolor[rgb]{1,0,0}{x}", r"\textcolor{#FF0000}{x}"),
        (r"a \less b", "a < b"),
    ],
)
def test_the_same_formula_draws_the_same(written, plain):
    pictures = [ink(f"$${latex}$$").astype(int) for latex in (written, plain)]
    assert pictures[0].shape == pictures[1].shape
    assert np.abs(pictures[0] - pictures[1]).mean() < 1


@pytest.mark.parametrize(
    ("macros", "written", "plain"),
    [
        (r"\newcommand{\w}{\boldsymbol{\omega}}", r"\dot\w", r"\dot{\boldsymbol{\omega}}"),
        (r"\newcommand\ab{a+b}", r"x^\ab \frac{1}\ab \abs{x}", r"x^{a+b} \frac{1}{a+b} \abs{x}"),
        (r"\newcommand{\D}[2][t]{\partial_#1#2}", r"\D x \D[y]{z}", r"\partial_t x \partial_y z"),
        (r"\def\v#1{\mathbf{#1}} \let\x\times", r"\v L\x y", r"\mathbf{L}\times y"),
        (r"\DeclareMathOperator{\sn}{sn} % Jacobi's", r"\sn u", r"\operatorname{sn} u"),
        ("", r"\newcommand{\w}{\omega} \dot\w", r"\dot\omega"),
    ],
)
def test_macros(macros, written, plain):
    words = slide(f"$${written}$$ `{written}`", macros)
    (expanded,) = formulas(words.page)
    assert drawing(expanded) == drawing(plain)
    assert words.page.text.endswith(f"`{written}`") and words.typed["text"].startswith(f"$${written}$$")


@pytest.mark.parametrize("macros", [r"\newcommand{\w}{\omega", r"\newcommand{w}{x}", r"\input{mine.tex}"])
def test_bad_macros_are_refused_by_their_key(macros):
    with pytest.raises(InputError, match=r"talk\.toml: macros: "):
        slide("a", macros)


def test_a_macro_that_uses_itself_is_named():
    assert "never stops" in slide(r"\[\a\]", r"\def\a{\a\a}").warnings[0]


@pytest.mark.parametrize("text", [r"$\mathbbff{L}$", "$a^b^c$", r"$\left( a$", r"\[\omgea\]", r"$\vcenter{a}$"])
def test_what_opened_before_still_opens_but_is_warned_of(text):
    (warning,) = slide(text).warnings
    assert "slide 1, text: " in warning


def test_rows_keep_clear_of_each_other():
    assert len(rows(r"a \\ a \\ a \\")) == 5
    fractions = rows(r"\begin{aligned} &\dfrac{1}{2} \\ &\dfrac{1}{2} \end{aligned}")
    assert fractions[5] > 0.3


def test_a_script_that_the_maths_font_lacks_comes_from_the_system(monkeypatch):
    use_system_font(monkeypatch, "角")
    formula = formula_of.__wrapped__(r"x_{\text{角}} \text{a角b}", inline=True)
    sizes = [float(size) for size in re.findall(r'font-size="([\d.]+)"[^>]*>角<', formula.drawing)]
    assert not formula.doubts and len(sizes) == 2 and sizes[1] == 1000


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("faults/drawn-wrongly", [1, 1, 2, 2, 5]),
        ("faults/mangled", [3, 4, 1]),
        ("faults/refused", [1, 1, 1, 1]),
        ("faults/nested", [1]),
    ],
)
def test_every_formula_of_real_notes_is_typeset_with_no_doubt(monkeypatch, name, counts):
    use_system_font(monkeypatch, "角")
    talk = read_talk(HERE / f"{name}.toml")
    assert [len(formulas(slide.words.page)) for slide in talk.slides] == counts
    assert not talk.warnings


def test_many_lecturers_formulas_give_no_warning():
    assert not read_talk(HERE / "lectures.toml").warnings


def test_source_shows_the_function_alone(drive):
    write(
        '''"""Mine."""\nimport math\ndef step(q, omega, inertia, torque, dt):\n    return q, omega\nX = 1''', "mine.py"
    )
    source = "[[slide]]\nscene = 'flip'\nmodels = ['mine.py']\nequations = ['source']"
    with giving(Consent(everything=True)):
        app = drive(talk=write(source, "talk.toml"))
    picture = app.picture()
    assert {"def", "step", "return"} <= set(app.texts) and not {"import", "Mine"} & set(" ".join(app.texts).split())
    assert count(picture, "precession") > 50


def test_the_equations_of_subequations_are_on_lines_of_their_own():
    page = read_talk(HERE / "faults/formulas.toml").slides[0].words.page
    assert [("L =" in latex, "E =" in latex) for latex in formulas(page)] == [(True, False), (False, True)]
    assert len(rows(r"\begin{equation}a\end{equation} \begin{equation}a\end{equation}")) == 3


@pytest.mark.parametrize(
    ("cells", "ruled"),
    [
        (r"a & b", (0, 1)),
        (r"0 & 0 \\ \frac{2}{3} & \frac{2}{3} \\ \hline & \frac{1}{4}", (0, 1)),
        (r"\hline a & b \\ c & \boxed{d} \\ \hline", (0, 1)),
        (r"a & b \\ c & \begin{array}{c|c} d & e \\ f & g \end{array}", (0, 1)),
        (r"\multicolumn{2}{c}{a \quad a} \\ b & c", (0.5, 1)),
        (r"b & c \\ \multicolumn{2}{c}{a \quad a}", (0, 0.5)),
    ],
)
def test_an_upright_rule_runs_unbroken_down_its_rows(cells, ruled):
    latex = rf"\begin{{array}}{{c|c}} {cells} \end{{array}}"
    formula = formula_of(latex, inline=True)
    paragraph = lay_out_prose(line_of(f"${latex}$"), 200, 9000)
    top = paragraph.margin + paragraph.words[0].y - 200 * formula.above
    solid = paragraph.painted(PALETTES["dark"], "text")[..., 3] == 255
    rule = np.flatnonzero(solid[:, solid.sum(axis=0).argmax()])
    assert (np.diff(rule) == 1).all()
    assert (rule[[0, -1]] - top) / (200 * (formula.above + formula.below)) == pytest.approx(ruled, abs=0.01)


@pytest.mark.parametrize("command", ["bm", "boldsymbol", "mathbf"])
@pytest.mark.parametrize(
    "symbol",
    [
        *(r"\phi", r"\epsilon", r"\vartheta", r"\varrho", r"\varpi", r"\varkappa", r"\nabla", r"\partial", r"\ell"),
        *(r"\hbar", r"\hat{\dot{\phi}}", r"\hat{\imath}", "0", r"\mathcal{L}", r"\mathsf{I}", r"\mathrm{e}"),
    ],
)
def test_a_bold_symbol_has_more_ink_than_a_plain_one(command, symbol):
    bold, plain = (ink(f"${latex}$", em=100)[..., 3].sum() for latex in (rf"\{command}{{{symbol}}}", symbol))
    assert bold > 1.15 * plain


def test_bold_ends_with_its_argument_and_leaves_colours_and_lengths_alone():
    assert drawing(r"\bm\phi\phi") == drawing("𝝓𝜙")
    assert drawing(r"\bm{\textcolor{#00FF00}{x}\hspace{2em}y}") == drawing(
        r"\textcolor{#00FF00}{\bm x}\hspace{2em}\bm y"
    )
