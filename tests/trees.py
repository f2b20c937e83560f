"""Random trees of bodies, and the same trees as MuJoCo models."""

import numpy as np
from scipy.spatial.transform import Rotation

from gyroscene.physics.forces import Weight
from gyroscene.physics.joints import Ball, Hinge, Slide
from gyroscene.physics.state import JointState, State
from gyroscene.physics.supports import Flying, Pivot
from gyroscene.physics.system import Body, Part, System
from gyroscene.physics.vectors import Mat3, Vec3


def _vector(random, size):
    return Vec3(*random.normal(0, size, 3).tolist())


def _unit(random, count=3):
    numbers = random.normal(size=count)
    return tuple((numbers / np.linalg.norm(numbers)).tolist())


def _moments(random):
    spread = random.uniform(0.02, 0.2, 3)
    return Vec3(*(spread.sum() - spread).tolist())


def _joint(random):
    anchor = _vector(random, 0.3)
    start = JointState((random.normal(0, 0.5),), (random.normal(0, 1.5),))
    spring = random.uniform(0, 5)
    return (
        Hinge(anchor=anchor, axis=Vec3(*_unit(random)), spring=spring, start=start),
        Slide(axis=Vec3(*_unit(random)), spring=20 + spring, start=start),
        Ball(anchor=anchor, start=JointState(_unit(random, 4), _vector(random, 1.5).plain)),
    )[random.integers(3)]


def random_tree(seed):
    """Return a system of two to five bodies on free joints, in flight or on a pivot, and its start."""
    random = np.random.default_rng(seed)
    parts = []
    for index in range(random.integers(1, 5)):
        axes = Mat3.of(Rotation.from_quat(_unit(random, 4)).as_matrix().tolist())
        body = Body(_moments(random), random.uniform(0.3, 2), _vector(random, 0.4), axes, f"limb {index}")
        parts.append(Part(body, _joint(random), int(random.integers(index + 1))))
    trunk = Body(_moments(random), random.uniform(1, 3))
    start = State(_unit(random, 4), _vector(random, 2).plain, tuple(part.joint.start for part in parts))
    if seed % 2:
        return System(trunk, Pivot(), tuple(parts), (Weight(),), gravity=9.81), start
    start = start._replace(position=(0.0, 0.0, 0.0), velocity=(0.0, 0.0, 0.0))
    return System(trunk, Flying(), tuple(parts), gravity=9.81), start


def _listed(numbers):
    return " ".join(repr(float(number)) for number in numbers)


def _body_xml(system, index, order):
    """Return one body with its children. All their frames coincide while the joints are at zero."""
    order.append(index)
    body = system.bodies[index]
    if index == 0:
        joint = '<joint type="ball"/>' if isinstance(system.support, Pivot) else "<freejoint/>"
    else:
        own = system.parts[index - 1].joint
        axis = "" if isinstance(own, Ball) else f'axis="{_listed(own.axis)}" stiffness="{own.spring!r}"'
        joint = f'<joint type="{type(own).__name__.lower()}" pos="{_listed(own.anchor)}" {axis}/>'
    q = Rotation.from_matrix(np.array(body.axes)).as_quat(scalar_first=True)
    inertial = f'pos="{_listed(body.center)}" quat="{_listed(q)}" diaginertia="{_listed(body.moments)}"'
    children = (_body_xml(system, child, order) for child, part in enumerate(system.parts, 1) if part.parent == index)
    return f'<body>{joint}<inertial mass="{body.mass!r}" {inertial}/>{"".join(children)}</body>'


def by_mujoco(system, start, seconds, dt):
    """Return the trunk's spin and each joint's speeds after so long, by MuJoCo's RK4."""
    import mujoco

    order = []
    tree = _body_xml(system, 0, order)
    option = f'<option timestep="{dt!r}" integrator="RK4" gravity="0 0 {-system.gravity!r}"/>'
    model = mujoco.MjModel.from_xml_string(f"<mujoco>{option}<worldbody>{tree}</worldbody></mujoco>")
    data = mujoco.MjData(model)
    travel = [0.0] * 3 * system.support.travels
    joints = [start.joints[index - 1] for index in order[1:]]
    data.qpos = [*travel, *start.q, *(number for joint in joints for number in joint.position)]
    data.qvel = [*travel, *start.omega, *(number for joint in joints for number in joint.speed)]
    mujoco.mj_step(model, data, round(seconds / dt))
    speeds = iter(data.qvel[len(travel) :].tolist())
    omega = [next(speeds) for _ in range(3)]
    by_place = {index: [next(speeds) for _ in joint.speed] for index, joint in zip(order[1:], joints, strict=True)}
    return [*omega, *(speed for index in sorted(by_place) for speed in by_place[index])]
