"""Turns a mesh's materials into render states for the shader in textures.glsl."""

from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from ..shapes.material import Material, Texture
from .blending import OVER
from .uniforms import MAPS, MAPS_IN_SRGB, material_rows

_Sampler = core.SamplerState
_WRAPS: dict[str, Any] = {"repeat": _Sampler.WM_repeat, "clamp": _Sampler.WM_clamp, "mirror": _Sampler.WM_mirror}
_BLENDED_ORDER = 2  # The place of a blended material in the "fixed" bin, which is drawn after all that is opaque.

_uploaded: WeakKeyDictionary[Texture, dict[bool, core.Texture]] = WeakKeyDictionary()


def _picture(pixels: NDArray[np.uint8], srgb: bool) -> core.Texture:
    picture = core.Texture("picture")
    layout = core.Texture.F_srgb_alpha if srgb else core.Texture.F_rgba8
    picture.setup_2d_texture(pixels.shape[1], pixels.shape[0], core.Texture.T_unsigned_byte, layout)
    picture.set_ram_image_as(pixels.tobytes(), "RGBA")
    return picture


@cache
def _white() -> core.Texture:
    return _picture(np.full((1, 1, 4), 255, np.uint8), srgb=False)


def _upload(texture: Texture, srgb: bool) -> core.Texture:
    known = _uploaded.setdefault(texture, {})
    if srgb not in known:
        picture = known[srgb] = _picture(texture.pixels, srgb)
        picture.wrap_u, picture.wrap_v = (_WRAPS[way] for way in texture.wrap)
        picture.magfilter = _Sampler.FT_linear if texture.smooth else _Sampler.FT_nearest
        picture.minfilter = _Sampler.FT_linear_mipmap_linear
    return known[srgb]


def render_state_of(material: Material) -> core.RenderState:
    """Return the render state that draws a material. A white texture stands in for each map that it lacks."""
    maps = {name: _upload(texture, name in MAPS_IN_SRGB) for name, texture in material.textures.items()}
    inputs = core.ShaderAttrib.make().set_shader_inputs(
        **{f"{name}Map": maps.get(name, _white()) for name in MAPS},
        **{name: core.Vec4(*row) for name, row in material_rows(material).items()},
    )
    if not material.blended:
        return core.RenderState.make(inputs)
    no_depth_write = core.DepthWriteAttrib.make(core.DepthWriteAttrib.M_off)
    return core.RenderState.make(inputs, OVER, no_depth_write, core.CullBinAttrib.make("fixed", _BLENDED_ORDER))
