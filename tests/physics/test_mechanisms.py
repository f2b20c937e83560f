"""Free joints, stands, forces and strikes, against their closed forms."""

import csv
import io
import json
from math import cos, pi, radians, sin, sqrt
from pathlib import Path

import numpy as np
import pytest
from samples import scene_from, write
from scipy.spatial.transform import Rotation
from scipy.special import ellipk

from gyroscene import InputError, simulate
from gyroscene.scene.models import MODELS
from gyroscene.simulation.run import Run

G = 9.81
JOINTED = Path(__file__).parent / "jointed"
FLYING_MODELS = [name for name in MODELS if name not in ("turns", "slerp", "angle-lerp", "euler-angles")]
BAT = "[body]\nmass = 1\ninertia = [0.06, 0.06, 0.0005]\n[start]\nomega = [0, 0, 0]\n"


def limb(name, joint="hinge", **keys):
    defaults = {"hinge": [0, 0, 0], "axis": [0, 1, 0], "mass": 1, "center": [0, 0, -0.5], "inertia": [0.1, 0.1, 0.01]}
    given = {"name": name, "joint": joint} | defaults | keys
    lines = (f"{key} = {value if key in ('start', 'gear') else json.dumps(value)}" for key, value in given.items())
    return "\n".join(["[[limb]]", *(line for line in lines if not line.endswith("null")), ""])


def run(text, duration, **options):
    return simulate(scene_from(text), duration=duration, models=["euler"], **options)["euler"]


def period_of(t, values):
    rising = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    times = t[rising] - values[rising] * (t[1] - t[0]) / (values[rising + 1] - values[rising])
    return (times[-1] - times[0]) / (len(times) - 1)


@pytest.mark.parametrize("degrees", [5, 90, 170])
def test_a_physical_pendulum_has_the_elliptic_period(degrees):
    period = 4 * sqrt(0.35 / (G * 0.5)) * ellipk(sin(radians(degrees) / 2) ** 2)
    ours = run("[stand]\n" + limb("rod", start=f"{{angle_deg = {degrees}}}"), period, rate=100 / period)
    assert ours.columns["rod.angle"][[25, 50, 100]] == pytest.approx(np.radians([0, -degrees, degrees]), abs=1e-9)


@pytest.mark.parametrize("model", FLYING_MODELS)
def test_every_model_leaves_the_point_beyond_the_centre_of_percussion_still(model):
    scene = scene_from(BAT + "[[strike]]\ntime = 0.1\nat = [0, 0, 0.2]\nworld = [0.02, 0, 0]")
    (ours,) = simulate(scene, duration=0.15, models=[model]).values()
    assert not ours.velocity[5].any() and ours.velocity[-1] == pytest.approx([0.02, 0, 0], abs=1e-7)
    assert ours.velocity[-1, 0] - 0.3 * ours.omega[-1, 1] == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("model", FLYING_MODELS)
def test_every_model_is_pushed_and_turned_by_a_force_at_a_point(model):
    scene = scene_from(BAT + "[[force]]\noffset = [0, 0, 0.1]\nworld = [2, 0, 0]\nfrom = 0.1\nuntil = 0.6")
    (ours,) = simulate(scene, duration=1, models=[model], rate=200).values()
    assert ours.velocity[-1] == pytest.approx([1, 0, 0], abs=1e-4)
    assert ours.omega[-1] == pytest.approx([0, 0.1 / 0.06, 0], abs=1e-4)
    assert ours.position[-1, 0] == pytest.approx(0.25 + 0.4, abs=3e-3)


def test_a_strike_inside_a_step_happens_at_its_own_time_at_any_rate():
    text = BAT + "[[strike]]\ntime = 0.1234\nat = [0, 0.01, 0.2]\nbody = [2, 0, 0]\n" * 2
    slow, fast = (run(text, 1, rate=rate) for rate in (3, 1000))
    assert slow.position[-1] == pytest.approx([4 * (1 - 0.1234), 0, 0], abs=1e-12)
    assert slow.q[-1] == pytest.approx(fast.q[-1], abs=1e-9)


@pytest.mark.parametrize("height", [-0.5, 0, 0.4, 0.7])
def test_a_struck_ball_ends_up_rolling_at_the_textbook_speed(height):
    ball = (
        "[body]\nmass = 0.2\ninertia = [7.2e-5, 7.2e-5, 7.2e-5]\n[start]\nomega = [0, 0, 0]\n[ground]\nfriction = 0.3\n"
    )
    strike = (
        f"[[contact]]\nradii = [0.03, 0.03, 0.03]\n[[strike]]\noffset = [0, 0, {0.03 * height}]\nworld = [0.2, 0, 0]"
    )
    ours = run(ball + strike, 0.6)
    assert ours.velocity[-1, 0] == pytest.approx(5 / 7 * (1 + height), rel=1e-4)
    assert (np.ptp(ours.velocity[1:, 0]) < 1e-4) == (height == 0.4)


