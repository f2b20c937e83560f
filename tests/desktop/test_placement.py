import pytest

from gyroscene import InputError
from gyroscene.desktop.monitors import Bounds, Monitor, choose_monitor
from gyroscene.desktop.placement import Placement

LAPTOP = Monitor(Bounds(0, 0, 1600, 900), primary=True, name="built-in")
PROJECTOR = Monitor(Bounds(-1280, -200, 1280, 720), name="projector")
BOTH = [PROJECTOR, LAPTOP]


class Frame:
    def __init__(self, bounds):
        self.at, self.above = bounds, False

    def bounds(self):
        return self.at

    def place(self, bounds):
        self.at = bounds

    cover = place

    def stay_above(self, above):
        self.above = above


def test_a_talk_takes_the_display_that_is_not_primary():
    assert [choose_monitor(BOTH, None, True), choose_monitor(BOTH, None, False)] == BOTH
    assert [choose_monitor([LAPTOP], None, True), choose_monitor(BOTH, 2, True)] == [LAPTOP, LAPTOP]
    with pytest.raises(InputError, match=r"no display 3.*Display 1 is 1280x720"):
        choose_monitor(BOTH, 3, True)


def test_fullscreen_covers_the_windows_monitor_outlasts_the_focus_and_goes_back():
    frame = Frame(start := Bounds(-700, 10, 800, 450))
    placement = Placement(frame, BOTH)
    for focused in (True, False):
        placement.update(True, focused, BOTH)
        assert (frame.at, frame.above) == (PROJECTOR.bounds, True)
    placement.update(False, True, BOTH)
    assert (frame.at, frame.above) == (start, False)


def test_on_one_monitor_another_program_can_come_to_the_front():
    placement = Placement(frame := Frame(Bounds(0, 0, 800, 450)), [LAPTOP])
    placement.update(True, False, [LAPTOP])
    assert (frame.at, frame.above, placement.next_monitor()) == (LAPTOP.bounds, False, False)


def test_the_show_follows_a_projector_that_is_unplugged_and_comes_back_at_another_size():
    placement = Placement(frame := Frame(Bounds(-700, 10, 800, 450)), BOTH)
    smaller = PROJECTOR._replace(bounds=Bounds(1600, 0, 1024, 768))
    for monitors, covered in ((BOTH, PROJECTOR), ([LAPTOP], LAPTOP), ([LAPTOP, smaller], smaller)):
        placement.update(True, True, monitors)
        assert frame.at == covered.bounds
    placement.update(False, True, [LAPTOP, smaller])
    assert smaller.bounds.overlap(frame.at) == 800 * 450
    placement.update(False, True, [LAPTOP])
    assert LAPTOP.bounds.overlap(frame.at) == 800 * 450


def test_a_talk_goes_from_the_laptop_to_the_projector_and_the_editor_comes_back():
    placement = Placement(frame := Frame(start := Bounds(10, 10, 800, 450)), BOTH)
    placement.update(True, True, BOTH, for_a_talk=True)
    assert (frame.at, placement.other_monitor) == (PROJECTOR.bounds, LAPTOP)
    placement.update(False, True, BOTH, for_a_talk=True)
    assert frame.at == start


@pytest.mark.parametrize(("chosen", "covered"), [(None, PROJECTOR), (LAPTOP, LAPTOP)])
def test_a_projector_that_is_plugged_in_late_gets_the_talk_unless_another_was_chosen(chosen, covered):
    placement = Placement(frame := Frame(Bounds(10, 10, 800, 450)), [LAPTOP], chosen)
    for monitors in ([LAPTOP], BOTH):
        placement.update(True, True, monitors, for_a_talk=True)
    assert frame.at == covered.bounds


def test_a_talk_stays_where_the_speaker_moved_it():
    placement = Placement(frame := Frame(Bounds(10, 10, 800, 450)), BOTH)
    placement.update(True, True, BOTH, for_a_talk=True)
    placement.next_monitor()
    for fullscreen in (True, False, True):
        placement.update(fullscreen, True, BOTH, for_a_talk=True)
    assert frame.at == LAPTOP.bounds
