"""Smooth, repeating solid noise, from which grain, foil, clouds and continents are all carved."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray
from panda3d import core

_SIDE = 32
_BUMPS = 4.5


@cache
def noise_texels() -> NDArray[np.uint8]:
    """Return four independent channels of texels, each white noise with only its longer waves left."""
    waves = np.fft.fftfreq(_SIDE, 1 / _SIDE) ** 2
    squared = waves[:, None, None] + waves[None, :, None] + waves[None, None, : _SIDE // 2 + 1]
    # NumPy's own random numbers would add their import to the start-up time.
    random_bytes = np.frombuffer(Random(1).randbytes(4 * _SIDE**3), np.uint8)
    white = np.fft.rfftn(random_bytes.reshape(4, _SIDE, _SIDE, _SIDE), axes=(1, 2, 3))
    field = np.fft.irfftn(white * np.exp(-squared / (2 * _BUMPS**2)) * (squared > 0), (_SIDE,) * 3, axes=(1, 2, 3))
    texels = np.clip(127.5 + 48 * field / field.std(), 0, 255)
    return np.array(np.moveaxis(texels, 0, -1), np.uint8)


@cache
def noise() -> core.Texture:
    texture = core.Texture("noise")
    texture.setup_3d_texture(_SIDE, _SIDE, _SIDE, core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
    texture.set_ram_image(noise_texels().tobytes())
    texture.minfilter = texture.magfilter = core.SamplerState.FT_linear
    return texture