@pytest.mark.parametrize("degrees", [0, 40, 60, 80])
def test_a_spool_comes_toward_the_hand_until_the_string_points_at_the_contact(degrees):
    angle = radians(degrees)
    spool = "[body]\ninertia = [0.004, 0.005, 0.004]\n[start]\nomega = [0, 0, 0]\n[ground]\nfriction = 'rolling'\n"
    string = f"offset = [{0.05 * sin(angle)}, 0, {-0.05 * cos(angle)}]\nworld = [{cos(angle)}, 0, {sin(angle)}]"
    ours = run(f"{spool}[[contact]]\nradii = [0.1, 0.1, 0.1]\n[[force]]\n{string}", 1)
    assert ours.velocity[-1, 0] == pytest.approx((cos(angle) - 0.5) / 1.5, abs=1e-9)


def test_a_yo_yo_and_a_weight_on_a_wheel_fall_at_a_fraction_of_g():
    assert run((JOINTED / "yo-yo.toml").read_text(), 1).columns["fall.speed"][-1] == pytest.approx(G / 9, rel=1e-12)
    wheel = limb("wheel", center=[0, 0, 0], inertia=[0.02, 0.03, 0.02])
    weight = limb("weight", "slide", axis=[0, 0, -1], mass=2, inertia=[0, 0, 0], gear="{limb = 'wheel', ratio = 0.05}")
    assert run("[stand]\n" + wheel + weight, 1).columns["weight.speed"][-1] == pytest.approx(G / 7, rel=1e-12)


@pytest.mark.parametrize("degrees", [20, 35.26439, 50])
def test_a_hinged_sticks_tip_falls_at_three_halves_of_g_cos_squared(degrees):
    stick = limb("stick", center=[0.5, 0, 0], inertia=[1e-4, 1 / 12, 1 / 12], start=f"{{angle_deg = {-degrees}}}")
    spin = run("[stand]\n" + stick, 1e-4, rate=10_000).columns["stick.spin"][-1]
    assert spin / 1e-4 * cos(radians(degrees)) == pytest.approx(1.5 * G * cos(radians(degrees)) ** 2, rel=1e-6)


def gyroscope(outer_joint="hinge", spin=600):
    centred = {"center": [0, 0, 0], "inertia": [0.002, 0.0011, 0.0011]}
    return (
        "[stand]\n"
        + limb("outer", outer_joint, axis=[0, 0, 1], mass=0.3, **centred)
        + limb("inner", parent="outer", mass=0.25, center=[0.02, 0, 0], inertia=[0.0006, 0.0008, 0.0012])
        + limb("rotor", parent="inner", axis=[1, 0, 0], start=f"{{spin = {spin}}}", **centred)
    )


def test_a_gyroscope_in_rings_precesses_and_nods_and_falls_if_its_outer_ring_is_locked():
    momentum = 0.002 * 600
    about_the_vertical = 0.0011 + 0.0012 + 0.0001 + 0.0011
    about_the_level = 0.0008 + 0.0001 + 0.0011
    nod = 2 * pi * sqrt(about_the_vertical * about_the_level) / momentum
    ours = run(gyroscope(), 10 * nod, rate=50 / nod)
    assert ours.columns["outer.angle"][-1] / ours.t[-1] == pytest.approx(0.25 * G * 0.02 / momentum, rel=1e-3)
    assert period_of(ours.t, ours.columns["inner.spin"]) == pytest.approx(nod, rel=1e-3)
    assert ours.columns["inner.angle"].max() < 1e-3 < 1.5 < run(gyroscope(None), 0.4).columns["inner.angle"].max()


def test_the_cheap_engine_drops_a_free_limbs_gyroscopic_term_which_is_zero_in_a_plane():
    def apart(text):
        cheap, euler = simulate(scene_from(text), duration=0.5).values()
        return max(abs(cheap.columns[name][-1] - column[-1]) for name, column in euler.columns.items() if "." in name)

    assert apart((JOINTED / "double-pendulum.toml").read_text()) < 1e-10 < 0.1 < apart(gyroscope(spin=80))


@pytest.mark.parametrize("latitude", [-30, 0, 60])
def test_foucaults_pendulum_turns_at_minus_omega_sin_latitude(latitude):
    spin = [0, 0.01 * cos(radians(latitude)), 0.01 * sin(radians(latitude))]
    bob = limb("bob", "ball", center=[0, 0, -1], inertia=[1e-4] * 3, start="{orientation = [1, 0, 0.005, 0]}")
    period = 2 * pi * sqrt(1.0001 / G)
    ours = run(f"[stand]\nspin = {spin}\n{bob}", 20 * period, rate=4 / period)
    q = [ours.columns[f"bob.q{part}"][-1] for part in "wxyz"]
    x, y, _ = Rotation.from_quat(q, scalar_first=True).apply([0, 0, -1])
    assert np.arctan(y / x) == pytest.approx(-spin[2] * 20 * period, abs=1e-3)


