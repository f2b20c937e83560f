"""Frames, beside the first release and panda3d-simplepbr."""

from statistics import mean, median, quantiles
from time import perf_counter

from versions import ROOT, Drawer, by_turns, first_release

from gyroscene.formats.files import bundled

FULL_HD = "flip --size 1920x1080"


def whole(frames):
    return median(time for _, time in frames)


def frames():
    with Drawer(f"{FULL_HD} --quality fast") as now, Drawer(FULL_HD, first_release()) as then:
        print(now("renderer"))
        drawn = by_turns((now, then), 60, "frames", 6)
        ours, theirs = map(whole, drawn)
        print(f"flip, fast, 1920x1080: {ours:.1f} ms; 1.0.0 {theirs:.1f} ms; {theirs / ours:.2f}x as fast")
    # A software renderer empties the processor's caches between frames, as a GPU does not.
    with Drawer(f"{FULL_HD} --quality fast") as now, Drawer(FULL_HD, first_release()) as then:
        for label, pair in (("between drawn frames", drawn), ("alone", by_turns((now, then), 40, "frames", 30, False))):
            ours, theirs = (mean(python for python, _ in own) for own in pair)
            print(f"Python, {label}: {ours:.2f} ms; 1.0.0 {theirs:.2f} ms; {theirs / ours:.2f}x as fast")


def scenes():
    """All get a short look, and the slowest a longer one."""

    def against_flip(name, turns):
        other("scene", name)
        own, base = map(whole, by_turns((other, flip), turns, "frames", 4))
        return own / base

    with Drawer(f"{FULL_HD} --quality fast") as other, Drawer(f"{FULL_HD} --quality fast") as flip:
        slowest = sorted(bundled("scenes"), key=lambda name: against_flip(name, 3))[-5:]
        print("against flip:", ", ".join(f"{name} {against_flip(name, 20):.2f}x" for name in slowest))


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

    pairs = [(first_frame(ROOT), first_frame(first_release())) for _ in range(9)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    print(f"start to first frame: {ours:.2f} s; 1.0.0 {theirs:.2f} s; {ours / theirs:.2f}x as long")
