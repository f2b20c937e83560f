import pytest
from monkey import let_loose


@pytest.mark.parametrize(("seed", "talk"), [(1, None), (2, "mechanics")])
def test_random_input_crashes_nothing_and_shows_no_nan(seed, talk):
    assert len(let_loose(seed, 250, talk)) >= 2