def test_a_gyrocompass_swings_about_north_and_inspect_knows_its_period(command):
    centred = {"center": [0, 0, 0], "inertia": [0.001, 0.002, 0.001]}
    ring = limb("ring", axis=[0, 0, 1], start="{angle_deg = 0.5}", **centred)
    text = f"[stand]\nspin = [0, {0.01 * cos(0.9)}, {0.01 * sin(0.9)}]\n{ring}"
    text += limb("rotor", None, parent="ring", spin=100, **centred)
    period = 2 * pi * sqrt(0.002 / (0.002 * 100 * 0.01 * cos(0.9)))
    ours = run(text, 2 * period, rate=20)
    assert period_of(ours.t, ours.columns["ring.angle"]) == pytest.approx(period, rel=1e-3)
    facts = json.loads(command("inspect", write(text, "compass.toml"), "--json")[1])
    assert facts["small_swing_periods"] == pytest.approx([period], rel=1e-3)


def test_a_free_puck_on_a_turntable_goes_straight_in_the_world():
    across = limb("across", "slide", axis=[1, 0, 0], mass=0, inertia=None, start="{distance = 0.3, speed = -0.2}")
    puck = limb("puck", "slide", parent="across", axis=[0, 1, 0], center=[0, 0, 0], start="{speed = -0.5}")
    ours = run(f"[stand]\nspin = [0, 0, 2]\n{across}{puck}", 3)
    on_the_table = np.column_stack([ours.columns["across.distance"], ours.columns["puck.distance"], 0 * ours.t])
    in_the_world = Rotation.from_quat(ours.q, scalar_first=True).apply(on_the_table)
    assert in_the_world == pytest.approx(np.add(np.outer(ours.t, [-0.2, 0.1, 0]), [0.3, 0, 0]), abs=1e-10)


RODS = "[stand]\n" + limb("upper", inertia=[1 / 12, 1 / 12, 1e-4])
RODS += limb("lower", parent="upper", hinge=[0, 0, -1], center=[0, 0, -1.5], inertia=[1 / 12, 1 / 12, 1e-4])


def test_no_double_pendulum_turns_over_without_the_energy_and_each_member_is_timed_as_its_own_lane_is():
    scene = scene_from(f'models = ["euler"]\n{RODS}[crowd]\ncount = 144\nlayout = "angles"\nnudge = 180')
    playing = Run(scene.setup)
    playing.go_to(4)
    flips = playing.now.lanes[0].crowd.first_flips
    first, second = scene.lanes[0].members.angles.T
    is_bound = 3 * np.cos(first) + np.cos(first + second) > 2
    assert is_bound.sum() > 30 and np.isnan(flips[is_bound]).all() and np.isfinite(flips).sum() > 30
    member = np.nanargmin(np.abs(flips - 1.5))
    text = RODS.replace('"upper"\njoint', f'"upper"\nstart = {{angle_deg = {np.degrees(first[member])}}}\njoint')
    alone = run(text + f"start = {{angle_deg = {np.degrees(second[member])}}}", 2.5, rate=1000)
    turns = np.round(np.cumsum([alone.columns["upper.angle"], alone.columns["lower.angle"]], axis=0) / (2 * pi))
    assert alone.t[(turns != turns[:, :1]).any(axis=0).argmax()] == pytest.approx(flips[member], abs=2e-3)


def test_inspect_gives_the_periods_of_small_swings(command):
    periods = [2 * pi / sqrt(3 * G * (1 + sign * 2 / sqrt(7))) for sign in (-1, 1)]
    assert json.loads(command("inspect", write(RODS, "rods.toml"), "--json")[1])[
        "small_swing_periods"
    ] == pytest.approx(periods)
    hanging = "[stand]\n" + limb("bob", "slide", axis=[0, 0, -1], mass=2, spring=50)
    status, text, _ = command("inspect", write(hanging, "spring.toml"))
    assert status == 0 and "1.25663706" in text and "principal" not in text


def test_a_hinge_that_has_made_a_million_turns_still_runs():
    wheel = limb("wheel", center=[0, 0, -0.01], start="{angle_deg = 1e6, spin = 3000}")
    ours = run("[stand]\n" + wheel, 0.2)
    assert ours.stopped_at is None and np.ptp(ours.energy) < 1e-10 * ours.energy[0]


