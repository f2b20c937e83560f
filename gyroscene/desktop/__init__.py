"""What differs between Windows, macOS and X11: monitors, and a window's place on them."""
