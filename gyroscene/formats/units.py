"""The units of time and spin that scenes and logs may use, each with its size in seconds or in rad/s."""

from math import tau

TIME_UNITS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
SPIN_UNITS = {"rad/s": 1.0, "deg/s": tau / 360, "rpm": tau / 60, "rev/s": tau}
