"""Starts a program so that it can be ended along with everything that it starts.

That is a process group on POSIX and a job object on Windows. Both outlive their first process, so the
children of a launcher that has already exited are still found.
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    CREATE_SUSPENDED = 0x4
    PROCESS_RIGHTS = 0x1 | 0x100 | 0x800  # TERMINATE, SET_QUOTA and SUSPEND_RESUME

    kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = wintypes.HANDLE

    class ProcessTree:
        """A program with unbuffered pipes, in a job object of its own."""

        def __init__(self, command: Sequence[str], folder: Path | None) -> None:
            pipe = subprocess.PIPE
            # Suspended, so that it cannot start a child before it is in the job.
            self.root = subprocess.Popen(
                command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, creationflags=CREATE_SUSPENDED
            )
            self._job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, None))
            process = wintypes.HANDLE(kernel32.OpenProcess(PROCESS_RIGHTS, False, self.root.pid))
            try:
                if not kernel32.AssignProcessToJobObject(self._job, process):
                    error = ctypes.WinError(ctypes.get_last_error())
                    self.kill()
                    raise error
                ctypes.WinDLL("ntdll").NtResumeProcess(process)
            finally:
                kernel32.CloseHandle(process)

        def kill(self) -> None:
            kernel32.TerminateJobObject(self._job, 1)
            kernel32.CloseHandle(self._job)
            self.root.kill()
            self.root.wait()

else:

    class ProcessTree:
        """A program with unbuffered pipes, in a process group of its own."""

        def __init__(self, command: Sequence[str], folder: Path | None) -> None:
            pipe = subprocess.PIPE
            self.root = subprocess.Popen(
                command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
            )

        def kill(self) -> None:
            # macOS answers "not permitted" for a group that holds only finished processes.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.root.pid, signal.SIGKILL)
            self.root.wait()
