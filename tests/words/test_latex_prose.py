"""Prose that is pasted from a LaTeX document."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from words.test_latex import formulas, slide
from words.test_words import talk

from gyroscene.words.markup import Prose, Span, blocks_of, tidied, unsupported_in

HOMEWORK = (Path(__file__).parent / "faults/homework.tex").read_text()


def lines(text):
    """Return each block's marker and words, with a formula as $."""
    return [
        " ".join(
            [block.marker, "".join("$" if style in ("maths", "display") else words for words, style in block.spans)]
        ).strip(" ")
        for block in blocks_of(text)
    ]


def test_a_homework_sheet_is_set_as_latex_would_set_it():
    words = slide(HOMEWORK)
    assert not words.warnings
    assert lines(HOMEWORK) == [
        "Due Friday. See Taylor, §10.3 and Eq.\xa0(1).",
        "1. A rod of mass $ is struck with $. Show that",
        "$",
        "2. Diagonalise $ — take $.",
        "3. At $, find $.",
    ]
    first, _, equation, *_ = words.page.blocks
    assert [span for span in first.spans if span.style] == [Span("Due Friday.", "bold"), Span("Taylor", "italic")]
    assert equation.spans[0].text.endswith(r"\tag{1}\end{equation}")


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        (r"\textbf{Note: }a", [("Note: ", "bold"), ("a", "")]),
        (r"\textbf{a \emph{b} $c$}d", [("a ", "bold"), ("b", "bold italic"), (" ", "bold"), ("c", "maths"), ("d", "")]),
        (r"{\bf a} {\em b} \texttt{c\_d}", [("a", "bold"), (" ", ""), ("b", "italic"), (" ", ""), ("c_d", "code")]),
        (r"**a \emph{b}**", [("a ", "bold"), ("b", "bold italic")]),
        (r"\section*{Tops}", [("Tops", "bold")]),
        (r"at \qty{3}{\metre}", [("at ", ""), (r"\qty{3}{\metre}", "maths")]),
        (r"\S `\textbf{a} -- % ~`", [("§ ", ""), (r"\textbf{a} -- % ~", "code")]),
    ],
)
def test_fonts(text, spans):
    (block,) = blocks_of(text)
    assert list(block.spans) == spans and not unsupported_in(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("pp. 3--5, a---b, c -- d, Fig.~2", "pp. 3–5, a—b, c – d, Fig.\xa02"),
        (r"Poincar\'e and Schr\"{o}dinger said ``a'' and ``b''\ldots", "Poincaré and Schrödinger said “a” and “b”…"),
        ("\\emph{a}~b % costs $5 or $\\omgea$\n% more\nc, 5% and 6\\%", "a\xa0b c, 5% and 6%"),
        (r"\noindent a\\[2pt]b\\", "a\nb"),
        (r"\S1 \cite{a} \frac{b}{c}", r"§1 \cite{a} \frac{b}{c}"),
        *((text, text) for text in ("the % error is ~5 s, I~mr²", "use --json {a}", "http://a.b/c--d.~e")),
    ],
)
def test_punctuation_and_comments(text, shown):
    assert lines(text) == [shown]
    slide(text)  # A formula in a comment does not stop the talk.


def test_nested_lists_are_numbered_as_in_latex():
    text = r"""Do these:
    \begin{enumerate}
        \item One
              line
        \begin{enumerate} \item a \item b \end{enumerate}
        and more
        \item[Bonus] 2. Two
        \item \begin{enumerate}[label=\roman*), start=4] \item c \end{enumerate}
    \end{enumerate}
    \begin{itemize} \item d \end{itemize}
    \begin{description} \item[Spin] e \end{description}
    Done"""
    assert lines(text) == [
        *("Do these:", "1. One line", "(a) a", "(b) b", "and more", "Bonus 2. Two", "2.", "iv) c"),
        *("• d", "• Spin e", "Done"),
    ]
    indents = [block.indent for block in blocks_of(text)]
    assert indents[0] == indents[-1] == 0 < indents[1] == indents[4] < indents[2] == indents[3]
    assert not unsupported_in(text)


def test_only_cited_equations_are_numbered():
    text = r"""\eqref{c}, \ref{own} and \eqref{a}
    \begin{align} a \label{a} \\ b \label{b} \\ \label{c} \begin{matrix}c\\c\end{matrix} \end{align}
    $$d \label{own} \tag{2}$$"""
    assert lines(text)[0] == "(3), 2 and (1)"
    assert formulas(slide(text).page) == [
        r"\begin{align} a \label{a} \tag{1}\\ b \label{b} \\ "
        r"\label{c} \begin{matrix}c\\c\end{matrix} \tag{3}\end{align}",
        r"d \label{own} \tag{2}",
    ]


def test_subequations_are_lettered_and_keep_the_words_between_them():
    text = r"""\begin{subequations}\label{both}
    \begin{equation}a\end{equation} and \begin{equation}b\label{b}\end{equation}
    \end{subequations} See \eqref{both} and \eqref{b}."""
    assert lines(text) == ["$", "and", "$", "See (1) and (1b)."]
    assert [latex[-22:-14] for latex in formulas(slide(text).page)] == [r"\tag{1a}", r"\tag{1b}"]


def test_each_unsupported_command_is_named_in_a_warning():
    warnings = slide(r"\cite{a} \footnote{b} \hfill \cite{c} \begin{proof}d\end{proof} \eqref{gone}").warnings
    names = (r"\label{gone}", r"\cite ", r"\footnote ", r"\hfill ", r"\begin{proof}")
    assert all(name in warning for name, warning in zip(names, warnings, strict=True))


@pytest.mark.parametrize("key", ["title", "caption"])
def test_a_text_command_in_a_plain_line_is_a_warning(key):
    (warning,) = talk(rf"{key} = 'A \emph{{top}} with $\omega$'").warnings
    assert rf"slide 2, {key}: \emph is shown as typed" in warning


PIECES = [
    *"{}[]$%~`*|\n a",
    *(r"\item", r"\item[", r"\textbf{", r"\bf ", r"\begin{enumerate}", r"\end{enumerate}", r"\\", "$x$", "```\n"),
    *(r"\label{a}", r"\eqref{a}", r"\begin{subequations}", r"\end{subequations}", "$$", "|a|\n|-|\n", r"\section{"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_stand_in_reaches_the_slide(pieces):
    for block in blocks_of("".join(pieces)):
        if isinstance(block, Prose):
            shown = block.marker + "".join(span.text for span in block.spans)
            assert tidied(shown) == shown
