"""Puts a child in a process group, so that every process that the child starts ends when the child does."""

import os
import signal
import struct
import sys
import time

_POLL_SECONDS = 0.1

if sys.platform == "win32":
    import ctypes

    def lead_process_group() -> None:
        """Join a new job object, which kills its members when its only handle closes with this process."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        extended_limit_information = 9
        kill_on_job_close = 0x2000
        # This is the 64-bit layout of JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
        limits = struct.pack("16xI124x", kill_on_job_close)
        kernel.SetInformationJobObject(job, extended_limit_information, limits, len(limits))
        this_process = ctypes.c_void_p(-1)
        kernel.AssignProcessToJobObject(job, this_process)

else:

    def lead_process_group() -> None:
        """Lead a new process group, and fork a watcher that kills the group once this process has gone."""
        # `setsid` is avoided because Linux shares the processor equally between sessions, undoing an export's `nice`.
        os.setpgid(0, 0)
        # A terminal may suspend a background group that prints or reads, unless the group ignores these signals.
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        leader = os.getpid()
        if os.fork():  # The leader returns, and only the forked watcher goes on.
            return
        os.closerange(0, 3)  # An open pipe would stop the parent from noticing that the leader has ended.
        while os.getppid() == leader:
            time.sleep(_POLL_SECONDS)
        os.killpg(leader, signal.SIGKILL)
