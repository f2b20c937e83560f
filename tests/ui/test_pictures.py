"""Every bundled scene and slide is drawn, and its text is whole."""

import itertools
import re

import numpy as np
import pytest
from driver import count
from imgui_bundle import imgui
from samples import ROOT

from gyroscene.app import film
from gyroscene.formats.files import bundled
from gyroscene.ui.kit.painter import Painter
from gyroscene.view.display import Display
from gyroscene.view.palette import PALETTES


def covered(picture, theme):
    """The share of the picture's upper middle that is clearly not the stage."""
    height = picture.shape[0]
    return (abs(picture[height // 6 : height // 2] / 255 - PALETTES[theme]["stage"]).max(axis=2) > 0.2).mean()


def test_every_scene_is_drawn(drive):
    app = drive(size=(640, 360), sidebar=False)
    for name in bundled("scenes"):
        app.workspace.files.open(name)
        assert (
            covered(film.still(app.app, film.default_still_time(app.player.run, app.player.scene) / 3), "dark") > 0.005
        ), name


@pytest.mark.parametrize(("talk", "theme"), list(zip(bundled("talks"), itertools.cycle(PALETTES))))
def test_every_slide_is_drawn(drive, talk, theme):
    app = drive(talk=talk, size=(640, 360), theme=theme)
    for index, slide in enumerate(app.workspace.presenter.talk.slides):
        app.texts.clear()
        assert covered(film.slide_still(app.app, index), theme) > 0.005, index
        assert "$" in slide.words.caption or slide.words.caption in " ".join(app.texts)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize(
    ("scene", "tab"),
    [
        ("flip", "simulation"),
        ("two-rates", "simulation"),
        ("thin-rod", None),
        ("engines", "equations"),
        ("top", "equations"),
    ],
)
def test_text_round_the_lanes_stays_in_the_window_and_never_overlaps(drive, monkeypatch, size, scene, tab):
    app, boxes = drive(scene, size=size, tab=tab or "simulation", sidebar=bool(tab)), []
    app.player.run.go_to(2 * app.player.run.span)
    app.app.settle()
    write = Painter.write

    def noting(painter, canvas, x, y, text, pixels, role="text", font=None, align=0.0, **options):
        width, height = write(painter, canvas, x, y, text, pixels, role, font, align, **options)
        if text and not imgui.internal.get_current_window().name.startswith("sidebar"):
            boxes.append(
                (x - align * width, y + 0.15 * pixels, x + (1 - align) * width, y + height - 0.15 * pixels, text)
            )
            assert pixels >= 20 * min(size[1] / 1080, size[0] / 1440), text
        return width, height

    with monkeypatch.context() as patch:
        patch.setattr(Painter, "write", noting)
        app.frames()
    assert len(boxes) > 30
    assert not [box for box in boxes if box[0] < 0 or box[2] > size[0] or box[3] > size[1] or "…" in box[4]]
    assert not [
        (a, b)
        for a, b in itertools.combinations(boxes, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def test_every_character_that_we_show_has_a_glyph(drive):
    import ast

    painter, shown = drive().app._interface.painter, set()
    for path in ROOT.glob("gyroscene/**/*.toml"):
        shown |= set(path.read_text(encoding="utf-8"))
    for path in ROOT.glob("gyroscene/**/*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        strings = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
        shown |= set(
            "".join(
                node.value
                for node in strings
                if isinstance(node.value, str) and path.parent.name not in ("formats", "words")
            )
        )
    missing = {
        character
        for character in shown
        if re.match(r"\S", character) and character > "~" and not painter.regular.is_glyph_in_font(ord(character))
    }
    assert not missing - {"\u200b"}


def test_large_text_leaves_four_lanes_room_for_their_bodies(drive):
    app = drive("engines")
    usual = count(app.picture()[:, 440:], "z")
    app.workspace.settings = app.workspace.settings._replace(text_size=1.5)
    picture = app.picture()
    assert count(picture[:, 440:], "z") > 0.5 * usual
    for shot, lane in zip(app.app.shots, app.app.layout.lanes, strict=True):
        assert not lane.header.contains(*shot.eye.project(shot.sketches["momentum"].marks[0].tip))


def test_a_remembered_text_size_looks_like_one_just_chosen(drive):
    pictures = []
    for text_size in (1.0, 1.5):
        app = drive("engines", size=(1920, 1080), text_size=text_size, sidebar=False)  # Both get the largest buffer.
        app.workspace.arrange(sidebar=True)
        app.workspace.prefer(text_size=1.5)
        pictures.append(app.picture())
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("quality", [0, 3])
def test_a_smaller_stage_reuses_the_buffer_and_draws_the_same_picture(drive, monkeypatch, quality):
    app = drive("engines")
    app.press("space")
    app.app.level = quality
    first = app.picture()
    app.press("h")
    app.picture()
    monkeypatch.delattr(Display, "texture_buffer")
    app.press("h")
    assert np.abs(app.picture().astype(int) - first).max(axis=2).mean() < 0.01


def test_a_label_that_is_panned_under_the_title_fades(drive, monkeypatch):
    app, drawn = drive(sidebar=False), []
    app.press("space", "r")
    monkeypatch.setattr(
        imgui.ImDrawList, "add_text", lambda _, font, size, corner, color, text, *__: drawn.append((text, corner[0]))
    )
    app.picture()
    x = min(x for text, x in drawn if text == "L")
    app.drag((500, 300), (500 + 100 - x, 300), "shift+mouse1")
    app.picture()
    drawn.clear()
    app.frames()
    assert {"y"} == {text for text, x in drawn if x < 640} & {"L", "y"}
