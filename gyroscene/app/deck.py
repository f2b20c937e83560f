"""Writes a talk as a PowerPoint deck, in which each slide is a video that plays by itself, with its notes."""

import io
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..control.export_formats import ExportOptions
from ..control.workspace import Workspace
from ..formats.video import save_video
from ..formats.writing import atomic_write
from ..scene.talk import Slide
from ..view.display import Pixels
from ..words.markup import tidied
from . import film
from .frame import App

_WIDTH = 12_192_000  # A slide's width of 13⅓ inches, in English Metric Units.
_USUAL_SECONDS = 10.0
_MOST_SECONDS = 30.0
# The slide's main sequence, with one effect: play the video from its start, as the slide appears.
_AUTOPLAY = """
<p:seq xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" concurrent="1" nextAc="seek">
  <p:cTn id="3" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par>
    <p:cTn id="4" fill="hold">
      <p:stCondLst>
        <p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="3"/></p:cond>
      </p:stCondLst>
      <p:childTnLst><p:par><p:cTn id="5" fill="hold">
        <p:stCondLst><p:cond delay="0"/></p:stCondLst>
        <p:childTnLst><p:par>
          <p:cTn id="6" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold" nodeType="withEffect">
            <p:stCondLst><p:cond delay="0"/></p:stCondLst>
            <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
              <p:cTn id="7" dur="1" fill="hold"/><p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
            </p:cBhvr></p:cmd></p:childTnLst>
          </p:cTn>
        </p:par></p:childTnLst>
      </p:cTn></p:par></p:childTnLst>
    </p:cTn>
  </p:par></p:childTnLst></p:cTn>
  <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
  <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq>
"""


def _seconds_for(slide: Slide) -> float:
    """Return the length of a slide's video, which is long enough to reach its last pause, within a limit."""
    if not slide.stage:
        return 1.0
    to_the_pause = (max(slide.pause_at, default=0) - slide.start_at) / slide.scene.speed
    if slide.slow_flips:
        # Playback slows down in each flip, so allow more time.
        to_the_pause *= 1.5
    return min(max(to_the_pause + 0.5, _USUAL_SECONDS), _MOST_SECONDS)


def write_deck(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    """Write the open talk as a PowerPoint file, in which each slide is a video with a still as its poster."""
    assert workspace.presenter
    talk = workspace.presenter.talk
    fps = Fraction(options.fps or 30).limit_denominator(1001)  # This allows NTSC rates, such as 30000/1001.
    lengths = (_seconds_for(slide) if options.seconds is None else options.seconds for slide in talk.slides)
    counts = [max(round(seconds * fps), 1) for seconds in lengths]
    deck = _empty_deck(talk.title, options.size)
    with (
        atomic_write(path) as temporary,
        TemporaryDirectory() as folder,
        film.offscreen_app(workspace, options.size) as app,
    ):
        # One stream holds each slide's poster and then its frames, so that one progress bar covers the whole deck.
        pictures = iter(options.progress(_pictures(app, counts, fps), len(counts) + sum(counts), "Rendering"))
        video = Path(folder) / "slide.mp4"
        for slide, count in zip(talk.slides, counts, strict=True):
            poster = next(pictures)
            save_video(islice(pictures, count), video, fps)
            page = _add_page(deck, slide, poster, video)
            if options.notes:
                page.notes_slide.notes_text_frame.text = tidied(slide.words.notes).strip()
        if options.notes:
            _list_the_notes_master(deck)
        deck.save(str(temporary))


def _pictures(app: App, counts: list[int], fps: Fraction) -> Iterator[Pixels]:
    """Yield each slide's poster, and then as many frames as `counts` gives for that slide."""
    for index, count in enumerate(counts):
        yield film.slide_still(app, index)
        yield from film.slide_frames(app, index, count, float(fps))


def _empty_deck(title: str, size: tuple[int, int]) -> Any:
    from pptx import Presentation

    deck: Any = Presentation()
    properties = deck.core_properties
    properties.title = tidied(title)[:250]
    properties.author = properties.last_modified_by = properties.comments = ""
    deck.slide_width = _WIDTH
    deck.slide_height = min(max(_WIDTH * size[1] // size[0], 10**6), 5 * 10**7)
    deck.element.sldSz.attrib.pop("type", None)  # The template's slide type says 4:3.
    return deck


def _add_page(deck: Any, slide: Slide, poster: Pixels, video: Path) -> Any:
    """Add a page that this video fills, and return it. The video plays by itself, and a click goes to the next page."""
    from PIL import Image

    jpeg = io.BytesIO()
    Image.fromarray(poster).save(jpeg, "JPEG", quality=92, subsampling=0)
    page = deck.slides.add_slide(deck.slide_layouts.get_by_name("Blank"))
    whole_slide = (0, 0, deck.slide_width, deck.slide_height)
    movie = page.shapes.add_movie(str(video), *whole_slide, jpeg, "video/mp4")
    movie.name = tidied(slide.words.heading) or "Slide"
    _set_autoplay(page, movie.shape_id)
    _advance_on_a_click(page.shapes.add_textbox(*whole_slide))
    return page


def _advance_on_a_click(cover: Any) -> None:
    """Make a shape over the video go to the next slide, since a click on the video would only pause it.

    The shape has a transparent fill, because one with no fill lets clicks through.
    """
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    cover.name = "Next slide"
    cover.text_frame.auto_size = None
    cover.text_frame.word_wrap = True
    cover.fill.solid()
    clear = f'<a:srgbClr {nsdecls("a")} val="000000"><a:alpha val="0"/></a:srgbClr>'
    cover.element.xpath(".//a:solidFill")[0].append(parse_xml(clear))
    link = f'<a:hlinkClick {nsdecls("a", "r")} r:id="" action="ppaction://hlinkshowjump?jump=nextslide"/>'
    cover.element.xpath(".//p:cNvPr")[0].append(parse_xml(link))


def _list_the_notes_master(deck: Any) -> None:
    """List the notes master in the deck. python-pptx does not, and Keynote refuses such a deck."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    if not deck.element.xpath("p:notesMasterIdLst"):
        link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        listing = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
        deck.element.xpath("p:sldMasterIdLst")[0].addnext(parse_xml(listing))


def _set_autoplay(page: Any, shape: int) -> None:
    from pptx.oxml import parse_xml

    video = page.element.xpath(".//p:video")[0]
    video.addprevious(parse_xml(_AUTOPLAY.format(shape=shape)))
    page.element.xpath(".//p:video//p:cond")[0].set("delay", "0")
