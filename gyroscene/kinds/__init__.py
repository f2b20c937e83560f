"""Each kind of physics is one folder, which says all about itself in a `Kind`. They are listed here, once."""

from .axle import AXLE
from .crowd import CROWD
from .damper import DAMPER
from .flight import FLIGHT
from .ground import CONTACT, GROUND
from .limbs import LIMBS, POSE
from .orbit import ORBIT
from .top import TOP
from .turns import TURNS
from .wheels import WHEELS

KINDS = (
    TOP,
    AXLE,
    DAMPER,
    WHEELS,
    ORBIT,
    FLIGHT,
    CONTACT,
    GROUND,
    LIMBS,
    POSE,
    TURNS,
    CROWD,
)
"""In the order in which they build on a lane's dynamics."""
