"""Has all that the speaker can do, and the state that those actions change. None of it needs a window."""
