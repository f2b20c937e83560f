"""Frames, beside release 1.2.0 and panda3d-simplepbr."""

from itertools import filterfalse
from statistics import mean, median, quantiles
from time import perf_counter

from versions import ROOT, Drawer, by_turns, earlier_release

from gyroscene import load_scene
from gyroscene.formats.files import bundled

FULL_HD = "flip --size 1920x1080"


def whole(frames):
    return median(time for _, time in frames)


def in_python(frames):
    return mean(python for python, _ in frames)


def frames():
    with Drawer(f"{FULL_HD} --quality fast") as now, Drawer(f"{FULL_HD} --quality fast", earlier_release()) as then:
        print(now("renderer"))
        drawn = by_turns((now, then), 60, "frames", 6)
        ours, theirs = map(whole, drawn)
        print(f"flip, fast, 1920x1080: {ours:.1f} ms; 1.2.0 {theirs:.1f} ms; {theirs / ours:.2f}x as fast")
    # A software renderer empties the processor's caches between frames, as a GPU does not.
    with Drawer(f"{FULL_HD} --quality fast") as now, Drawer(f"{FULL_HD} --quality fast", earlier_release()) as then:
        for label, pair in (("between drawn frames", drawn), ("alone", by_turns((now, then), 40, "frames", 30, False))):
            ours, theirs = map(in_python, pair)
            print(f"Python, {label}: {ours:.2f} ms; 1.2.0 {theirs:.2f} ms; {theirs / ours:.2f}x as fast")


def _against_flip(names, measure, drawn, count, turns):
    """All get a short look, and the slowest a longer one."""

    def ratio(name, turns):
        other("scene", name)
        own, base = map(measure, by_turns((other, flip), turns, "frames", count, drawn))
        return own / base

    with Drawer(f"{FULL_HD} --quality fast") as other, Drawer(f"{FULL_HD} --quality fast") as flip:
        slowest = sorted(names, key=lambda name: ratio(name, turns))[-10:]
        return ", ".join(f"{name} {ratio(name, 5 * turns):.2f}x" for name in slowest)


def _is_a_crowd(name):
    return bool(load_scene(name).lanes[0].members)


def scenes():
    print("frames against flip:", _against_flip(list(filterfalse(_is_a_crowd, bundled("scenes"))), whole, True, 4, 2))
    print("crowds:", _against_flip(list(filter(_is_a_crowd, bundled("scenes"))), whole, True, 4, 2))


def python():
    """With nothing drawn between, as on a GPU."""
    few_lanes = [name for name in bundled("scenes") if len(load_scene(name).lanes) <= 2]
    print("Python against flip:", _against_flip(few_lanes, in_python, False, 20, 4))
    with Drawer("explorer --quality fast") as now, Drawer("explorer --quality fast", earlier_release()) as then:
        ours, theirs = map(in_python, by_turns((now, then), 20, "frames", 20, False))
        print(f"Python in explorer: {ours:.2f} ms; 1.2.0 {theirs:.2f} ms; {theirs / ours:.2f}x as fast")


def best():
    with Drawer("flip --quality best") as now, Drawer("simplepbr") as peer:
        ours, theirs = map(whole, by_turns((now, peer), 30, "frames", 3))
        print(f"flip, best, 1280x720: {ours:.0f} ms; simplepbr {theirs:.0f} ms; {theirs / ours:.2f}x as fast")


def talks():
    """A second of each slide, the change to it included."""
    for name in bundled("talks"):
        with Drawer("flip --quality fast") as now:
            slides = now("talk", name, 60)
        ratios = [time / whole(slide) for slide in slides for _, time in slide]
        print(f"{name}: slowest in a hundred {quantiles(ratios, n=100)[98]:.2f}x its slide's median")


def start():
    def first_frame(folder):
        began = perf_counter()
        with Drawer("flip", folder) as drawer:
            drawer("frames", 1)
            return perf_counter() - began

    pairs = [(first_frame(ROOT), first_frame(earlier_release())) for _ in range(25)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratio = median(now / then for now, then in pairs)
    print(f"start to first frame: {ours:.2f} s; 1.2.0 {theirs:.2f} s; {ratio:.2f}x as long, pair by pair")
