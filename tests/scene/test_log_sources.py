"""Logs as phones, flight controllers, robots, simulators and engines write them."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
import xlsxwriter
from samples import FLIP_TOML, ROOT, scene_from, write
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation
from tosses import save

from gyroscene import InputError, load_scene, simulate
from gyroscene.formats import log_files
from gyroscene.formats.log import read_log

LOGS = ROOT / "tests/scene/logs"
MOMENTS = np.array([0.5, 0.75, 1])
T = np.arange(76) / 50
DEGREES = 180 / np.pi


def free_body(t, spin=(1, 15, 1), moments=MOMENTS):
    """q, with its scalar first, and ω."""

    def slope(_, state):
        scalar, vector, omega = state[0], state[1:4], state[4:]
        turning = np.r_[-vector @ omega, scalar * omega + np.cross(vector, omega)] / 2
        return np.r_[turning, np.cross(moments * omega, omega) / moments]

    states = solve_ivp(slope, t[[0, -1]], [1, 0, 0, 0, *spin], "DOP853", t, rtol=1e-10, atol=1e-12).y.T
    return states[:, :4], states[:, 4:]


Q, OMEGA = free_body(T)


@pytest.fixture
def fit(command):
    def run(*words):
        status, out, err = command("fit", *words, "--json")
        assert status == 0, err
        return json.loads(out)["flights"], err

    return run


def read(t, columns, header, name="toss.csv", between=","):
    return read_log(save(t, columns, header, name, "{:.19g}", between))


def text_of(header, times):
    return "\n".join([header, *(f"{time},{x},{y},{z}" for time, (x, y, z) in zip(times, OMEGA, strict=False))])


@pytest.mark.parametrize(
    ("name", "start", "end", "spin", "warning"),
    [
        ("arduino.csv", 4, 5.5, 15, "taken to be in rad/s"),
        ("bare-degrees.csv", 4, 5.5, 15, "taken to be in deg/s"),
        ("bare-milliseconds.csv", 0, 3, 12, "taken to be in ms"),
        ("export.zip", 0, 1.5, 15, ""),
        ("flight-controller.csv", 9, 10.5, 15, ""),
        ("microseconds.csv", 9, 10.5, 15, "taken to be in us"),
        ("ros.csv", 1.6e9, 1.6e9 + 1.5, 15, ""),
        ("scalar-last.csv", 0, 3, 12, "q and ω disagree unless q has its scalar last"),
        ("slow-tumble.csv", 0, 37.5, 0.6, ""),
    ],
)
def test_a_sample_gives_its_body(fit, name, start, end, spin, warning):
    (flight,), err = fit(LOGS / name)
    assert flight["principal_moments"] == pytest.approx(MOMENTS, abs=1e-3)
    assert (flight["from"], flight["until"]) == pytest.approx((start, end), abs=1e-5)
    assert flight["omega"][1] == pytest.approx(spin, rel=2e-3)
    warnings = load_scene(LOGS / name).warnings
    assert warning in err and warning in "".join(warnings)
    assert err.count("\n") == len(warnings) == bool(warning)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Accelerometer.csv", "an accelerometer's log.*Open the gyroscope's file"),
        ("commas.csv", "line 2 has 8 cells under 4 names.*Write decimal points"),
        ("rolling-wheel.csv", "no free flight.*a wheel that rolls"),
    ],
)
def test_a_sample_gives_one_message(command, name, words):
    _, out, err = command("fit", LOGS / name)
    assert re.fullmatch(f".*{name}: .*{words}.*\n", out + err)
    with pytest.raises(InputError, match=words):
        load_scene(LOGS / name)


@pytest.mark.parametrize(
    ("header", "per_second", "unit"),
    [
        ("timestamp,xyz[0],xyz[1],xyz[2],xyz_derivative[0],xyz_derivative[1],xyz_derivative[2]", 1e6, 1),
        ("TimeUS,GyrX,GyrY,GyrZ,AccX,T,timestamp", 1e6, 1),
        ("time_boot_ms,rollspeed,pitchspeed,yawspeed,roll,pitch,yaw", 1e3, 1),
        ("time (us), gyroADC[0], gyroADC[1], gyroADC[2], gyroUnfilt[0], gyroUnfilt[1], gyroUnfilt[2]", 1e6, DEGREES),
        ("Time,P (deg/s),Q (deg/s),R (deg/s),P dot (deg/s^2),Q dot (deg/s^2),R dot (deg/s^2)", 1, DEGREES),
        ("Time,/fdm/velocities/p-rad_sec,/fdm/velocities/q-rad_sec,/fdm/velocities/r-rad_sec,a,b,c", 1, 1),
        ("_totl,_time | ____P,rad/s | ____Q,rad/s | ____R,rad/s | _real,_time | missn,_time | _zulu,_time |", 1, 1),
        ("micros(),GyX (dps),GyY (dps),GyZ (dps),AcX,AcY,AcZ", 1e6, DEGREES),
        ("t,wx,wy,wz,gx,gy,gz", 1, 1),
        ("t,wx,wy,wz,a,b,c\n-,-,-,-,-,-,-", 1, 1),
        ("t,wx,wy,wz,gyro_bias_x,gyro_bias_y,gyro_bias_z", 1, 1),
        ("/o/header/stamp,/o/twist/angular/x,/o/twist/angular/y,/o/twist/angular/z,/o/p/x,/o/p/y,/o/p/z", 1, 1),
    ],
)
def test_a_known_header_needs_no_guess(header, per_second, unit):
    log = read((T + 9) * per_second, np.c_[OMEGA * unit, 0.5 + Q[:, :3]], header, between="|" if "|" in header else ",")
    assert log.t == pytest.approx(T + 9) and log.omega == pytest.approx(OMEGA) and not log.notes


def test_ros_2_splits_its_stamp_and_may_have_no_orientation():
    names = ["header.stamp.sec", "header.stamp.nanosec", *(f"orientation.{axis}" for axis in "xyzw")]
    names += [f"orientation_covariance[{index}]" for index in range(9)] + [f"angular_velocity.{axis}" for axis in "xyz"]
    log = read(1700 + T // 1, np.c_[np.round(T % 1 * 1e9), np.zeros((76, 13)), OMEGA], ",".join(names))
    assert log.t == pytest.approx(1700 + T, abs=1e-9) and log.omega == pytest.approx(OMEGA)
    assert log.q is None and not log.notes


def test_ardupilots_sensors_are_not_mixed():
    path = save(np.repeat(T, 2) * 1e6, np.c_[np.arange(152) % 2, np.repeat(OMEGA, 2, 0)], "TimeUS,I,GyrX,GyrY,GyrZ")
    with pytest.raises(InputError, match=r"toss\.csv:1"):
        read_log(path)
    assert read_log(path, "1").omega == pytest.approx(OMEGA)


def test_the_serial_monitors_times_are_passed_over():
    text = text_of("millis,gx,gy,gz", range(0, 1520, 20))
    write(re.sub("(?m)^", "14:02:11.123 -> ", text), "a.txt")
    assert read_log(Path("a.txt")).t == pytest.approx(T)


@pytest.mark.parametrize(
    ("start", "per_second", "unit"),
    [(0, 1e3, "ms"), (9, 1e6, "us"), (1700, 1e6, "us"), (1700, 1e9, "ns"), (1.7e6, 1e9, "ns"), (9e4, 1e9, "ns")],
)
@pytest.mark.parametrize(("names", "columns"), [("wx,wy,wz", OMEGA), ("qw,qx,qy,qz", Q)])
def test_a_count_since_boot_is_guessed_aloud(start, per_second, unit, names, columns):
    log = read((start + T) * per_second, columns, f"timestamp,{names}")
    assert log.t == pytest.approx(start + T, abs=1e-6)
    assert f"taken to be in {unit}," in log.notes[0]


@pytest.mark.parametrize("per_second", [1, 1e3, 1e6, 1e9])
@pytest.mark.parametrize("unit", [1, DEGREES, 30 / np.pi])
def test_q_proves_both_units(per_second, unit):
    log = read(T * per_second, np.c_[Q, OMEGA * unit], "time,qw,qx,qy,qz,gx,gy,gz")
    assert log.t == pytest.approx(T) and log.omega == pytest.approx(OMEGA) and not log.notes


@pytest.mark.parametrize(("slower", "per_second", "unit"), [(25, 1, DEGREES), (1, 1000, 1), (500, 1, DEGREES)])
def test_eulers_equations_prove_units_that_look_right_and_are_not(fit, slower, per_second, unit):
    t = np.arange(0, 1.5, 0.002)
    omega = free_body(t)[1] / slower
    save(t * slower * per_second, omega * unit)
    (flight,), err = fit("toss.csv", "-o", "toss.toml")
    assert flight["principal_moments"] == pytest.approx(MOMENTS, abs=1e-3) and "fits a free body with" in err
    assert simulate("toss.toml", duration=0)["recording"].omega[0] == pytest.approx(omega[0])


def test_a_real_near_sphere_keeps_its_units(fit):
    t = np.arange(2000) / 20
    save(t, free_body(t, (2, 3, 2), np.array([0.99, 0.995, 1]))[1])
    flights, err = fit("toss.csv")
    assert flights[0]["principal_moments"] == pytest.approx([0.99, 0.995, 1], abs=1e-3) and "nearly a sphere" in err


def test_keys_and_flags_name_the_units_and_are_saved(fit, command):
    save(T * 1e6, OMEGA * 30 / np.pi, "time,gx,gy,gz")
    (flight,), err = fit("toss.csv", "--time-units", "us", "--units", "RPM", "-o", "toss.toml")
    assert flight["omega"] == pytest.approx(OMEGA[0], abs=1e-2) and not err
    assert 'time_units = "us"\nunits = "rpm"' in Path("toss.toml").read_text()
    assert not load_scene("toss.toml").warnings
    assert simulate("toss.toml", duration=1, every=0.1)["recording"].omega == pytest.approx(OMEGA[:51:5])
    assert "unknown unit 'mm'" in command("fit", "toss.csv", "--units", "mm")[2]
    with pytest.raises(InputError, match="only a recording"):
        scene_from(f"{FLIP_TOML}[[lane]]\nmodel = 'euler'\nunits = 'rpm'")


@pytest.mark.parametrize(
    ("header", "columns", "words"),
    [
        ("t (s),qw,qx,qy,qz,wx (deg/s),wy (deg/s),wz (deg/s)", np.c_[Q, OMEGA], "q and ω disagree by"),
        ("t,qx,qy,qz,qw,wx,wy,wz", np.c_[Q, OMEGA], "q and ω disagree by"),
        ("t (s),wx (rad/s),wy (rad/s),wz (rad/s)", OMEGA * DEGREES, "Check the units"),
        ("t,q0,q1,q2,q3", (Rotation.from_rotvec([1, 0, 0]) * Rotation.from_quat(Q)).as_quat(), "scalar first"),
        ("t,roll rate (rad/s),pitch rate (rad/s),yaw rate (rad/s)", OMEGA, "about the body's axes"),
        ("t,wx,wy,wz\nmin,mrad/s,mrad/s,mrad/s", OMEGA, "line 2 holds no units that are known"),
        ("t,wx,wy,wz", np.c_[OMEGA, T + 0.5], "every row has 5 cells under 4 names"),
    ],
)
def test_fit_names_a_doubt(fit, header, columns, words):
    save(T, columns, header)
    assert words in fit("toss.csv")[1]


@pytest.mark.parametrize(
    ("header", "columns", "words"),
    [
        ("t,gx,gy,gz", np.round(OMEGA * DEGREES * 16.4), "raw counts"),
        ("t,x,y,z", 9.8 * Q[:, 1:] / np.linalg.norm(Q[:, 1:], axis=1, keepdims=True).clip(0.01), "accelerometer"),
        ("Time (s),Acceleration x (m/s^2),Acceleration y (m/s^2),Acceleration z (m/s^2)", OMEGA, "accelerometer"),
        ("n,a,b,c,d,e", np.c_[OMEGA, np.ones((76, 2))], "Found: 'n', 'a', 'b', 'c', 'd', 'e'. "),
        ("", np.c_[OMEGA, np.ones((76, 2))], "no row of column names"),
    ],
)
def test_what_is_no_spin_is_refused(header, columns, words):
    with pytest.raises(InputError, match=words):
        read(T, columns, header)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y-%m-%d %H:%M:%S.%f+01:00",
        "%d.%m.%Y %H:%M:%S.%f",
        "%m/%d/%y %I:%M:%S.%f %p",
        "%H:%M:%S.%f",
        "%H:%M:%S:%f",
    ],
)
@pytest.mark.parametrize("day", [(1, 2), (12, 31)])
def test_dates_and_clocks_run_past_midnight(form, day):
    times = [(datetime(2025, *day, 23, 59, 59) + timedelta(seconds=t)).strftime(form) for t in T]
    write(text_of("timestamp,wx,wy,wz", times), "a.csv")
    log = read_log(Path("a.csv"))
    assert log.t == pytest.approx(86_399 + T, abs=1e-6) and not log.notes


def test_a_date_that_could_be_either_way_round_is_refused():
    write(text_of("time,wx,wy,wz", ["01/02/2025 10:00:00", "03/02/2025 10:00:00"]), "a.csv")
    with pytest.raises(InputError, match="line 3: cannot tell the day from the month"):
        read_log(Path("a.csv"))


def test_a_clock_too_coarse_for_its_rows_is_named():
    assert "rows repeat the time" in read(T // 0.1 / 10, OMEGA, "t,wx,wy,wz").notes[0]


@pytest.mark.parametrize("line", [2, 4])
@pytest.mark.parametrize("row", ["0.25", "0.25,1,2", "0.25,1,2,3", "0.25,1,2,3,4,5"])
def test_a_ragged_row_is_refused_by_its_line(line, row):
    lines = ["t,wx,wy,wz,other", "0.1,1,2,3,4", "0.2,1,2,4,4", "0.3,1,2,5,4", "0.4,1,2,6,4"]
    lines.insert(line - 1, row)
    write("\n".join(lines), "a.csv")
    with pytest.raises(InputError, match=f"line {line} has {row.count(',') + 1} cells? under 5 names"):
        read_log(Path("a.csv"))


def test_a_remark_and_a_last_row_cut_short_are_named():
    write("t,wx,wy,wz\n0,1,2,3\npaused\n0.1,1,2,4,\n0.2,1", "a.csv")
    log = read_log(Path("a.csv"))
    assert log.t.tolist() == [0, 0.1] and "line 3" in log.notes[0] and "line 5 has 2 cells" in log.notes[1]


def zipped(members):
    with ZipFile("a.zip", "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return Path("a.zip")


def test_sensor_loggers_zip_gives_its_gyroscope(fit):
    others = dict.fromkeys(["Accelerometer.csv", "GyroscopeUncalibrated.csv"], text_of("seconds_elapsed,x,y,z", T / 2))
    log = read_log(zipped({**others, "Gyroscope.csv": text_of("seconds_elapsed,x,y,z", T), "Metadata.csv": "a,b"}))
    assert log.t == pytest.approx(T) and log.omega == pytest.approx(OMEGA) and not log.notes
    assert read_log(Path("a.zip"), "gyroscopeuncalibrated").t == pytest.approx(T / 2)
    assert fit("a.zip:Gyroscope", "-o", "a.toml")[0] and not load_scene("a.toml").warnings


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Accelerometer.csv", "meta/device.csv"], "no gyroscope's table, only 'Accelerometer.csv'"),
        (["one.csv", "two.csv"], "Name one, as in a.zip:one.csv"),
        (["photo.png"], "no table"),
    ],
)
def test_a_zip_with_no_one_log_is_refused(names, words):
    with pytest.raises(InputError, match=words):
        read_log(zipped(dict.fromkeys(names, "")))


def test_a_zip_is_limited_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(log_files, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="unpacked, it is over the limit"):
        read_log(zipped({"Raw Data.csv": "0" * 2000}))


@pytest.mark.parametrize(("name", "words"), [("a.zip", "unpack"), ("a.xls", "unpack"), ("a.ulg", "ulog2csv")])
def test_a_file_that_cannot_be_read_is_named(name, words):
    write("no such thing", name)
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        read_log(Path(name))


@pytest.mark.parametrize("dates", [False, True])
def test_phyphoxs_workbook_gives_its_readings(dates):
    with xlsxwriter.Workbook("a.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm:ss.000"}) as workbook:
        workbook.add_worksheet("Metadata Device").write_row(0, 0, ["property", "value"])
        sheet = workbook.add_worksheet("Raw Data")
        sheet.write_row(0, 0, ["Time (s)", *(f"Gyroscope {axis} (rad/s)" for axis in "xyz")])
        for row, (t, omega) in enumerate(zip(T, OMEGA, strict=True), 1):
            sheet.write_row(row, 0, [datetime(2025, 3, 1, 9) + timedelta(seconds=t) if dates else t, *omega])
    log = read_log(Path("a.xlsx"))
    assert log.t - log.t[0] == pytest.approx(T, abs=1e-6) and log.omega == pytest.approx(OMEGA) and not log.notes


@pytest.mark.parametrize("slower", [5, 100, 2000])
@pytest.mark.parametrize("jolt", [0, 20])
def test_a_slow_tumble_is_found_through_noise(fit, slower, jolt):
    t = np.arange(300) / 100
    omega = (free_body(t)[1] + np.random.default_rng(1).normal(0, 0.05, (300, 3))) / slower
    omega[-2:] += jolt
    save(t * slower, omega, "t (s),wx,wy,wz")
    (flight,), _ = fit("toss.csv", "-o", "toss.toml")
    assert flight["principal_moments"] == pytest.approx(MOMENTS, abs=0.01)
    assert flight["until"] - flight["from"] > 2.7 * slower
    assert simulate("toss.toml", duration=0)


def test_a_gyroscope_at_rest_has_no_flight(fit):
    save(np.arange(6000) / 10, np.random.default_rng(1).normal(0.01, 0.005, (6000, 3)))
    assert fit("toss.csv")[0] == []


def test_a_symmetric_body_neither_flips_nor_saturates(command):
    save(T, free_body(T, (5, 12, 0), np.array([0.3, 1, 1]))[1])
    _, out, err = command("fit", "toss.csv")
    assert "0.300, 1.000, 1.000" in out and "flips" not in out and not err


@pytest.mark.parametrize(
    ("engine", "axes"),  # Each row is one of the engine's axes, in ours.
    [
        ("Unity", [[1, 0, 0], [0, 0, 1], [0, 1, 0]]),
        ("Unreal", [[1, 0, 0], [0, -1, 0], [0, 0, 1]]),
        ("Godot", [[1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    ],
)
def test_the_manuals_recipe_gives_the_engines_picture(engine, axes):
    page = (ROOT / "docs/logs.md").read_text(encoding="utf-8")
    written, spin, moments = re.findall("`(.*?)`", re.search(rf"\| {engine} \|.*", page)[0])

    def converted(recipe, vectors):
        parts = [(-1 if "-" in part else 1) * vectors[..., "xyz".index(part[-1])] for part in recipe.split(", ")]
        return np.stack(parts, axis=-1)

    # Whatever its handedness, an engine does the same arithmetic on its own numbers.
    q, omega = free_body(T, converted(spin, OMEGA[0]), converted(moments, MOMENTS))
    turns = Rotation.from_quat(q, scalar_first=True)
    columns = np.c_[q[:, 0], converted(written, q[:, 1:]), converted(written, turns.apply(omega))]
    save(T, columns, re.search("t,qw.*", page)[0])
    scene = scene_from("models = ['toss.csv']\nrate = 50\n[body]\ninertia = [2, 3, 4]\n[start]\nomega = [1, 15, 1]")
    run = simulate(scene, duration=1.5)["toss"]
    assert not scene.warnings and run.omega == pytest.approx(OMEGA, abs=1e-6)
    drawn = Rotation.from_quat(run.q, scalar_first=True).as_matrix()
    assert drawn == pytest.approx(np.transpose(axes) @ turns.as_matrix() @ axes, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "moments", "warning"),
    [
        ("stale-row.csv", [0.2, 0.8, 1], "line 154 has a time that is out of order"),
        ("roll-pitch-yaw.csv", [0.5, 0.75, 1], ""),
    ],
)
def test_a_sample_gives_the_moments_that_made_it(fit, name, moments, warning):
    (flight,), err = fit(str(LOGS / name))
    assert flight["principal_moments"] == pytest.approx(moments, abs=0.002)
    assert warning in err if warning else not err


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize(
    "wrong_times",
    [{30: T[28]}, {30: 0}, {30: 99}, {0: 99}, {75: 0.5}, {74: 99}, {1: -5}, {10: 0, 11: 0.02, 12: 0.04, 50: 7}],
    ids=str,
)
def test_only_the_rows_that_are_out_of_order_are_dropped(wrong_times, newest_first):
    rows = list(wrong_times)
    times = T.copy()
    times[rows] = list(wrong_times.values())
    order = slice(None, None, -1 if newest_first else 1)
    log = read(times[order], OMEGA[order], "t,wx,wy,wz")
    assert log.t == pytest.approx(np.delete(T, rows))
    assert log.omega == pytest.approx(np.delete(OMEGA, rows, axis=0))
    first_line = 77 - max(rows) if newest_first else min(rows) + 2
    (note,) = log.notes
    assert note.startswith(f"line {first_line} has a time that is out of order")


@pytest.mark.parametrize("times", [np.r_[T[:38], T[:38]], np.r_[T[:7], T[:69]]])
def test_two_runs_in_one_file_are_not_spliced(times):
    with pytest.raises(InputError, match="the time goes backwards"):
        read(times, OMEGA, "t,wx,wy,wz")


@pytest.mark.parametrize(
    ("name", "warns"),
    [
        ("bodyRate_deg_s_{}", False),
        ("gyro_{}_dps", False),
        ("imu.gyro.{} (deg/s)", False),
        ("{} angular velocity (°/s)", False),
        ("Rate{} [deg/s]", True),
        ("{} (deg/s)", True),
        ("{}_vel_deg_per_sec", True),
    ],
)
def test_rates_of_roll_pitch_and_yaw_are_read_and_their_angles_are_not(name, warns):
    rates = ",".join(name.format(axis) for axis in ("Yaw", "Pitch", "Roll"))
    log = read(T, np.c_[Q[:, 1:], OMEGA[:, ::-1] * DEGREES], f"time,roll (deg),pitch (deg),yaw (deg),{rates}")
    assert log.omega == pytest.approx(OMEGA)
    assert any("about the body's axes" in note for note in log.notes) == warns


@pytest.mark.parametrize(
    "name", ["{}", "{} (degrees)", "{}_rads", "attitude.{}", "{} (deg/s^2)", "{} (rad/s²)", "{} rate setpoint"]
)
def test_other_columns_named_for_roll_pitch_and_yaw_are_no_spin(name):
    with pytest.raises(InputError, match="cannot tell which columns"):
        read(T, OMEGA, "time," + ",".join(name.format(axis) for axis in ("roll", "pitch", "yaw")))
