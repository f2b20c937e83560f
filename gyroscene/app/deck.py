"""A talk as a PowerPoint deck: each slide is a video that plays by itself, with its notes."""

import io
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..formats.video import save_video
from ..formats.writing import replacing
from ..scene.talk import Slide, Talk
from ..view.display import Pixels
from ..words.markup import tidied

_WIDTH = 12_192_000  # 13⅓ inches
_USUAL_SECONDS, _MOST_SECONDS = 10.0, 30.0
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


def seconds_for(slide: Slide) -> float:
    """Long enough to reach its last pause."""
    to_the_pause = (max(slide.pause_at, default=0) - slide.start_at) / slide.scene.speed * (1 + 0.5 * slide.slow_flips)
    return min(max(to_the_pause + 0.5, _USUAL_SECONDS), _MOST_SECONDS) if slide.stage else 1.0


def save_deck(talk: Talk, pictures: Iterable[Pixels], counts: list[int], fps: Fraction, path: Path) -> None:
    """`pictures` has, for each slide, its poster and then so many frames."""
    from PIL import Image
    from pptx import Presentation

    deck: Any = Presentation()
    deck.core_properties.title, deck.core_properties.last_modified_by = tidied(talk.title)[:250], ""
    deck.core_properties.author = deck.core_properties.comments = ""
    stream: Iterator[Pixels] = iter(pictures)
    with replacing(path) as temporary, TemporaryDirectory() as folder:
        for slide, count in zip(talk.slides, counts, strict=True):
            still, video = next(stream), Path(folder) / "slide.mp4"
            Image.fromarray(still).save(poster := io.BytesIO(), "JPEG", quality=92, subsampling=0)
            save_video(islice(stream, count), video, fps)
            deck.slide_width, deck.slide_height = size = (
                _WIDTH,
                min(max(_WIDTH * len(still) // len(still[0]), 10**6), 5 * 10**7),
            )
            page = deck.slides.add_slide(deck.slide_layouts.get_by_name("Blank"))
            movie = page.shapes.add_movie(str(video), 0, 0, *size, poster, "video/mp4")
            movie.name = tidied(slide.words.heading) or "Slide"
            _play_by_itself(page, movie.shape_id)
            page.notes_slide.notes_text_frame.text = tidied(slide.words.notes).strip()
        deck.save(str(temporary))


def _play_by_itself(page: Any, shape: int) -> None:
    from pptx.oxml import parse_xml

    video = page.element.xpath(".//p:video")[0]
    video.addprevious(parse_xml(_AUTOPLAY.format(shape=shape)))
    page.element.xpath(".//p:video//p:cond")[0].set("delay", "0")
