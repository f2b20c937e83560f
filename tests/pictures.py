"""Draws the gallery's pictures, and the README's. Run it when a bundled scene looks different. It is not a test.

python tests/pictures.py [SCENE ...]
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from PIL import Image  # noqa: E402

from gyroscene import load_scene  # noqa: E402
from gyroscene.app import film  # noqa: E402
from gyroscene.control.player import Player  # noqa: E402
from gyroscene.control.prepared_talk import prepare  # noqa: E402
from gyroscene.control.screen import Screen  # noqa: E402
from gyroscene.control.settings import Settings  # noqa: E402
from gyroscene.control.workspace import Workspace  # noqa: E402
from gyroscene.formats.files import assets, bundled  # noqa: E402
from gyroscene.scene.talk import read_talk  # noqa: E402

MOMENTS = {
    "flip": 3.8,
    "bat": 4.4,
    "cue-ball": 0.2,
    "spool": 0.4,
    "yo-yo": 0.45,
    "falling-weight": 0.8,
    "hinged-stick": 0.24,
    "crowd": 3.6,
    "skater": 1.2,
    "stool": 1,
    "explorer": 44.4,
    "crowd-hyperions": 22,
    "two-turns": 3,
    "drop": 0.3,
    "double-pendulum": 4.8,
    "double-pendulums": 10,
    "gimballed-gyroscope": 0.35,
    "gyrocompass": 27,
    "hammer": 0.9,
    "stool-wheel": 7.5,
    "foucault": 22.5,
    "turntable": 2.4,
    "engines-pendulum": 3,
}
IN_THE_README = ("thrown-racket", "skater", "cat", "tippe-top", "euler-angles", "crowd")


def first_slide(source, size, path=Path("talk.toml")):
    prepared = prepare(read_talk(path, source))
    workspace = Workspace(Player(prepared.scenes[0]), Screen(quality="best"), Settings())
    workspace.present(prepared, 0, read_only=True)
    with film.offscreen_app(workspace, size) as app:
        pixels = film.slide_still(app, 0)
        return Image.fromarray(pixels).convert("RGB"), app.layout


def scene_picture(name):
    """Its bodies alone, with no words round them."""
    show = [overlay for overlay in load_scene(name).show if overlay not in ("plots", "legend")]
    moment = f"still_at = {MOMENTS[name]}" if name in MOMENTS else ""
    picture, layout = first_slide(
        f"[[slide]]\nscene = '{name}'\nheadings = false\nshow = {show}\n{moment}", (1280, 720)
    )
    bottom = layout.lanes[-1].room.bottom
    return picture.crop(layout.window._replace(bottom=bottom).fitted(16 / 9)) if len(layout.lanes) < 2 else picture


if __name__ == "__main__":
    folder = ROOT / "gyroscene/bundled/pictures"
    sheet = Image.new("RGB", (1600, 598))
    for name in sys.argv[1:] or bundled("scenes") + bundled("talks"):
        talk = assets("talks") / f"{name}.toml"
        picture = first_slide(None, (1280, 720), talk)[0] if talk.exists() else scene_picture(name)
        picture.resize((384, 216), Image.Resampling.LANCZOS).save(folder / f"{name}.jpg", quality=80, optimize=True)
        if name in IN_THE_README:
            row, column = divmod(IN_THE_README.index(name), 3)
            sheet.paste(picture.resize((532, 298), Image.Resampling.LANCZOS), (534 * column, 300 * row))
    if len(sys.argv) == 1:
        sheet.save(ROOT / "docs/scenes.jpg", quality=88)
