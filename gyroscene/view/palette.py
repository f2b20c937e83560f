"""Gives each role its colour, which is the same in the scene, the sliders, the plots and the equations."""

Rgb = tuple[float, float, float]
Palette = dict[str, Rgb]

# fmt: off
_ROLES = {          # dark      light
    "x":           ("FF7A45", "CC4710"),
    "y":           ("3DDC97", "087F4C"),
    "z":           ("5AB0FF", "1266C8"),
    "omega":       ("F08BFF", "A723BE"),
    "momentum":    ("FFD54A", "9A6A00"),
    "torque":      ("FF5C7A", "D01745"),
    "coupling":    ("4DE8F4", "007C8C"),
    "nutation":    ("C6F06B", "547A00"),
    "precession":  ("A99CFF", "5A43D6"),
    "spin":        ("FFC9A3", "94562B"),
    "wheel":       ("C6F06B", "547A00"),
    "least":       ("F5E1C8", "7A5C3A"),
    "middle":      ("B8F5EE", "2A6F6A"),
    "greatest":    ("D6D0FF", "544C8C"),
    "lane 1":      ("FFB48A", "A8531D"),
    "lane 2":      ("6FD8CE", "0B7F75"),
    "lane 3":      ("AFA0F5", "6650CC"),
    "text":        ("EEF2F8", "121826"),
    "quiet":       ("97A3B7", "505C72"),
    "stage":       ("0D1119", "F7F8FB"),
    "panel":       ("141A25", "E8ECF3"),
    "control":     ("232C3D", "D2D9E5"),
    "hover":       ("2F3B52", "C2CBDB"),
    "accent":      ("3A4F7C", "A9BBDE"),
    "globe":       ("26324A", "E4E9F3"),
}
# fmt: on


def rgb(digits: str) -> Rgb:
    red, green, blue = bytes.fromhex(digits)
    return (red / 255, green / 255, blue / 255)


PALETTES: dict[str, Palette] = {
    theme: {role: rgb(pair[column]) for role, pair in _ROLES.items()} for column, theme in enumerate(("dark", "light"))
}
