"""What a section of the sidebar is handed."""

from ...control.lane_form import LaneForm
from ..kit.widgets import Widgets

Form = LaneForm[Widgets]
