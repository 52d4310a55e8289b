"""Times a `heer` command in a process of its own, and watches the memory of all that it starts."""

import contextlib
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

HEER = Path(sys.executable).with_name("heer")


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:,.1f} s, {self.peak_gigabytes:.1f} GB"


def measure(*arguments: object) -> Usage:
    started, peak = time.monotonic(), 0
    process = psutil.Popen([HEER, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        # A process may end while it is being looked at.
        with contextlib.suppress(psutil.Error):
            peak = max(
                peak, sum(member.memory_info().rss for member in (process, *process.children(recursive=True)))
            )
            process.wait(timeout=0.5)
    seconds = time.monotonic() - started
    if process.returncode:
        sys.exit(f"heer {' '.join(map(str, arguments))} failed")
    return Usage(seconds, peak / 1e9)
