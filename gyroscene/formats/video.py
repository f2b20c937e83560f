"""Writes frames as MP4 or GIF, one at a time, so that memory stays flat."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, missing_extra
from .writing import atomic_write

Frames = Iterable[NDArray[np.uint8]]

# These are codes from ITU-T H.273.
_BT709 = 1
_SRGB = 13


def save_video(frames: Frames, path: Path, fps: Fraction, color_samples: Frames = ()) -> None:
    """Encode frames as MP4 or GIF, by the path's suffix. A GIF's palette is chosen from `color_samples`."""
    try:
        import av
    except ImportError:
        raise missing_extra("video", f"{path}: writing video") from None

    kind = path.suffix.lower()[1:]
    # This puts an MP4's index first, so that it can play before it has all been loaded.
    options = {"movflags": "+faststart"} if kind == "mp4" else {}
    try:
        # The prefix "file:" stops FFmpeg from taking the start of a path with a colon for a protocol.
        with atomic_write(path) as temporary, av.open(f"file:{temporary}", "w", kind, options) as container:
            pictures = _paletted_frames(frames, color_samples, fps) if kind == "gif" else _yuv420_frames(frames)
            first = next(pictures)  # The stream takes its size and its format from the first frame.
            codec = "gif" if kind == "gif" else "libx264"
            stream: Any = container.add_stream(codec, rate=fps)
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
            container.mux(stream.encode())  # With no frame, the encoder gives up the frames that it still holds.
    except av.FFmpegError as error:
        raise InputError(f"{path}: cannot write the video ({error.strerror}). Try another size or path.") from None


def _yuv420_frames(frames: Frames) -> Iterator[Any]:
    """Convert frames to yuv420p, which slide software requires, padding each side to an even length."""
    import av

    for pixels in frames:
        height, width, _ = pixels.shape
        if height % 2 or width % 2:
            pixels = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
        yield av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(format="yuv420p", dst_colorspace="ITU709")


def _timed_frame(pixels: NDArray[np.uint8], number: int, fps: Fraction) -> Any:
    import av

    frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
    frame.pts = number
    frame.time_base = 1 / fps
    return frame


def _add_source(graph: Any, like: Any, fps: Fraction) -> Any:
    """Add an input to a filter graph, for frames of the same size and format as `like`."""
    return graph.add_buffer(width=like.width, height=like.height, format=like.format, time_base=1 / fps)


def _paletted_frames(frames: Frames, color_samples: Frames, fps: Fraction) -> Iterator[Any]:
    """Convert frames to the colours of a single palette, which is chosen from the samples.

    There must be at least one sample, and the samples must be of the same size as the frames.
    """
    import av

    # First, one filter graph makes a palette from all the samples.
    palette_graph: Any = av.filter.Graph()
    for number, pixels in enumerate(color_samples):
        sample = _timed_frame(pixels, number, fps)
        if number == 0:
            source = _add_source(palette_graph, sample, fps)
            generator = palette_graph.add("palettegen", "max_colors=128")
            palette_graph.link_nodes(source, generator, palette_graph.add("buffersink")).configure()
        palette_graph.push(sample)
    palette_graph.push(None)
    palette = palette_graph.pull()

    # Then a second graph maps each frame to that palette.
    paint_graph: Any = av.filter.Graph()
    frame_input = _add_source(paint_graph, sample, fps)
    palette_input = _add_source(paint_graph, palette, fps)
    mapper = paint_graph.add("paletteuse", "dither=none")
    frame_input.link_to(mapper, 0, 0)
    palette_input.link_to(mapper, 0, 1)
    sink = paint_graph.add("buffersink")
    paint_graph.link_nodes(mapper, sink).configure()
    palette.pts = 0
    palette_input.push(palette)
    palette_input.push(None)

    timed_frames = (_timed_frame(pixels, number, fps) for number, pixels in enumerate(frames))
    for frame in chain(timed_frames, [None]):  # None ends the stream, which flushes the graph.
        frame_input.push(frame)
        try:
            while True:
                yield sink.pull()
        except (BlockingIOError, EOFError):  # The graph needs another frame, or has finished.
            continue
