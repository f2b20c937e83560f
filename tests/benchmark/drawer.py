"""Draws frames when asked. It is whichever gyroscene is in the current folder, started as `bench`, or else the peer."""

import ctypes
import gc
import json
import sys
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

sys.path.insert(0, str(Path.cwd()))


def serve(compose, draw, **more):
    finish = ctypes.CDLL("libGL.so.1").glFinish

    def frames(count, drawn=True, first=lambda: None):
        """For each, the milliseconds in Python, and in all."""
        times = []
        for number in range(count):
            start = perf_counter()
            first() if number == 0 else None
            compose()
            composed = perf_counter()
            if drawn:
                draw()
                finish()
            times.append((1000 * (composed - start), 1000 * (perf_counter() - start)))
        return times

    for name, *arguments in map(json.loads, sys.stdin):
        answer = frames(*arguments) if name == "frames" else more[name](frames, *arguments)
        print(json.dumps(answer), flush=True)


def ours(app):
    def scene(_, name):
        app.workspace.files.open(name)
        player = app.workspace.player
        player.run.go_to(0.01 if getattr(player.scene, "loop", None) else player.run.span / 5)
        app.settle()

    def talk(frames, name, count):
        from gyroscene.control.prepared_talk import prepare
        from gyroscene.formats.files import locate
        from gyroscene.scene.talk import read_talk

        app.workspace.present(prepare(read_talk(locate(name, "talk", "talks"))), 0)
        app.warm_up()
        gc.collect()
        gc.freeze()
        presenter = app.workspace.presenter
        return [frames(count, first=lambda n=n: presenter.open(n)) for n in range(len(presenter.talk.slides))]

    app.settle()
    (getattr(app, "throttle_redraws", None) or app.go_live)()  # The second is its name in release 1.2.0.
    gc.freeze()
    serve(
        lambda: app.compose(1 / 60), app.display.draw, scene=scene, talk=talk, renderer=lambda _: app.display.renderer
    )
    return {"done": True}


def simplepbr_boxes():
    """Two boxes and a floor, as large as ours, with one light, four samples and no shadows."""
    from panda3d import core

    core.load_prc_file_data(
        "",
        "load-display p3headlessgl\nwin-size 1280 720\naudio-library-name null\nprint-pipe-types 0\nnotify-level fatal",
    )
    import simplepbr
    from direct.showbase.ShowBase import ShowBase

    base = ShowBase(windowType="offscreen")
    base.pipeline = simplepbr.init(msaa_samples=4, enable_shadows=False)
    card, boxes = core.CardMaker("side"), [base.render.attach_new_node("box") for _ in range(2)]
    card.set_frame(-1, 1, -1, 1)
    card.set_has_normals(True)
    floor = base.render.attach_new_node(card.generate())
    floor.set_pos_hpr_scale((0, 0, -1.25), (0, -90, 0), (20, 20, 20))
    for box, x in zip(boxes, (-1.2, 1.2), strict=True):
        box.set_pos_hpr_scale((x, 0, 0), (0, 0, 0), (0.75, 0.58, 0.33))
        for turn in ((0, 0, 0), (90, 0, 0), (180, 0, 0), (270, 0, 0), (0, 90, 0), (0, -90, 0)):
            side = box.attach_new_node(card.generate())
            side.set_hpr(turn)
            side.set_y(side, -1)
    sun = base.render.attach_new_node(core.DirectionalLight("sun"))
    sun.set_hpr(20, -60, 0)
    base.render.set_light(sun)
    base.render.set_material(core.Material())
    base.cam.set_pos(0, -7, 2)
    base.cam.look_at(0, 0, 0)
    serve(
        lambda: [box.set_hpr(box, 1, 2, 3) for box in boxes],
        base.task_mgr.step,
        picture=lambda _, name: base.win.save_screenshot(name),
    )


if __name__ == "__main__":
    if sys.argv[1] == "simplepbr":
        simplepbr_boxes()
    else:
        from gyroscene.cli import main

        # Standing in for the module leaves the imports to the command, in its own order.
        sys.modules["gyroscene.app.bench"] = SimpleNamespace(measure=ours)
        main(["bench", *sys.argv[1:]])
