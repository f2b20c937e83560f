from pathlib import Path

import pytest
from samples import CHECK_TOP_TOML, FLIP_TOML, scene_from, write

from gyroscene import InputError, load_scene
from gyroscene.formats.files import assets, decode

TOP = CHECK_TOP_TOML


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("titel = 'a'\n" + FLIP_TOML, "titel: unknown key .*'title'"),
        (FLIP_TOML.replace("inertia", "inertial"), "body.inertial: .*'inertia'"),
        ("models = ['eular']\n" + FLIP_TOML, "models: .*'euler'"),
        ("models = 'euler'\n" + FLIP_TOML, "models: expected a list"),
        ("models = []\n" + FLIP_TOML, "models: expected at least one"),
        ("models = ['euler', 'EULER']\n" + FLIP_TOML, "two lanes are named"),
        ("models = ['euler-angles']\n" + FLIP_TOML, "cannot describe this scene: it needs a pivot"),
        ("show = ['trial']\n" + FLIP_TOML, "show: .*'trail'"),
        ("camera = {distance = 0}\n" + FLIP_TOML, "camera.distance"),
        ("format = 2\nnovelty = 1\n" + FLIP_TOML, "format: .*Upgrade"),
        ("rate = 0.5\n" + FLIP_TOML, "rate: .*1 to 10,000"),
        ("rate = 10001\n" + FLIP_TOML, "rate: .*1 to 10,000"),
        ("rate = true\n" + FLIP_TOML, "rate: expected a number"),
        (f"rate = {'9' * 400}\n" + FLIP_TOML, "rate: expected a number"),
        ("rate = 5\nRATE = 6\n" + FLIP_TOML, "given twice"),
        (FLIP_TOML.replace("2, 3, 4", "2, 3"), "inertia: expected a list of 3"),
        (FLIP_TOML.replace("2, 3, 4", "2, 0, 4"), "inertia: .*positive"),
        (FLIP_TOML.replace("2, 3, 4", "2, inf, 4"), "inertia: .*finite"),
        (FLIP_TOML.replace("2, 3, 4", "1e-7, 1, 1"), "inertia: .*limit of 1e6"),
        (FLIP_TOML.replace(" 5,", " nan,"), "omega: .*finite"),
        (FLIP_TOML.replace(" 5,", " 10001,"), "omega: .*limit of 10,000"),
        (FLIP_TOML.replace("0.05", ".05"), "line 4.*digit on each side"),
        (FLIP_TOML + "orientation = [0, 0, 0, 0]", "orientation: a zero quaternion"),
        (FLIP_TOML + "rates = {spin = 1}", "rates: .*omega"),
        (FLIP_TOML + "[torque]\ndrag = -1", "drag: .*zero or more"),
        (FLIP_TOML + "[pivot]", "pivot.center_of_mass: this is missing"),
        (FLIP_TOML + "[[lane]]\nmodel = 'ode'\nsubsteps = 1.5", "lane 1, substeps: .*whole number"),
        ("[body]\ninertia = [1, 1, 1]", r"start: this is missing"),
        ("body = 3\nstart = 4", "expected a table"),
        (FLIP_TOML.replace("inertia = [2, 3, 4]", "shape = 'raket'"), "body.shape: .*'racket'"),
        (FLIP_TOML.replace("inertia = [2, 3, 4]", "mesh = 'gone.stl'"), "body.mesh: .*gone.stl: cannot read"),
        (FLIP_TOML.replace("inertia = [2, 3, 4]", 'mesh = "C:\\parts\\a.stl"'), "single quotes"),
        (TOP.replace("0.5", "0"), "mass: .*positive"),
        (TOP.replace("inertia = [2e-3, 2e-3, 8e-4]", "shape = 'top'").replace("[0, 0,", "[1, 0,"), "principal axis"),
        (TOP.replace("euler", "euler-angles").replace("[2e-3,", "[3e-3,"), "I₁ = I₂"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("a" + ".a" * 100_000 + " = 1", "nested far too deeply"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_the_file_the_key_and_the_mend(text, words):
    with pytest.raises(InputError, match=f"scene.toml: .*{words}"):
        scene_from(text)


def test_a_misspelt_scene_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'flip'"):
        load_scene("flp")


CLEAN = 'title = "Café – 5°"\nmodels = ["bullet", "euler"]\n' + FLIP_TOML.replace("[0.05", "[-0.05")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
def test_a_file_as_editors_save_it_reads_like_a_clean_one(encoding, newline):
    Path("saved.toml").write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    assert load_scene("saved.toml") == scene_from(CLEAN)


@pytest.mark.parametrize(
    "changes",
    [
        {"body": "Body", "omega": "OMEGA", "bullet": " Bullet"},
        {'"bullet"': "“bullet”"},
        {"-0": "−0"},
        {" = ": "\u00a0= "},
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(changes):
    typed = CLEAN
    for clean, other in changes.items():
        typed = typed.replace(clean, other)
    assert scene_from(typed) == scene_from(CLEAN)


def test_a_path_written_on_windows_is_found():
    write('[[part]]\nkind = "box"\nsize = [1, 2, 3]\nmass = 12', "parts/Brick.toml")
    scene = scene_from(FLIP_TOML.replace("inertia = [2, 3, 4]", r"shape = 'Parts\brick.TOML'"))
    assert scene.lanes[0].body.inertia == pytest.approx((13, 10, 5))


@pytest.mark.parametrize(
    ("text", "words"),
    [(FLIP_TOML.replace("4]", "6]"), "No real body"), (TOP.replace("0.05", "0.07"), "too small for that mass")],
)
def test_impossible_moments_run_with_a_warning(text, words):
    assert words in scene_from(text).warnings[0]


@pytest.mark.parametrize("text", [TOP, FLIP_TOML.replace("2, 3, 4", "1, 2, 3")])
def test_real_moments_get_no_warning(text):
    assert scene_from(text).warnings == ()


@pytest.mark.parametrize("path", [*assets("talks").iterdir(), *assets("scenes").iterdir()], ids=lambda path: path.stem)
def test_text_with_symbols_is_never_taken_for_another_encoding(path):
    text = path.read_text(encoding="utf-8")
    assert [decode(text.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16")] == [text] * 3
