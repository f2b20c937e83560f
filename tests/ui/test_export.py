"""Export… in the window. What it writes is held against `render`, and read back by other libraries."""

import tempfile
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from samples import write

from gyroscene.control.export_formats import FORMATS, ExportFormat

TALK = '[[slide]]\nstage = false\ntitle = "Opening"\nnotes = "Ask for a prediction"\n'
SMALL = ("--size", "640x360", "--quality", "fast")


def name_it(app, name):
    app.click("##file name")
    app.press("control+a")
    app.type(f"{name}\n")
    app.frames(2)


def export(app, name, *clicks):
    app.click("Export…", *clicks, "##size", "640×360")
    name_it(app, name)
    assert app.screen.dialog is None, app.texts


def finish(app):
    """With no frames drawn, which would take the export's time."""
    for job in app.workspace.files.jobs:
        job.wait(60)
    app.frames()
    assert "Exported" in app.notices


def pixels_of(path):
    return np.array(Image.open(path).convert("RGB"), int)


def editing(drive, text=TALK):
    app = drive(talk=write(text, "talk.toml"), quality="fast")
    app.press("h")
    app.click("Talk")
    return app


def test_a_picture_is_the_view_at_that_moment_while_the_show_goes_on(drive, command):
    app = drive(quality="fast")
    app.wait(1)
    app.press("space")
    app.type("3")
    time = app.player.run.time
    export(app, "view")
    app.press("space")
    app.type("1")
    app.wait(0.3)
    assert app.player.run.time > time
    finish(app)
    command("render", "flip", "--at", time, "--camera", "top", "-o", "rendered.png", *SMALL)
    assert np.abs(pixels_of("view.png") - pixels_of("rendered.png")).mean() < 0.05


def test_a_picture_in_a_talk_has_the_slides_words(drive, command):
    app = editing(
        drive, TALK + '[[slide]]\nscene = "top"\ntext = "- One\\n- Two"\nreveal = true\npause_at = [0]\nstill_at = 0'
    )
    app.press("page_down")
    export(app, "slide", "Picture")
    finish(app)
    command("render", "talk.toml", "-o", "slides", *SMALL)
    assert np.abs(pixels_of("slide.png") - pixels_of("slides/slide-02.png")).mean() < 0.05


@pytest.mark.parametrize("from_now", [False, True])
def test_a_video_plays_from_the_start_or_from_this_moment(drive, command, from_now):
    app = drive(quality="fast")
    app.wait(1)
    app.press("space")
    app.click("Export…", "Video", "##size", "640×360")
    if from_now:
        app.click("From this moment")
    app.enter("Length", "0.1")
    app.click("Export")
    finish(app)
    with av.open("flip.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode()]
    command("render", "flip", "--at", app.player.run.time if from_now else 0, "-o", "first.png", *SMALL)
    gaps = [np.abs(frame - pixels_of("first.png")).mean() for frame in frames]
    assert (len(frames), np.argmin(gaps)) == (6, 0)
    assert gaps[0] < 3


def test_a_pdf_has_the_unsaved_edits_and_may_leave_out_the_notes(drive):
    app = editing(drive)
    app.click("##Caption box")
    app.type("Unsaved")
    export(app, "mine")
    export(app, "students", "Leave out the notes")
    app.click("##Caption box")
    app.type(" too late")
    finish(app)
    texts = [" ".join(PdfReader(name).pages[0].extract_text().split()) for name in ("mine.pdf", "students.pdf")]
    assert texts == ["Opening Unsaved Ask for a prediction", "Opening Unsaved"]
    assert Path("talk.toml").read_text() == TALK


def test_a_deck_is_exported(drive):
    app = editing(drive)
    export(app, "mine", "Deck")
    finish(app)
    (slide,) = Presentation("mine.pptx").slides
    assert slide.notes_slide.notes_text_frame.text == "Ask for a prediction"


def test_saving_under_the_name_of_a_pdf_leads_to_export(drive):
    app = editing(drive)
    app.click("Save as…")
    name_it(app, "handout.pdf")
    assert app.screen.dialog == "export"
    app.click("Leave out the notes", "##size", "640×360", "Export")
    finish(app)
    assert [path.name for path in Path().glob("handout*")] == ["handout.pdf"]
    assert PdfReader("handout.pdf").pages[0].extract_text().strip() == "Opening"


@pytest.mark.parametrize(
    ("button", "name", "words"),
    [
        ("Save…", "a.docx", "cannot write .docx"),
        ("Export…", "a.jpg", "cannot write .jpg"),
        ("Export…", "a.pdf", "none is open"),
        ("Export…", "nowhere/a.png", "cannot write it"),
    ],
)
def test_what_cannot_be_written_is_said_in_the_dialog(drive, button, name, words):
    app = drive()
    app.click(button)
    name_it(app, name)
    assert app.screen.dialog and words in " ".join(app.texts)
    assert not [path for path in Path().iterdir() if path.is_file()]


def test_a_talk_with_a_broken_formula_is_not_handed_out(drive):
    app = editing(drive)
    app.click("##Text box")
    app.type("$$\\frac{a$$")
    app.click("Export…", "Export")
    assert app.screen.dialog == "export" and not app.workspace.files.jobs
    assert any(text.startswith("slide 1, text") for text in app.texts)


def test_a_stopped_deck_leaves_what_was_there_and_no_scraps(drive, monkeypatch):
    scratch = Path("scratch").absolute()
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    write("precious", "talk.pptx")
    app = editing(drive, '[[slide]]\nscene = "flip"\n' * 20)
    app.click("Export…", "Deck", "##size", "640×360", "Export", "Replace")
    (job,) = app.workspace.files.jobs
    while not list(scratch.rglob("*.mp4")):
        assert not job.done
        job.wait(0.05)
    app.frames()
    assert f"Exporting talk.pptx… {job.percent}%" in app.texts
    app.click("Stop##export 0")
    assert job.done and "not exported" in app.notices
    assert Path("talk.pptx").read_text() == "precious"
    assert not [*scratch.iterdir(), *Path().glob(".gyroscene-*")]


def test_one_more_format_is_one_more_row(drive, command, monkeypatch):
    write("def titles(workspace, path, _):\n    path.write_text(workspace.slide.words.heading)", "code/outline.py")
    monkeypatch.syspath_prepend(Path("code").absolute())
    monkeypatch.setitem(FORMATS, ".html", ExportFormat(".html", "Page", "Its titles.", "talk", "outline:titles"))
    app = editing(drive)
    app.click("Export…", "Page", "Export")
    finish(app)
    assert command("render", "talk.toml", "-o", "other.html")[0] == 0
    assert Path("talk.html").read_text() == Path("other.html").read_text() == "Opening"


def test_a_web_page_has_the_unsaved_edits_and_no_notes(drive):
    app = editing(drive)
    app.workspace.editor.set(title="Typed just now")
    app.click("Export…", "Web page")
    name_it(app, "talk")
    finish(app)
    page = Path("talk.html").read_text(encoding="utf-8")
    assert "Typed just now" in page and "Ask for a prediction" not in page
