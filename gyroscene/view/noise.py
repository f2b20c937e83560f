"""Makes smooth, repeating solid noise, from which the shaders draw grain, foil, clouds and continents."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from panda3d import core

_SIDE = 32
_BLUR_WIDTH = 1.13  # The standard deviation of the blur, in texels. It leaves about eight bumps across the texture.


@cache
def noise_texels() -> NDArray[np.uint8]:
    """Return four independent channels of texels. Each is white noise under a Gaussian blur that wraps round."""
    # NumPy's own random numbers would add their import to the start-up time.
    random_bytes = np.frombuffer(Random(1).randbytes(4 * _SIDE**3), np.uint8)
    field = random_bytes.reshape(4, _SIDE, _SIDE, _SIDE).astype(np.float32)
    steps_apart = np.abs(np.subtract.outer(range(_SIDE), range(_SIDE)))
    distances = np.minimum(steps_apart, _SIDE - steps_apart)
    blur = np.exp(-0.5 * (distances / _BLUR_WIDTH) ** 2).astype(np.float32)
    for _ in range(3):  # Blur along the last axis, and then bring the next axis to the end.
        field = np.moveaxis(field @ blur, 1, -1).copy()
    field -= field.mean(axis=(1, 2, 3), keepdims=True)
    texels = np.clip(127.5 + 48 * field / field.std(), 0, 255)
    return np.array(np.moveaxis(texels, 0, -1), np.uint8)


@cache
def noise() -> core.Texture:
    texture = core.Texture("noise")
    texture.setup_3d_texture(_SIDE, _SIDE, _SIDE, core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
    texture.set_ram_image(noise_texels().tobytes())
    texture.minfilter = texture.magfilter = core.SamplerState.FT_linear
    return texture
