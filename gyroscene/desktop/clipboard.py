"""Gives access to the desktop's clipboard, which ImGui by itself reaches only on Windows."""


def copy(text: str) -> bool:
    """Copy text to the clipboard, and return whether that worked. Linux needs xclip, xsel or wl-clipboard."""
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


def copy_quietly(text: str) -> None:
    """Copy text to the clipboard and ignore a failure, for a callback that must return nothing."""
    copy(text)


def paste() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste()).strip()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return ""
