"""Ends this process when the game ends, however that happens and whatever Python is doing.

Watching stdin is not enough: a later child of the game may hold the pipe open, and C code that
holds the GIL stops every watching thread. So each system gets a watchdog that runs outside Python.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time

_POLL_SECONDS = 0.25
_PR_SET_PDEATHSIG = 1
_WATCHDOG = f'while kill -0 "$2"; do kill -0 "$1" || kill -9 "$2"; sleep {_POLL_SECONDS}; done'

if sys.platform == "win32":
    from ctypes import wintypes

    _SYNCHRONIZE, _PROCESS_DUP_HANDLE = 0x100000, 0x40
    _SAME_ACCESS = 2
    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
    _NO_SUCH_PROCESS, _INFINITE = 87, 0xFFFFFFFF

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def end_with(game: int) -> None:
        """Joins a job that Windows kills when its only handle closes, and gives the game that."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        for function in (kernel.OpenProcess, kernel.CreateJobObjectW, kernel.GetCurrentProcess):
            function.restype = wintypes.HANDLE
        owner = wintypes.HANDLE(kernel.OpenProcess(_SYNCHRONIZE | _PROCESS_DUP_HANDLE, False, game))
        if not owner:
            if ctypes.get_last_error() == _NO_SUCH_PROCESS:
                os._exit(0)
            return
        this = wintypes.HANDLE(kernel.GetCurrentProcess())
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits, given = _JobLimits(flags=_KILL_ON_JOB_CLOSE), wintypes.HANDLE()
        size = ctypes.sizeof(limits)
        if (
            kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
            and kernel.AssignProcessToJobObject(job, this)
            and kernel.DuplicateHandle(
                this, job, owner, ctypes.byref(given), 0, False, _SAME_ACCESS
            )
        ):
            kernel.CloseHandle(job)
            return

        def wait() -> None:
            kernel.WaitForSingleObject(owner, wintypes.DWORD(_INFINITE))
            os._exit(0)

        threading.Thread(target=wait, daemon=True).start()

else:

    def end_with(game: int) -> None:
        parent = os.getppid()
        if parent == game and sys.platform == "linux":
            # It comes when the game's starting thread ends, which the add-on keeps till the last.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        else:
            _start_watchdog(game)
        threading.Thread(target=_end_when_orphaned, args=[parent], daemon=True).start()

    def _start_watchdog(game: int) -> None:
        """For macOS, and for a Python that a wrapper script started."""
        try:
            os.kill(game, 0)
            subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG, "levelmill-guard", str(game), str(os.getpid())],
                env={"PATH": os.defpath},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except ProcessLookupError:
            os._exit(0)
        except OSError:  # a sandbox stands between the two, which leaves stdin to go by
            pass

    def _end_when_orphaned(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
        os._exit(0)