def test_the_csv_has_each_lanes_joints_after_the_released_columns(command):
    lanes = f"[[lane]]\nmodel = 'euler'\nname = 'a'\n{limb('=rod')}[[lane]]\nmodel = 'euler'\n{limb('Bob', 'ball')}"
    path = write("[stand]\n" + lanes.replace("[[limb]]", "[[lane.limb]]"), "two.toml")
    header, first, second = list(csv.reader(io.StringIO(command("simulate", path, "--duration", 0)[1])))
    assert header[12:] == [
        "energy",
        "'=rod.angle",
        "'=rod.spin",
        *(f"bob.{name}" for name in ["qw", "qx", "qy", "qz", "wx", "wy", "wz"]),
    ]
    assert (first[13:16], second[13:16]) == (["0.0", "0.0", ""], ["", "", "1.0"])


def test_a_ball_joints_start_and_columns_are_in_the_bodys_own_axes_whatever_its_principal_ones():
    body = "[body]\ntensor = [[3, 0.5, 0], [0.5, 2, 0.2], [0, 0.2, 2.5]]\n[start]\nomega = [0, 0, 0]\n"
    ours = run(body + limb("bob", "ball", start="{orientation = [0.8, 0.6, 0, 0], omega = [1, 2, 3]}"), 0)
    assert [column[0] for name, column in ours.columns.items() if "." in name] == pytest.approx(
        [0.8, 0.6, 0, 0, 1, 2, 3]
    )


def test_a_spring_that_is_too_stiff_stops_only_its_own_lane_and_names_the_key():
    stiff = limb("rod", spring=1e12, start="{angle_deg = 5}").replace("[[limb]]", "[[lane.limb]]")
    text = f"[stand]\n{limb('rod')}[[lane]]\nmodel = 'euler'\n[[lane]]\nmodel = 'euler'\nname = 'stiff'\n{stiff}"
    runs = simulate(scene_from(text), duration=0.1)
    assert runs["euler"].stopped_at is None
    assert runs["stiff"].reason == "the limb “rod” is too stiff to follow; lower its spring"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (limb("a") + limb("b", mass=0, inertia=None), "limb 2, joint: the joint of .b. can move without moving any"),
        (limb("a", mass=0, inertia=None) + limb("b", parent="a"), "limb 2, joint: the joint of .b. can move"),
        (limb("a", "ball", inertia=[0, 0, 0]), "limb 1, joint: the joint of .a."),
        (limb("a", mass=0), "limb 1, mass: nothing on this stand has any mass"),
        (limb("wheel") + limb("b", gear="{limb = 'weel', ratio = 2}"), "limb 2, gear.limb: .*weel.*wheel"),
        (limb("a", gear="{limb = 'b', ratio = 2}") + limb("b"), "limb 1, gear.limb: .b. must come before"),
        (limb("a", "ball") + limb("b", gear="{limb = 'a', ratio = 2}"), "has a ball joint"),
        ("".join(limb(f"b{n}", "ball") for n in range(9)), "limb 9, joint: a lane can have 24 free coordinates"),
        (limb("arm") + "[[force]]\non = 'arn'\nworld = [1, 0, 0]", "force 1, on: .*arn.*arm"),
        (limb("arm") + "[[strike]]\nworld = [1, 0, 0]", "strike 1, on: nothing can move a stand"),
        (limb("arm") + "[[strike]]\non = 'arm'", "strike 1, world: this is missing"),
        (
            limb("arm") + "[[force]]\non = 'arm'\nbody = [1, 0, 0]\nfrom = 2\nuntil = 1",
            "force 1, until: it must be later",
        ),
        (limb(""), "limb 1, name: this is missing"),
        (limb("a", axis=None), "limb 1, axis: this is missing"),
        (limb("a", "ball", spring=1), "limb 1, spring: a ball joint cannot"),
        (limb("a", None, spring=1), "limb 1, spring: only a free joint has this"),
        (limb("a", "slide", start="{angle_deg = 3}"), "start.angle_deg: a slide .* Use distance or speed"),
        (limb("a") + "[start]\nomega = [0, 0, 1]", "stand.spin is what turns it"),
        ("", "it has nothing to hold"),
    ],
    ids=range(19),
)
def test_bad_input_names_the_key_and_the_fix(text, message):
    with pytest.raises(InputError, match=message):
        scene_from("[stand]\n" + text)


def test_an_unknown_limb_cannot_be_watched():
    with pytest.raises(InputError, match=r"watch: .*bobb.*bob"):
        scene_from("watch = 'bobb'\n[stand]\n" + limb("bob"))


def test_lanes_that_differ_only_in_a_limbs_shape_each_have_their_own():
    hub, rim = simulate("falling-weight", duration=0.5).values()
    assert hub.columns["weight.speed"][-1] > 3 * rim.columns["weight.speed"][-1]
