"""This version and 1.2.0, each drawing in a process of its own, a few frames at a time."""

import atexit
import compileall
import json
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[2]
RELEASE = "ac03122"


@cache
def earlier_release():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["tar", "x"], input=subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT), cwd=folder)
    for source in (Path(folder), ROOT):
        compileall.compile_dir(source / "gyroscene", quiet=1)  # as pip would
    return folder


class Drawer:
    """Runs `drawer.py`, and asks it for things by name."""

    def __init__(self, words, folder=ROOT):
        command, pipe = [sys.executable, HERE / "drawer.py", *words.split()], subprocess.PIPE
        self._process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)

    def __call__(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()


def by_turns(drawers, turns, *request):
    """Each one's frames. A shared machine changes its speed from second to second, so the turns are short."""
    frames = [[] for _ in drawers]
    for turn in range(turns + 1):
        for own, drawer in zip(frames, drawers, strict=True):
            own += drawer(*request) * (turn > 0)
    return frames
