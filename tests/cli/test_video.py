import signal
import struct
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from samples import program, run_program, write

from gyroscene.formats.video import save_video


def test_an_mp4_suits_slide_software_and_its_frames_fall_on_exact_times(command):
    assert command("render", "flip", "--at", 3, "--duration", 1, "--fps", 7, "--size", "321x181", "-o", "a.mp4")[0] == 0
    with av.open("a.mp4") as video:
        stream, frames = video.streams.video[0], list(video.decode())
        assert (stream.codec_context.name, stream.pix_fmt, stream.width, stream.height) == ("h264", "yuv420p", 322, 182)
    assert [frame.pts * frame.time_base for frame in frames] == [Fraction(n, 7) for n in range(7)]
    command("render", "flip", "--at", 3 + 5 / 7, "--size", "321x181", "-o", "a.png")
    gaps = [
        np.abs(frame.to_ndarray(format="rgb24")[:181, :321] - np.array(Image.open("a.png"), int)).mean()
        for frame in frames
    ]
    assert np.argmin(gaps) == 5
    assert gaps[5] < 3


def test_an_mp4_says_that_its_colours_are_srgb_and_gives_them_back():
    colors = np.array([(200, 40, 40), (40, 200, 40), (30, 34, 42)], np.uint8)
    save_video([np.full((16, 16, 3), color) for color in colors], Path("a.mp4"), Fraction(1))
    data = Path("a.mp4").read_bytes()
    assert struct.unpack_from(">3H", data, data.index(b"colrnclx") + 8) == (1, 13, 1)  # primaries, curve and matrix
    with av.open("a.mp4") as video:
        pixels = [frame.to_ndarray(format="rgb24")[8, 8] for frame in video.decode()]
        assert video.streams.video[0].codec_context.color_trc == 13
    assert np.abs(np.array(pixels, int) - colors).max() <= 3


def test_a_gif_loops_at_its_rate(command):
    assert command("render", "flip", "--duration", 0.4, "--size", "320x180", "-o", "a.gif")[0] == 0
    command("render", "flip", "--size", "320x180", "-o", "a.png")
    with Image.open("a.gif") as gif:
        assert np.abs(np.array(gif.convert("RGB"), int) - Image.open("a.png")).mean() < 2
        assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (10, 40, 0)


LONG = {
    "a.mp4": ("render", "flip", "--size", "320x180", "--quality", "fast", "--fps", "25"),
    "a.gif": ("render", "flip", "--size", "320x180", "--quality", "fast", "--fps", "25"),
    "a.csv": ("simulate", "flip"),
}


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_leaves_what_was_there(name):
    write("precious", name)
    with subprocess.Popen(program(*LONG[name], "--duration", 1e5, "-o", name), stderr=subprocess.PIPE) as process:
        while not any(path.stat().st_size for path in Path().glob(".gyroscene-*")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait(60)) == (b"", 130)
    assert [(path.name, path.read_text()) for path in Path().iterdir() if path.is_file()] == [(name, "precious")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
@pytest.mark.parametrize("name", LONG)
def test_a_full_disk_leaves_what_was_there(name):
    import resource

    write("precious", name)
    done = run_program(
        *LONG[name], "-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert [(path.name, path.read_text()) for path in Path().iterdir() if path.is_file()] == [(name, "precious")]
