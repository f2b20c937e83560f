import signal

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("cubes")

# A shell's background job ignores Ctrl+C, and so would every program that a test then tries to interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # `nohup` does the same for a hang-up.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


# These start a browser, a window or other processes, or run many scenes. `pytest -m "not slow"` leaves them out.
SLOW = (
    "tests/app/",
    "tests/cli/",
    "tests/page/",
    "tests/ui/",
    "tests/control/test_edited_views.py",
    "tests/control/test_reloading.py",
    "tests/explain/test_overlays.py::test_nothing_leaves",
    "tests/scene/test_bundled.py",
    "tests/scene/test_log_sources.py",
    "tests/scene/test_properties.py",
    "tests/scene/test_user_",
    "tests/simulation/test_run.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Each test works in an empty folder, and never meets the user's settings."""
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_CONFIG_HOME", "APPDATA", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


@pytest.fixture
def drive():
    """Opens the whole app with no display, to be worked with keys and the mouse."""
    from driver import Driver

    drivers = []

    def start(*arguments, **options):
        while drivers:
            drivers.pop().close()
        drivers.append(Driver(*arguments, **options))
        return drivers[0]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def command(capsys):
    """Runs the command line in this process. Gives its status, output and messages."""
    from gyroscene.cli import main

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
