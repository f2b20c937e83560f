"""Lists monitors and places windows on them, hiding the differences between Windows, macOS and X11."""
