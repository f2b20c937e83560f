"""Times gyroscene beside release 1.2.0 and its peers, in one run. It is not a test.

    python tests/benchmark [SECTION ...]

It needs Linux, the `benchmark` extra and the project's git history. The page needs what `.ci/run` fetches.
"""

import subprocess
import sys
from pathlib import Path

sys.path[1:1] = map(str, Path(__file__).parents[1:3])

if __name__ == "__main__":
    from drawing import best, frames, python, scenes, start, talks
    from growth import memory, scaling
    from mechanisms import gyroscope
    from moving import contact, drops, physics, sizes
    from page import page
    from steps import release, steps

    of_frames = (frames, scenes, python, best, talks, start, page)
    for section in (*of_frames, release, steps, gyroscope, physics, contact, drops, sizes, scaling, memory):
        if section.__name__ in sys.argv[1:]:
            section()
        elif len(sys.argv) == 1:  # A process for each, so that none counts another's memory.
            subprocess.run([sys.executable, __file__, section.__name__], check=True)
