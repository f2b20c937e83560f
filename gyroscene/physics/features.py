"""These are the features that a system can have. Each model lists those it supports, and refuses the rest by name."""

from collections.abc import Collection, Iterable

PIVOT = "a pivot"
AXLE = "an axle"
FLIGHT = "free flight"
STAND = "a stand"
TURNING_STAND = "a turning stand"
FORCE = "a force"
STRIKE = "a strike"
GROUND = "the ground"
ORBIT = "an orbit"
DAMPER = "a damper"
WHEEL = "a wheel"
DRIVEN_LIMB = "moving limbs"
HINGE = "a free hinge"
SLIDE = "a free slide"
BALL = "a free ball joint"
GEAR = "a gear"
SPRING = "a joint's spring"
JOINT_FRICTION = "a joint's friction"
SCRIPT = "scripted turns"

ONE_RIGID_BODY = frozenset({PIVOT, FLIGHT, ORBIT, FORCE, STRIKE})
"""With no features but these, Euler's three equations and a torque say all that there is to say about the spin."""


def first_unsupported(features: Iterable[str], supported: Collection[str]) -> str | None:
    return next((feature for feature in features if feature not in supported), None)


def refusal(features: Iterable[str], supported: Collection[str]) -> str | None:
    """Return why a model that supports only these features cannot describe a system, or None if it can."""
    missing = first_unsupported(features, supported)
    return missing and f"it has no rule for {missing}"
