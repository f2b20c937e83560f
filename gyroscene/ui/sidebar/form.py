"""Names the form that each section of the sidebar is given: the widgets, the selected lane and a way to edit it."""

from ...control.lane_form import LaneForm
from ..kit.widgets import Widgets

Form = LaneForm[Widgets]
