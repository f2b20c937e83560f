"""A talk as a PDF and as a deck, read back by other libraries."""

import io
import zipfile
from pathlib import Path

import av
import find_system_fonts_filename
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.enum.action import PP_ACTION
from pypdf import PdfReader
from samples import write
from tosses import save
from words.system_fonts import use_system_font

from gyroscene.app import film

NOTES = ["Ask (first) \\ <b>100%</b> & wait for {nb}.", "角动量 is ω₃", "A long one. " * 300]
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
    expected = ["Opening" + NOTES[0], *NOTES[1:]]
    assert ["".join(page.extract_text().split()) for page in pages] == ["".join(text.split()) for text in expected]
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
    movie, _ = slides[1].shapes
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


WORDY = r"""
[[slide]]
scene = "flip"
title = "The flipping racket"
caption = "Watch the middle axis"
notes = "Ask for a prediction"
[[slide]]
title = "Why it flips"
text = '''
- **Angular** momentum is *fixed*
- 角动量

| Body | Period |
|---|---|
| Hyperion | chaotic |

```python
omega += torque
```
'''
"""


def whether_drawn(page):
    """For each piece of text. Rendering mode 3 draws nothing."""
    found = []
    modes = [0]

    def operator(name, operands, *_):
        if name == b"q":
            modes.append(modes[-1])
        elif name == b"Q":
            modes.pop()
        elif name == b"Tr":
            modes[-1] = operands[0]
        elif name in (b"Tj", b"TJ"):
            found.append(modes[-1] != 3)

    page.extract_text(visitor_operand_before=operator)
    return found


def test_a_slides_words_can_be_searched_but_are_not_drawn_twice(command):
    assert command("render", write(WORDY, "talk.toml"), "-o", "talk.pdf", "--no-notes", *SMALL)[0] == 0
    pages = PdfReader("talk.pdf").pages
    first, second = (" ".join(page.extract_text().split()) for page in pages)
    assert first == "The flipping racket Watch the middle axis"
    for words in ("Why it flips", "Angular momentum is fixed", "角动量", "Hyperion chaotic", "omega += torque"):
        assert words in second
    assert {drawn for page in pages for drawn in whether_drawn(page)} == {False}


def test_the_notes_are_drawn(command):
    assert command("render", write(WORDY, "talk.toml"), "-o", "talk.pdf", *SMALL)[0] == 0
    page = PdfReader("talk.pdf").pages[0]
    assert page.extract_text().endswith("Ask for a prediction")
    assert whether_drawn(page)[-1]


def test_no_notes_leaves_no_trace_of_them_in_a_deck(command):
    line = ("render", write(WORDY, "talk.toml"), "-o", "talk.pptx", "--duration", 0, "--no-notes", *SMALL)
    assert command(*line)[0] == 0
    with zipfile.ZipFile("talk.pptx") as deck:
        assert not [name for name in deck.namelist() if "notes" in name or b"prediction" in deck.read(name)]
        assert b"notesMasterIdLst" not in deck.read("ppt/presentation.xml")
    assert "only a talk has notes" in command("render", "flip", "-o", "a.png", "--no-notes")[2]


def test_a_deck_lists_its_notes_master_and_a_click_anywhere_advances_it(command):
    assert command("render", write(WORDY, "talk.toml"), "-o", "talk.pptx", "--duration", 0, *SMALL)[0] == 0
    with zipfile.ZipFile("talk.pptx") as package:
        root = etree.fromstring(package.read("ppt/presentation.xml"))
        links = etree.fromstring(package.read("ppt/_rels/presentation.xml.rels"))
    order = [etree.QName(child).localname for child in root]
    assert order[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    masters = [link.get("Id") for link in links if link.get("Type").endswith("/notesMaster")]
    assert root[1][0].values() == masters
    assert dict(root[3].attrib) == {"cx": "12192000", "cy": "6858000"}
    for slide in Presentation("talk.pptx").slides:
        top = slide.shapes[-1]
        assert (top.left, top.top, top.width, top.height) == (0, 0, 12192000, 6858000)
        assert top.click_action.action == PP_ACTION.NEXT_SLIDE
        assert top.element.xpath("p:spPr/a:solidFill//a:alpha/@val") == ["0"]


@pytest.mark.parametrize("table", ["OS/2", "post"])
def test_a_system_font_that_lacks_a_table_still_sets_the_notes(command, table):
    with TTFont("blocks.ttf") as font:
        del font[table]
        font.save("lacking.ttf")
    Path("lacking.ttf").replace("blocks.ttf")
    assert command("render", write(TALK, "talk.toml"), "-o", "talk.pdf", *SMALL)[0] == 0
    assert "角动量" in PdfReader("talk.pdf").pages[1].extract_text()


@pytest.mark.parametrize(("name", "warns"), [("a.docx", True), ("a", False), ("week1.2", False), ("a.old/", False)])
def test_a_folder_that_is_named_like_a_file_is_a_warning(command, name, warns):
    status, _, message = command("render", write('[[slide]]\nscene = "flip"', "talk.toml"), "-o", name, *SMALL)
    assert (status, Path(name, "slide-01.png").exists()) == (0, True)
    assert ("is a folder with a PNG for each slide" in message, ".pdf or .pptx" in message) == (warns, warns)


def test_a_still_of_a_log_is_taken_before_the_log_ends(drive):
    save(np.arange(25) / 30, np.tile((0.05, 5, 0.05), (25, 1)), name="log.csv")
    app = drive(talk=write("[[slide]]\nscene = 'flip'\nmodels = ['log.csv', 'euler']", "talk.toml"), size=(320, 180))
    film.slide_still(app.app, 0)
    assert 0.7 < app.player.run.time < 0.8 and not app.lanes[0].stop
