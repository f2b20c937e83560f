import sys
from pathlib import Path

import pytest

from gyroscene.control.settings import Settings, load_settings, save_settings, settings_folder


def test_settings_are_remembered():
    save_settings(Settings("light", 1.3), Path("new/folder/settings.toml"))
    assert load_settings(Path("new/folder/settings.toml")) == ("light", 1.3)


@pytest.mark.parametrize(
    "content", [b"\xff\x00\x01", b"theme = 'pink'", b"text_size = nan", b"theme = 'li", b"format = 9"]
)
def test_a_damaged_file_gives_the_defaults(content):
    Path("settings.toml").write_bytes(content)
    assert load_settings(Path("settings.toml")) == Settings()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's folders")
def test_the_folder_is_where_the_first_release_kept_it(monkeypatch):
    assert settings_folder() == Path("home/gyroscene").absolute()
    monkeypatch.delenv("XDG_CONFIG_HOME")
    assert settings_folder() == Path("home/.config/gyroscene").absolute()
    Path("home/Library/Application Support/gyroscene").mkdir(parents=True)
    assert settings_folder().parent.name == "Application Support"
