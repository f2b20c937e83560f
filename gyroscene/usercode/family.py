"""Runs a Python program so that every process that it starts ends when it does: `python family.py PROGRAM`.

It imports nothing of ours, so that it starts quickly.
"""

import ctypes
import os
import runpy
import signal
import struct
import sys
import time

_SECONDS_BETWEEN_LOOKS = 0.1

if sys.platform == "win32":

    def _bind_the_family() -> None:
        """Joins a job object, which kills its members when its one handle closes with this process."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        extended_limit_information = 9
        kill_on_job_close = 0x2000
        limits = struct.pack("16xI124x", kill_on_job_close)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64 bits
        kernel.SetInformationJobObject(job, extended_limit_information, limits, len(limits))
        this_process = ctypes.c_void_p(-1)
        kernel.AssignProcessToJobObject(job, this_process)

else:

    def _bind_the_family() -> None:
        """Leads a process group, and forks a watcher that kills the group once this process has gone."""
        os.setsid()
        leader = os.getpid()
        if os.fork():
            return
        os.closerange(0, 3)
        while os.getppid() == leader:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":
    _bind_the_family()
    runpy.run_path(sys.argv[1], run_name="__main__")
