"""Writes frames as MP4 or GIF, one at a time, so that memory stays flat."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, missing_extra
from .writing import replacing

Frames = Iterable[NDArray[np.uint8]]

# the codes of ITU-T H.273
_BT709 = 1
_SRGB = 13


def save_video(frames: Frames, path: Path, fps: Fraction, color_samples: Frames = ()) -> None:
    """A GIF's one palette is chosen from `color_samples`."""
    try:
        import av
    except ImportError:
        raise missing_extra("video", f"{path}: writing video") from None

    kind = path.suffix.lower()[1:]
    options = {"movflags": "+faststart"} if kind == "mp4" else {}
    try:
        with replacing(path) as temporary, av.open(f"file:{temporary}", "w", kind, options) as container:
            pictures = _paletted(frames, color_samples, fps) if kind == "gif" else _for_slides(frames)
            first = next(pictures)
            stream: Any = container.add_stream("gif" if kind == "gif" else "libx264", rate=fps)
            stream.width = first.width
            stream.height = first.height
            stream.pix_fmt = first.format.name
            if kind == "mp4":
                stream.options = {"crf": "18", "preset": "veryfast"}
                context = stream.codec_context
                context.colorspace = context.color_primaries = _BT709
                context.color_trc = _SRGB  # A player that honours BT.709's curve would show these pixels too light.
            for number, picture in enumerate(chain([first], pictures)):
                picture.pts = number
                picture.time_base = 1 / fps
                container.mux(stream.encode(picture))
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise InputError(f"{path}: cannot write the video ({error.strerror}). Try another size or path.") from None


def _for_slides(frames: Frames) -> Iterator[Any]:
    """Slide software wants yuv420p, which needs even sides."""
    import av

    for pixels in frames:
        if pixels.shape[0] % 2 or pixels.shape[1] % 2:
            pixels = np.pad(pixels, ((0, pixels.shape[0] % 2), (0, pixels.shape[1] % 2), (0, 0)), "edge")
        yield av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(format="yuv420p", dst_colorspace="ITU709")


def _paletted(frames: Frames, color_samples: Frames, fps: Fraction) -> Iterator[Any]:
    import av

    def picture(pixels: NDArray[np.uint8], number: int) -> Any:
        frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
        frame.pts = number
        frame.time_base = 1 / fps
        return frame

    def source(graph: Any, like: Any) -> Any:
        return graph.add_buffer(width=like.width, height=like.height, format=like.format, time_base=1 / fps)

    chooser: Any = av.filter.Graph()
    for number, pixels in enumerate(color_samples):
        sample = picture(pixels, number)
        if not number:
            chooser.link_nodes(
                source(chooser, sample), chooser.add("palettegen", "max_colors=128"), chooser.add("buffersink")
            ).configure()
        chooser.push(sample)
    chooser.push(None)
    palette = chooser.pull()

    painter: Any = av.filter.Graph()
    inputs = (source(painter, sample), source(painter, palette))
    use = painter.add("paletteuse", "dither=none")
    for index, node in enumerate(inputs):
        node.link_to(use, 0, index)
    painter.link_nodes(use, sink := painter.add("buffersink")).configure()
    palette.pts = 0
    inputs[1].push(palette)
    inputs[1].push(None)
    for frame in chain((picture(pixels, number) for number, pixels in enumerate(frames)), [None]):
        inputs[0].push(frame)
        try:
            while True:
                yield sink.pull()
        except (BlockingIOError, EOFError):
            continue
