"""Progress as log lines, which reach both the terminal and the Dagster UI."""

import logging
import time

# Dagster copies loggers under this prefix into the run's own log.
LOG = logging.getLogger("dagster.builtin.heer")
LOG.setLevel(logging.INFO)

_SECONDS_BETWEEN_LINES = 10


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class Progress:
    """Call it with the work done and the total; now and then it logs the rate and the time left."""

    def __init__(self, task: str, unit: str) -> None:
        self._task, self._unit = task, unit
        self._started = self._last_line = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now - self._last_line < _SECONDS_BETWEEN_LINES or not 0 < done < total:
            return
        self._last_line = now
        rate = done / (now - self._started)
        speed = f"{rate:,.0f} a second" if rate >= 5 else f"{duration(1 / rate)} each"
        left = duration((total - done) / rate)
        LOG.info(f"{self._task}: {done:,} of {total:,} {self._unit}, {speed}, {left} left")
