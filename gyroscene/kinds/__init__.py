"""Each folder here declares one or two kinds of physics, and this file lists them all."""

from .axle import AXLE
from .crowd import CROWD
from .damper import DAMPER
from .flight import FLIGHT
from .forces import FORCE, STRIKE
from .ground import CONTACT, GROUND
from .limbs import LIMBS, POSE
from .orbit import ORBIT
from .stand import STAND
from .top import TOP
from .turns import TURNS
from .wheels import WHEELS

KINDS = (
    TOP,
    AXLE,
    STAND,
    DAMPER,
    WHEELS,
    ORBIT,
    FLIGHT,
    LIMBS,
    POSE,
    CONTACT,
    GROUND,
    FORCE,
    STRIKE,
    TURNS,
    CROWD,
)
"""The kinds build on a lane's system in this order."""
