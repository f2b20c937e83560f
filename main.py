"""Run gyroscene from a checkout: `python main.py --help`."""

from gyroscene.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
