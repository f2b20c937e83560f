import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a stray file would stand in for a module of the same name.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH109, PTH120
        del sys.path[0]

    from .cli import main

    raise SystemExit(main())
