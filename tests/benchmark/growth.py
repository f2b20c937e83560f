"""How time grows with the size of the work, and memory with the length of the show."""

import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from versions import ROOT


def log(rows):
    t = np.arange(rows) / 1000
    np.savetxt(
        "log.csv", np.column_stack([t, np.cos(t), np.sin(t), 5 + 0 * t]), "%.9g", ",", header="t,wx,wy,wz", comments=""
    )
    return "simulate flip --models log.csv --duration 1 -o a.csv"


def mesh(triangles):
    import trimesh

    trimesh.creation.torus(1, 0.3, major_sections=triangles // 200, minor_sections=100).export("ring.stl")
    return "inspect ring.stl"


def talk(slides):
    slide = '[[slide]]\nscene = "flip"\nstart_at = {0}\ntitle = "Slide {1}"\ntext = "$x^{{{1}}}$"\n'
    Path("talk.toml").write_text("".join(slide.format(number % 5, number) for number in range(slides)))
    return "render talk.toml --size 640x360 --quality fast -o a.pdf"


def video(seconds):
    return f"render flip --size 640x360 --quality fast --fps 30 --duration {seconds} -o a.mp4"


def scaling():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for work, size in ((log, 100_000), (mesh, 50_000), (talk, 10), (video, 4)):
            times = []
            for words in map(work, (size, 10 * size)):
                began = perf_counter()
                subprocess.run([sys.executable, ROOT / "main.py", *words.split()], check=True, capture_output=True)
                times.append(perf_counter() - began)
            print(f"{work.__name__} of {size:,} and ten times that: {times[0]:.1f} and {times[1]:.1f} s")


def megabytes():
    return round(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20)


def long_run(scene, changes, app):
    app.workspace.files.open(scene)
    app.player.change(changes)
    for second in range(10, 3601, 10):
        app.player.run.go_to(second)
        app.picture()
        if second % 1200 == 0:
            yield megabytes()


def scene_changes(app):
    """In each twenty, one is a mesh with a new texture, and one a model that is then edited."""
    from cubes import CORNERS
    from gltf_files import Gltf

    from gyroscene.formats.files import bundled

    def load(name):
        app.workspace.files.open(name)
        app.until(lambda: not app.workspace.files.jobs)

    names, model = bundled("scenes"), "def step(q, omega, inertia, torque, dt):\n    return q, omega + {}\n"
    for count in range(1, 1001):
        if count % 20 == 5:
            file, pixels = Gltf(), np.random.default_rng(count).integers(0, 256, (1024, 1024, 3))
            file.primitive["attributes"]["TEXCOORD_0"], file.primitive["material"] = file.add(CORNERS[:, :2]), 0
            file.document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": file.texture(pixels)}}]
            load(str(file.save()))
        elif count % 20 == 15:
            Path("mine.py").write_text(model.format(0))
            load("mine.py")
            Path("mine.py").write_text(model.format(count / 1e6))
            before = app.player.run
            app.until(lambda before=before: app.player.run is not before)
        else:
            load(names[count % len(names)])
        app.frames(2)
        app.picture()
        if count % 200 == 0:
            yield megabytes()


def memory():
    from driver import Driver

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shows = {
            "20 simulated minutes of a crowd": partial(long_run, "crowd", {"models": ["euler"]}),
            "20 simulated minutes of a live engine": partial(long_run, "flip", {"models": ["bullet-live"]}),
            "two hundred scene changes": scene_changes,
        }
        for label, show in shows.items():
            app = Driver(quality="fast")
            print(f"MB after each {label}:", *show(app))
            app.close()
