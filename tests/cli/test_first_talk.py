"""The tutorial works as it is written."""

import re
from pathlib import Path

from pypdf import PdfReader
from samples import ROOT

import gyroscene


def test_the_tutorial_ends_in_a_talk_in_which_the_missing_line_brings_the_flip(command):
    page = (ROOT / "docs" / "first-talk.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"(?s)Save this as `(.*?)`.*?```toml\n(.*?)```", page):
        Path(name).write_text(text, encoding="utf-8")
    for words in re.findall(r"(?m)^gyroscene ((?:inspect|new|render) .*)", page):
        assert command(*words.split(), *["--size", "320x180"] * words.startswith("render"))[0] == 0
    assert "Uncomment it" in PdfReader("talk.pdf").pages[2].extract_text()

    def flips():
        runs = gyroscene.simulate(gyroscene.load_scene("toss.toml"), duration=5, models=["mine.py", "euler"])
        return [bool(len(run.flips)) for run in runs.values()]

    assert flips() == [False, True]
    Path("mine.py").write_text(Path("mine.py").read_text().replace("# torque = ", "torque = "))
    assert flips() == [True, True]
