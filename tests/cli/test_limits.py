"""Each limit is refused before it costs much: under a cap on memory, and in a bounded number of calls."""

import os
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image
from samples import FLIP_TOML, ROOT, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

# Calls measure the work, since seconds depend on the machine and on what else it is doing.
MOST_CALLS = 15_000_000
COUNTING_PROGRAM = """
import cProfile, pathlib, sys
from gyroscene.cli import main

with cProfile.Profile(subcalls=False, builtins=False) as profile:
    status = main(sys.argv[1:])
pathlib.Path("calls").write_text(str(sum(function.callcount for function in profile.getstats())))
sys.exit(status)
"""


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (900_000_000, 900_000_000))


def sparse(name, size, start=b""):
    with Path(name).open("wb") as file:
        file.write(start)
        file.truncate(size)
    return name


def packed_bomb():
    with (
        zipfile.ZipFile("bomb.3mf", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("3D/3dmodel.model", "w") as model,
    ):
        for _ in range(210):
            model.write(b" " * 1_000_000)
    return "bomb.3mf"


def vast_picture():
    """Its header claims 400 million pixels."""
    Image.new("1", (8, 8)).save("a.png")
    data = Path("a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + data[24:29]
    Path("a.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    return "a.png"


def slide(keys):
    return ["present", write(f'[[slide]]\nscene = "flip"\n{keys}')]


def flip_with(table, count):
    return ["simulate", write(FLIP_TOML + table * count)]


BOX_PART = '[[part]]\nkind = "torus"\nradius = 2\ntube = 1\naround = 64\nmass = 1\n'
CASES = {
    "scene": (lambda: ["simulate", sparse("big.toml", 5 * 10**9)], "1 MB"),
    "endless scene": (lambda: ["simulate", "/dev/zero"], "1 MB"),
    "talk": (lambda: ["present", sparse("big.toml", 1_000_001)], "1 MB"),
    "part list": (
        lambda: ["inspect", write(f'[body]\nshape = "{sparse("big.toml", 10**7)}"\n[start]\nomega = [1, 1, 1]')],
        "1 MB",
    ),
    "parts": (
        lambda: [
            "inspect",
            write(f'[body]\nshape = "{write(BOX_PART * 400, "a.toml").name}"\n[start]\nomega = [1, 1, 1]'),
        ],
        "500,000",
    ),
    "mesh bytes": (lambda: ["inspect", sparse("big.stl", 5 * 10**9)], "200 MB"),
    "mesh unpacked": (lambda: ["inspect", packed_bomb()], "200 MB"),
    "stl triangles": (
        lambda: ["inspect", sparse("a.stl", 84 + 50 * 2_000_001, bytes(80) + struct.pack("<I", 2_000_001))],
        "2 million",
    ),
    "obj triangles": (lambda: ["inspect", write("v 0 0 0\n" + "f 1 1 1 1\n" * 1_000_001, "a.obj")], "2 million"),
    "rate": (lambda: ["simulate", write("rate = 1e9\n" + FLIP_TOML)], "10,000"),
    "spin": (lambda: ["simulate", write(FLIP_TOML.replace(" 5,", " 1e30,"))], "10,000"),
    "moments": (lambda: ["simulate", write(FLIP_TOML.replace("[2,", "[1e-30,"))], "1e6"),
    "lanes": (
        lambda: ["run", write(FLIP_TOML + "".join(f"[[lane]]\nmodel='ode'\nname='{n}'\n" for n in range(20_000)))],
        "limit of 4",
    ),
    "picture": (lambda: ["render", "flip", "--size", "99999x99999", "-o", "a.png"], "7680x4320"),
    "pulses": (lambda: flip_with("[[pulse]]\nfrom=0\nuntil=1\n", 30_000), "1,000"),
    "camera keys": (lambda: flip_with("[[camera_path]]\nat=1\n", 30_000), "1,000"),
    "wheels": (lambda: flip_with("[[wheel]]\naxis=[1,0,0]\nmomentum=1\n", 20_000), "8"),
    "eccentricity": (lambda: flip_with("[orbit]\nperiod=1\neccentricity=0.999999\n", 1), "0.9"),
    "log bytes": (lambda: ["fit", sparse("big.csv", 5 * 10**9)], "200 MB"),
    "log rows": (lambda: ["fit", write("t,wx,wy,wz\n" + "1,2,3,4\n" * 2_001_000, "a.csv")], "2,000,000"),
    "model": (lambda: ["simulate", sparse("big.py", 5 * 10**9)], "1 MB"),
    "slides": (lambda: slide("[[slide]]\n" * 90_000), "500"),
    "text": (lambda: slide(f"text = '{'*a $x$ [' * 100_000}'"), "cannot fit"),
    "deep formula": (lambda: slide("text = '$$" + "\\frac{" * 200 + "x" + "}y" * 200 + "$$'"), "slide 1, text"),
    "image bytes": (lambda: slide(f"image = '{sparse('a.png', 5 * 10**9)}'"), "50 MB"),
    "image pixels": (lambda: slide(f"image = '{vast_picture()}'"), "100 million"),
    "unclosed text": (lambda: ["simulate", write("é" + '"""\\' * 200_000)], "TOML"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_limit_is_refused_cheaply_and_by_name(case):
    make, name = CASES[case]
    words = [sys.executable, "-c", COUNTING_PROGRAM, *map(str, make())]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, preexec_fn=capped, env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr[-300:]
    assert name in done.stderr
    assert int(Path("calls").read_text()) < MOST_CALLS
