"""A talk as a PDF and as a deck, read back by other libraries."""

import io
from pathlib import Path

import av
import find_system_fonts_filename
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from samples import write
from words.system_fonts import use_system_font

from gyroscene.app import film

NOTES = ["Ask (first) \\ <b>100%</b> & wait.", "角动量 is ω₃", "A long one. " * 300]
TALK = f"""
[[slide]]
stage = false
title = "Opening"
notes = '{NOTES[0]}'
[[slide]]
scene = "flip"
pause_at = [0, 0.5]
notes = '{NOTES[1]}'
[[slide]]
notes = '{NOTES[2]}'
"""
SMALL = ("--size", "320x180", "--quality", "fast")


@pytest.fixture(autouse=True)
def chinese_font(monkeypatch):
    use_system_font(monkeypatch, "角动量")


def test_a_handout_has_a_page_for_each_slide_with_its_notes_as_text(command):
    assert command("render", write(TALK, "talk.toml"), "-o", "talk.PDF", *SMALL)[0] == 0
    pages = PdfReader("talk.PDF").pages
    assert ["".join(page.extract_text().split()) for page in pages] == ["".join(notes.split()) for notes in NOTES]
    assert [page.images[0].image.size for page in pages] == [(320, 180)] * 3
    assert pages[2].mediabox.height > pages[1].mediabox.height


def test_a_handout_is_written_on_a_machine_without_fontconfig(command, monkeypatch):
    def missing():
        raise find_system_fonts_filename.FontConfigNotFound

    monkeypatch.setattr(find_system_fonts_filename, "get_system_fonts_filename", missing)
    assert command("render", write(TALK, "talk.toml"), "-o", "talk.pdf", *SMALL)[0] == 0
    assert "isω₃" in "".join(PdfReader("talk.pdf").pages[1].extract_text().split())


def test_a_deck_has_a_video_that_plays_by_itself_a_poster_and_notes(command):
    assert command("render", write(TALK, "talk.toml"), "-o", "talk.pptx", "--duration", 1, "--fps", 8, *SMALL)[0] == 0
    slides = list(Presentation("talk.pptx").slides)
    assert [slide.notes_slide.notes_text_frame.text for slide in slides] == [notes.strip() for notes in NOTES]
    (movie,) = slides[1].shapes
    assert Image.open(io.BytesIO(movie.poster_frame.blob)).size == (320, 180)
    assert slides[1].element.xpath(".//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid") == [str(movie.shape_id)]
    video = next(link.target_part.blob for link in slides[1].part.rels.values() if link.reltype.endswith("/video"))
    frames = np.array([frame.to_ndarray(format="gray") for frame in av.open(io.BytesIO(video)).decode()], float)
    assert (np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2)) > 1).tolist() == [True] * 4 + [False] * 3


@pytest.mark.parametrize("name", ["talk.pdf", "talk.pptx"])
def test_an_interrupted_export_leaves_what_was_there(command, monkeypatch, name):
    def interrupted(app, index, still=film.slide_still):
        if index:
            raise KeyboardInterrupt
        return still(app, index)

    monkeypatch.setattr(film, "slide_still", interrupted)
    write("precious", name)
    assert command("render", write(TALK, "talk.toml"), "-o", name, *SMALL)[0] == 130
    assert Path(name).read_text() == "precious" and not list(Path().glob(".gyro*"))
