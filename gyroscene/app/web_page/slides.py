"""Writes each slide as plain HTML. A speaker's text is escaped, and a formula is a picture, which can run nothing."""

import io
import re
from base64 import b64encode
from html import escape

import numpy as np
from PIL import Image

from ... import words
from ...formats.syntax import highlighted
from ...view.display import Pixels
from ...view.palette import PALETTES
from ...view.rect import Rect
from ...words.formula import EM, TypesetFormula, formula_of
from ...words.markup import Block, Listing, Spans, TableBlock, line_of, tidied
from ...words.page import lay_out_page
from .. import film
from ..frame import App

_TAGS = {"bold": ("b",), "italic": ("i",), "bold italic": ("b", "i"), "code": ("code",)}
_ALIGNS = {0.0: "left", 0.5: "center", 1.0: "right"}
_WIDEST_PICTURE = 1600
_LUMA = (0.2126, 0.7152, 0.0722)
_LIGHT_INK = 0.8  # A diagram's pale fills must not pass for white lines.
_OVERHANG = 0.1  # The margin round a formula, in ems.
_INDENT = 1.2  # The width of each level of indentation, in ems.


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def colour_rules() -> str:
    """Return CSS that defines a colour variable for each role, following the reader's light or dark setting."""

    def variables(theme: str) -> str:
        colours = {role: bytes(round(255 * part) for part in rgb).hex() for role, rgb in PALETTES[theme].items()}
        return "".join(f"--{role.replace(' ', '-')}:#{digits};" for role, digits in colours.items())

    return f":root{{{variables('dark')}}}@media (prefers-color-scheme:light){{:root{{{variables('light')}}}}}\n"


def _formula(latex: str, inline: bool) -> str:
    """Return the HTML for a formula: an SVG picture, or its LaTeX as code if it cannot be typeset."""
    formula = formula_of(latex, inline)
    if not isinstance(formula, TypesetFormula):
        return f"<code>{escape(latex)}</code>"

    def painted(found: re.Match[str]) -> str:
        """Replace a fill or a stroke that names a colour role with that role's CSS variable."""
        attribute = found[1]
        colour = found[2].lower()
        role = "text" if colour in ("black", "currentcolor") else colour
        return f'{attribute}="var(--{role})"' if role in PALETTES["dark"] else found.group()

    width = formula.width + _OVERHANG
    height = formula.above + formula.below + 2 * _OVERHANG
    box = f"0 {-EM * (formula.above + _OVERHANG):.0f} {EM * width:.0f} {EM * height:.0f}"
    drawing = re.sub(r'(fill|stroke)="(\w+)"', painted, formula.drawing)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="{box}" '
        f'fill="var(--text)"><style>{colour_rules()}</style>{drawing}</svg>'
    )
    style = f"--width:{width:.3f}em;vertical-align:{-formula.below - _OVERHANG:.3f}em"
    image = f'<img class="formula" alt="{escape(latex)}" src="{data_url("image/svg+xml", svg.encode())}">'
    return f'<span class="maths" style="{style}">{image}</span>'


def _spans(spans: Spans) -> str:
    pieces = []
    for text, style in spans:
        piece = _formula(text, style == "maths") if style in ("maths", "display") else escape(text)
        for tag in _TAGS.get(style, ()):
            piece = f"<{tag}>{piece}</{tag}>"
        pieces.append(piece)
    return "".join(pieces)


def _line(text: str) -> str:
    return _spans(line_of(text, maths=words.available()).spans)


def _block(block: Block) -> str:
    """Return the HTML for a code listing, a table or a paragraph."""
    if isinstance(block, Listing):
        lines = highlighted(block.code, block.language)
        runs = (
            "".join(f'<span style="color:var(--{role})">{escape(text)}</span>' for text, role in line) for line in lines
        )
        return "<pre>" + "\n".join(runs) + "</pre>"
    if isinstance(block, TableBlock):
        rows = (zip(row, block.aligns, strict=True) for row in block.rows)
        cells = (
            "".join(f'<td style="text-align:{_ALIGNS[align]}">{_spans(cell)}</td>' for cell, align in row)
            for row in rows
        )
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"
    marker = f'<span class="marker"><bdi>{escape(block.marker)}</bdi></span>' if block.marker else ""
    kind = "display" if block.is_formula else "prose"
    margin = _INDENT * block.indent
    return f'<p class="{kind}" dir="auto" style="margin-left:{margin:.2f}em">{marker}{_spans(block.spans)}</p>'


