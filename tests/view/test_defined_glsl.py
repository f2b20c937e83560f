"""What GLSL leaves undefined works on Mesa and fails on a GPU, so it is looked for in the source."""

import re

import pytest

from gyroscene.view.shaders import OPTIONS, PROGRAMS, shader_source

DERIVATIVES = {"dFdx", "dFdy", "fwidth", "texture", "textureOffset", "textureProj", "textureProjOffset"}
NOT_NEGATIVE = r"(abs|fract)\(.*\)|max\(.*, 0\.0\)|clamp\(.*, 0\.0, 1\.0\)"


def tokens_of(source):
    """The tokens that are left after comments and #ifdef."""
    defined, conditions, lines = set(), [], []
    for line in re.sub(r"//.*", "", source).splitlines():
        match line.split():
            case ["#ifdef", name]:
                conditions.append(name in defined)
            case ["#else"]:
                conditions[-1] = not conditions[-1]
            case ["#endif"]:
                conditions.pop()
            case ["#define", name, *body]:
                assert not DERIVATIVES.intersection(re.findall(r"\w+", " ".join(body)))
                if all(conditions):
                    defined.add(name)
            case ["#version", _]:
                pass
            case _ if all(conditions):
                assert "#" not in line
                lines.append(line)
    return re.findall(r"[\w.]+|&&|\|\||\S", "\n".join(lines))


def first_outside_brackets(tokens, start, wanted):
    """The index of the first wanted token that leaves no bracket open, counting from `start`."""
    depth = 0
    for index in range(start, len(tokens)):
        if tokens[index] in ("(", "{"):
            depth += 1
        elif tokens[index] in (")", "}"):
            depth -= 1
        if depth <= 0 and tokens[index] in wanted:
            return index
    raise AssertionError("unbalanced brackets")


def functions_of(tokens):
    """Each function's name and body."""
    start = 0
    while start < len(tokens):
        end = first_outside_brackets(tokens, start, (";", "}"))
        declaration = tokens[start : end + 1]
        if tokens[end] == "}" and declaration[0] != "struct":
            yield declaration[1], declaration[declaration.index("{") :]
        start = end + 1


def reaching(functions, words):
    """These words, and every function that comes to one of them."""
    found = words | {name for name, body in functions.items() if words.intersection(body)}
    return words if found == words else reaching(functions, found)


def undefined_derivatives(source):
    """The functions that take one after a discard, or where neighbouring pixels may have gone another way."""
    functions = dict(functions_of(tokens_of(source)))
    deriving = reaching(functions, DERIVATIVES)
    discarding = reaching(functions, {"discard"})
    found = set()
    for name, body in functions.items():
        divergent_until = 0
        for index, token in enumerate(body):
            if token in deriving and index < divergent_until:
                found.add(name)
            if token in discarding or (token == "return" and index < divergent_until):
                divergent_until = len(body)
            elif token in ("if", "else", "for", "while", "do", "switch", "?", "&&", "||"):
                divergent_until = max(divergent_until, first_outside_brackets(body, index, (";", "}")))
    return found


def unguarded_powers(source):
    """The bases of `pow` that are not plainly kept from being negative."""
    tokens = tokens_of(source)
    found = []
    for index, token in enumerate(tokens):
        if token == "pow":
            base = tokens[index + 2 : first_outside_brackets(tokens, index + 2, (",",))]
            text = "".join(base).replace(",", ", ")
            if not re.fullmatch(NOT_NEGATIVE, text) or first_outside_brackets(base, 0, (")",)) != len(base) - 1:
                found.append(text)
    return found


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_does_nothing_that_is_undefined(name):
    vertex, fragment, defines, _ = PROGRAMS[name]
    for file in (f"{vertex}.vert", f"{fragment}.frag"):
        for options in OPTIONS:
            source = shader_source(file, f"{defines} {options}")
            assert not undefined_derivatives(source)
            assert not unguarded_powers(source)


@pytest.mark.parametrize(
    ("body", "undefined"),
    [
        ("y = edge(x); cut(x);", False),
        ("if (x > 0.0) { y = 1.0; } y = edge(x);", False),
        ("cut(x); y = textureLod(map, at, 0.0);", False),
        ("cut(x); y = edge(x);", True),
        ("cut(x); y = texture(map, at);", True),
        ("if (x > 0.0) { y = 1.0; } else { y = dFdx(x); }", True),
        ("for (float i = 0.0; i < x; ++i) y += dFdy(x);", True),
        ("y = x > 0.0 ? edge(x) : 0.0;", True),
        ("if (x > 0.0) { return; } y = edge(x);", True),
    ],
)
def test_an_undefined_derivative_is_noticed(body, undefined):
    helpers = "float edge(float x) { return fwidth(x); } void cut(float x) { if (x < 0.0) { discard; } }"
    assert bool(undefined_derivatives(f"{helpers} void main() {{ {body} }}")) == undefined


@pytest.mark.parametrize("base", ["x", "1.0 + min(x, 0.0)", "abs(x) - abs(y)"])
def test_a_base_that_may_be_negative_is_noticed(base):
    assert unguarded_powers(f"y = pow({base}, 4.0);")
