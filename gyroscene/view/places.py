"""Describes the environments that a body is shown in, each with its lighting and the colours of its backdrop."""

from typing import NamedTuple

from ..physics.rotation import UP, Vec, cross, unit
from .palette import Rgb, rgb

Vec4 = tuple[float, float, float, float]


class Light(NamedTuple):
    """This is an environment's lighting, in linear colours. A face towards the key light shows about its own colour."""

    key: Vec  # The direction of the key light.
    key_color: Rgb
    spread: float  # The tangent of the key light's angular radius.
    nearness: float  # The reciprocal of the key light's distance.
    sky: Rgb
    horizon: Rgb
    ground: Rgb
    fill_color: Rgb
    rim_color: Rgb


class Environment(NamedTuple):
    """An environment is the lighting and the backdrop's colours for one choice of backdrop."""

    light: Light
    paints: dict[str, str]  # The backdrop's colours for each theme, in the order that its shader names them.

    def colors(self, theme: str) -> list[Rgb]:
        return [rgb(digits) for digits in self.paints[theme].split()]

    def light_rows(self, theme: str) -> list[Vec4]:
        """Return rows 1 to 11 of the array in world.glsl. A pale backdrop throws more light back up."""
        light = self.light
        key = unit(light.key)
        right = unit(cross(UP, key))
        bounce = 0.14 if theme == "light" else 0.0
        red, green, blue = (part + bounce for part in light.ground)
        key_rows = [(*key, light.spread), (*light.key_color, light.nearness)]
        ambient = (light.sky, light.horizon, (red, green, blue))
        rest = (*ambient, _FILL, light.fill_color, _RIM, light.rim_color, right, cross(key, right))
        return key_rows + [(*row, 0.0) for row in rest]


_FILL = unit((0.92, -0.38, 0.0))
_RIM = unit((-0.95, 0.25, 0.1))

# fmt: off
_DEEP_SPACE = Light((-0.45, -0.6, 0.66), (1.1, 1.06, 1.0), 0.03, 0.0,
                    (0.2, 0.21, 0.25), (0.22, 0.23, 0.27), (0.17, 0.17, 0.19), (0.4, 0.4, 0.43), (0.45, 0.48, 0.58))
ENVIRONMENTS = {
    "studio": Environment(
        Light((-0.14, -0.53, 0.84), (0.76, 0.72, 0.67), 0.13, 0.17,
              (0.22, 0.24, 0.3), (0.46, 0.48, 0.53), (0.2, 0.22, 0.27), (0.58, 0.6, 0.63), (0.55, 0.65, 0.85)),
        {"dark": "0A0D14 1D2739 2C3850 4A5B7E", "light": "E9ECF3 FFFFFF D9DEE9 A9B4C8"},
    ),
    "table": Environment(
        Light((-0.3, -0.42, 0.86), (0.88, 0.8, 0.68), 0.1, 0.14,
              (0.2, 0.2, 0.23), (0.42, 0.41, 0.42), (0.28, 0.22, 0.17), (0.48, 0.5, 0.55), (0.6, 0.62, 0.72)),
        {"dark": "0B0C11 1E1D22 624530 33200F 3A2F25", "light": "ECE9E6 FFFEFB EEDDC2 CDAF86 FFFFFF"},
    ),
    "ice": Environment(
        Light((-0.14, -0.42, 0.9), (0.8, 0.78, 0.76), 0.08, 0.17,
              (0.22, 0.25, 0.32), (0.44, 0.48, 0.55), (0.32, 0.38, 0.46), (0.56, 0.6, 0.66), (0.55, 0.68, 0.9)),
        {"dark": "080C14 17243A 6C8FB0 B4D0E6 4F6FB8", "light": "E4EAF3 FBFDFF D3E6F5 FFFFFF 9DB4E6"},
    ),
    "pool": Environment(
        Light((-0.14, -0.53, 0.84), (0.8, 0.76, 0.7), 0.13, 0.05,
              (0.22, 0.25, 0.3), (0.46, 0.49, 0.53), (0.14, 0.3, 0.38), (0.58, 0.6, 0.63), (0.5, 0.7, 0.85)),
        {"dark": "080E14 182A3A 0D4468 3C9BC0 082A48", "light": "E6EEF3 FFFFFF 8CCBE8 E4F8FF 5C9CC8"},
    ),
    "orbit": Environment(
        Light((-0.2, -0.74, 0.64), (1.1, 1.06, 1.0), 0.03, 0.0,
              (0.16, 0.17, 0.21), (0.2, 0.22, 0.28), (0.2, 0.3, 0.48), (0.36, 0.38, 0.43), (0.4, 0.55, 0.85)),
        {"dark": "05070D E8EEFF 0A2244 3A4634 97A5BA 4C8FE6", "light": "EEF1F8 6F7FA3 8CAFDA C9D3B4 FFFFFF 9CC4F5"},
    ),
    "saturn": Environment(
        _DEEP_SPACE,
        {"dark": "05070D E8EEFF 8F7F5F 6B5A40 857B69 4C8FE6", "light": "EEF1F8 6F7FA3 E2CFA4 C4AA7C BDB29B 9CC4F5"},
    ),
    "stars": Environment(
        _DEEP_SPACE,
        {"dark": "05070D E8EEFF 000000 000000 000000 4C8FE6", "light": "EEF1F8 6F7FA3 FFFFFF FFFFFF FFFFFF 9CC4F5"},
    ),
}
# fmt: on
