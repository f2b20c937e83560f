"""Times gyroscene beside its first release and its peers, in one run. It is not a test.

    python tests/benchmark [frames] [scenes] [best] [talks] [start] [scaling] [memory] [release] [steps]

It needs Linux, the `benchmark` extra and the project's git history.
"""

import sys
from pathlib import Path

sys.path[1:1] = map(str, Path(__file__).parents[1:3])

if __name__ == "__main__":
    from drawing import best, frames, scenes, start, talks
    from growth import memory, scaling
    from steps import release, steps

    for section in (frames, scenes, best, talks, start, scaling, memory, release, steps):
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
            sys.stdout.flush()