def _image(css_class: str, pixels: Pixels, description: str, rect: Rect | None = None) -> str:
    """Return an <img> element. The picture is encoded afresh, so that it keeps no metadata from its file."""
    image = Image.fromarray(pixels)
    if rect:
        image = image.crop((round(rect.left), round(rect.top), round(rect.right), round(rect.bottom)))
    file = io.BytesIO()
    image.save(file, "WEBP", quality=86)
    return (
        f'<img class="{css_class}" alt="{escape(tidied(description))}" src="{data_url("image/webp", file.getvalue())}">'
    )


def _ink_class(pixels: Pixels) -> str:
    """Return the class that gives a transparent picture a backing against which it shows in either theme."""
    opacity = pixels[..., 3] / 255
    if opacity.min() == 1 or not opacity.any():
        return ""
    brightness = np.average(pixels[..., :3] @ _LUMA, weights=opacity) / 255
    return " light-ink" if brightness > _LIGHT_INK else " dark-ink"


def _stage(app: App, pixels: Pixels) -> str:
    scene = app.workspace.player.scene
    lanes = ", ".join(lane.spec.heading for lane in scene.lanes)
    rect = app.layout.stage._replace(top=app.layout.banner.bottom)
    return f'<div class="stage">{_image("still", pixels, f"{scene.title}: {lanes}", rect)}</div>'


def _caption(text: str) -> str:
    return f'<p class="caption" dir="auto">{_line(text)}</p>' if text else ""


def scene_section(app: App) -> str:
    scene = app.workspace.player.scene
    pixels = film.still(app, film.default_still_time(app.workspace.player.run, scene))
    description = escape(tidied(scene.description))
    return f'<section class="slide">{_stage(app, pixels)}<p class="caption" dir="auto">{description}</p></section>'


def slide_section(app: App, index: int, notes: bool) -> str:
    """Go to a slide, and return it as an HTML section: its words, a still of its stage, its caption and any notes."""
    pixels = film.slide_still(app, index)
    slide = app.workspace.slide
    assert slide
    page = slide.words.page
    parts = [f'<h2 dir="auto">{_line(page.title)}</h2>'] if page.title else []
    parts += map(_block, page.blocks)
    if picture := slide.words.picture:
        width = round(_WIDEST_PICTURE * min(picture.aspect, 1))
        drawn = picture.pixels(width, round(width / picture.aspect))
        parts.append(_image(f"picture{_ink_class(drawn)}", drawn, slide.words.heading))
    if slide.equations:  # Live equations are cut out of the still, from the part of the panel below the words.
        panel = app.layout.panel._replace(bottom=app.layout.caption.top)
        if parts and words.available():
            _, equations_top, _, _ = lay_out_page(page, panel.width, panel.height, app.layout.unit).rest
            panel = panel._replace(top=panel.top + equations_top)
        parts.append(_image("picture still-equations", pixels, f"Equations: {', '.join(slide.equations)}", panel))
    if not slide.stage:
        layout = "alone"
    elif page.needs_a_panel:
        layout = "beside"
    else:
        layout = "banner"
    html = f'<div class="words">{"".join(parts)}</div>' if parts else ""
    html += _stage(app, pixels) if slide.stage else ""
    html += _caption(slide.words.caption)
    if notes and slide.words.notes:
        html += f'<p class="notes" dir="auto">{escape(tidied(slide.words.notes).strip())}</p>'
    return f'<section class="slide {layout}" aria-label="Slide {index + 1}">{html}</section>'
