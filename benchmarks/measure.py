"""The CPU time and peak memory of a child process, for every benchmark."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

CVFORMAT = (sys.executable, "-m", "cvformat")
# An installed package has its bytecode, so a checkout may keep its own.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Usage(NamedTuple):
    seconds: float  # User and system time, which a busy machine changes far less than the time on the clock.
    megabytes: float


def measure(command: Sequence[str | Path], *, repeat: int = 1) -> Usage:
    """Run the command, with its output discarded, and give its fastest run. A failure ends the benchmark.

    A child starts as a copy of its parent, so its peak is never below the size of the benchmark's own process.
    """
    return min(_run(command) for _ in range(repeat))


def _run(command: Sequence[str | Path]) -> Usage:
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors, env=ENVIRONMENT
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)
