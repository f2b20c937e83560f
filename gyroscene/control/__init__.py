"""What the speaker can do, and the state that it changes. No window is needed for any of it."""
