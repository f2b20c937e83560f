"""This package finds the free flights in a gyroscope's log, and fits a body to each."""
