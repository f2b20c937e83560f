"""A log in a lane, however it was written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import FLIP_TOML, ROOT, scene_from, write
from scipy.spatial.transform import Rotation
from tosses import save

from gyroscene import InputError, simulate
from gyroscene.formats.log import read_log

T = np.array([0.0, 0.25, 0.375, 1.5])
OMEGA = np.array([[1, 2, 3], [0.5, -2, 3], [0, 1.25, -3], [4, 5, 6.5]])
BOX3D = (ROOT / "tests/scene/box3d_world.csv").as_posix()


def lane(keys, head=FLIP_TOML):
    return scene_from(f"{head}[[lane]]\nname = 'log'\n{keys}")


@pytest.mark.parametrize(
    ("header", "order", "unit", "options"),
    [
        (
            '"Time (s)","Gyroscope x (rad/s)","Gyroscope y (rad/s)","Gyroscope z (rad/s)"',
            [0, 1, 2],
            1,
            {"form": "{:E}"},
        ),
        ("My toss\n\nseconds_elapsed,z,y,x", [2, 1, 0], 1, {}),
        ("time\twy (°/s)\twx (°/s)\twz (°/s)", [1, 0, 2], 180 / np.pi, {"between": "\t", "encoding": "utf-16"}),
        ("t;ωx;ωy;ωz\ns;rpm;rpm;rpm", [0, 1, 2], 30 / np.pi, {"between": ";", "encoding": "utf-8-sig"}),
        ("# t angularVelocity.x angularVelocity.y angularVelocity.z", [0, 1, 2], 1, {"between": "  "}),
    ],
)
def test_headers_and_dialects(header, order, unit, options):
    log = read_log(save(T, OMEGA[:, order] * unit, header, **options))
    assert log.t == pytest.approx(T) and log.omega == pytest.approx(OMEGA, abs=1e-7)


def test_decimal_commas():
    path = save(T, OMEGA, "t;wx;wy;wz", between=";")
    path.write_text(path.read_text().replace(".", ","))
    assert read_log(path).omega.tolist() == OMEGA.tolist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b,c\n1,2,3\n", "Found: 'a', 'b', 'c'. It needs a time"),
        ("t,wx,wy,wz,gyro x,gyro y,gyro z\n", "could each begin the spin"),
        ("t,wx,wy,wz\n0,1,1,1\n1,x,1,1\n2,1,1,1\n", "line 3, 'wx': expected a number"),
        ("t,wx,wy,wz\n# a note\n#DIV/0!,1,1,1\n2,1,1,1\n", "line 3, 't': expected a number"),
        ("t,wx,wy,wz\n0,1,1,1\n2,1,1,1\n1,1,1,1\n", "line 4: the time goes backwards"),
        ("t,wx,wy,wz\n0,1,1,1\n1,nan,1,1\n", "line 3: a number is not finite"),
        ("t,qw,qx,qy,qz\n0,1,0,0,0\n1,0,0,0,0\n", "line 3: the quaternion"),
        ("t,wx,wy,wz\n0,1e9,1,1\n1,1,1,1\n", "over the limit"),
    ],
)
def test_a_bad_log_is_refused_by_name(text, words):
    write(text, "run.csv")
    with pytest.raises(InputError, match=f"scene.toml: lane 1, recording: .*run.csv: .*{words}"):
        lane("recording = 'run.csv'")


@given(
    st.sampled_from(["t,wx,wy,wz", "t;qw;qx;qy;qz", "model,t,wx,wy,wz", "t wx wy wz"]),
    st.lists(
        st.lists(st.sampled_from(["0", "1", "0,5", "-2.5", "1e29", "1e-300", "", '"', "x", "1:2:3"]), max_size=5),
        max_size=5,
    ),
)
def test_any_log_plays_or_is_refused(header, rows):
    between = header[header.index("t") + 1]
    write("\n".join([header, *map(between.join, rows)]), "run.csv")
    try:
        run = simulate("flip", models=["run.csv"], duration=0.1)["run"]
    except InputError as error:
        assert "run.csv" in str(error)
    else:
        assert np.isfinite(run.q).all() and np.isfinite(run.omega).all()


@pytest.mark.parametrize("scene", ["flip", "tensor"])
def test_our_own_csv_reads_back_and_ends(command, scene):
    assert command("simulate", scene, "--models", "bullet,euler", "--duration", 2, "-o", "out.csv")[0] == 0
    runs = simulate(scene, models=["bullet", "out.csv:bullet"], duration=3)
    assert (runs["out"].stopped_at, runs["out"].reason) == (2, "the recording ends here")
    assert runs["out"].q == pytest.approx(runs["bullet"].q[:121], abs=1e-14)
    assert runs["out"].omega == pytest.approx(runs["bullet"].omega[:121], abs=1e-13)
    assert "several lanes" in command("simulate", scene, "--models", "out.csv")[2]


@pytest.mark.parametrize(("has", "frame"), [("q", "body"), ("omega", "body"), ("omega", "world"), ("both", "world")])
def test_what_is_missing_is_worked_out_at_uneven_times(has, frame):
    true = simulate("flip", duration=5, rate=1200)["euler"]
    rows = np.r_[0, np.cumsum(np.random.default_rng(3).integers(2, 9, 1100))]
    q, omega = true.q[rows], true.omega[rows]
    if frame == "world":
        omega = Rotation.from_quat(q, scalar_first=True).apply(omega)
    q = q[:, [1, 2, 3, 0]] * np.where(rows % 2, 1, -1)[:, None]
    columns = {"q": ("qx,qy,qz,qw", q), "omega": ("wx,wy,wz", omega), "both": ("wx,wy,wz,qx,qy,qz,qw", np.c_[omega, q])}
    save(true.t[rows], columns[has][1], f"time,{columns[has][0]}", "run.csv", "{:.17g}")
    scene = lane(f"recording = 'run.csv'\nframe = '{frame}'", FLIP_TOML + "orientation = [1, 1, 0, 0]\n")
    run = simulate(scene, duration=4)["log"]
    assert not scene.warnings
    assert run.omega == pytest.approx(true.omega[:4801:20], abs=2e-3)
    assert np.abs(np.sum(run.q * true.q[:4801:20], axis=1)) == pytest.approx(1, abs=1e-6)


def test_a_real_engines_log_follows_our_rendition_once_its_frame_is_right():
    assert 'frame = "world"' in lane(f"recording = '{BOX3D}'").warnings[0]
    scene = lane(f"recording = '{BOX3D}'\nframe = 'world'\n[[lane]]\nmodel = 'box3d'")
    runs = simulate(scene, duration=5)
    assert not scene.warnings and runs["log"].omega == pytest.approx(runs["box3d"].omega, abs=5e-3)


def test_a_start_that_differs_is_named():
    other = "[body]\ninertia = [2, 3, 4]\n[start]\nomega = [5, 0, 0]\norientation = [1, 1, 0, 0]\n"
    spin, turn = lane(f"recording = '{BOX3D}'\nframe = 'world'", other).warnings
    assert "(0.05, 5, 0.05), and the scene with (5, 0, 0)" in spin and "turned 90°" in turn


def test_from_and_until_cut_a_log():
    save(T, OMEGA, name="run.csv")
    run = simulate(lane("recording = 'run.csv'\nfrom = 0.25\nuntil = 0.75"))["log"]
    assert (run.omega[0].tolist(), run.stopped_at) == (OMEGA[1].tolist(), 0.5)
    with pytest.raises(InputError, match=r"runs from 0 to 1\.5 s"):
        lane("recording = 'run.csv'\nfrom = 2")
    with pytest.raises(InputError, match="only a recording"):
        lane("model = 'euler'\nfrom = 2")
