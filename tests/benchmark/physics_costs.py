"""Prints the milliseconds of physics in a frame of each named scene. It runs in either release, from its folder."""

import json
import sys
from time import process_time

sys.path.insert(0, ".")


def cost(name, start=0.0, end=None):
    from gyroscene import load_scene
    from gyroscene.simulation.run import Run

    scene = load_scene(name)
    end = end or min(scene.loop or 4, 10 * scene.speed)
    times = []
    for _ in range(4):  # The first starts any engines, and traces.
        run = Run(scene.setup)
        run.go_to(start)
        began = process_time()
        run.go_to(end)
        times.append(process_time() - began)
    return 1000 * min(times[1:]) / (60 * (end - start) / scene.speed)


if __name__ == "__main__":
    for line in sys.stdin:
        print(cost(*json.loads(line)), flush=True)
