from pathlib import Path

import pytest

from gyroscene.control.settings import Settings, load_settings, save_settings


def test_settings_are_remembered():
    save_settings(Settings("light", 1.3), Path("new/folder/settings.toml"))
    assert load_settings(Path("new/folder/settings.toml")) == ("light", 1.3)


@pytest.mark.parametrize(
    "content", [b"\xff\x00\x01", b"theme = 'pink'", b"text_size = nan", b"theme = 'li", b"format = 9"]
)
def test_a_damaged_file_gives_the_defaults(content):
    Path("settings.toml").write_bytes(content)
    assert load_settings(Path("settings.toml")) == Settings()
