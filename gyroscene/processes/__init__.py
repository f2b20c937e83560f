"""Runs a function in a child process, which may crash or hang without harming the app.

`parent.py` is the app's side and `child.py` is the child's. The child's side imports only the standard library,
so that a child starts quickly.
"""
