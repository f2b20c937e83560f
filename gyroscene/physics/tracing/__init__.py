"""Tracing turns equations that are written with vectors into fast, flat Python.

An equation is run once on placeholder numbers, which record each operation (`numbers.py`). The record is written out
as one straight-line function (`codegen.py`), which is kept for every system of the same structure (`binding.py`).
"""

from .binding import bind, folded, opaque, prepare_for_sliders
from .numbers import Scalar, call, cos, fold, hypot, maximum, minimum, sin, sqrt, unpack, where

__all__ = [
    "Scalar",
    "bind",
    "call",
    "cos",
    "fold",
    "folded",
    "hypot",
    "maximum",
    "minimum",
    "opaque",
    "prepare_for_sliders",
    "sin",
    "sqrt",
    "unpack",
    "where",
]
