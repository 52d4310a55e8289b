"""The time that a training may take."""

import math
import time
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Budget:
    seconds: float = math.inf
    started: float = field(default_factory=time.monotonic)

    @property
    def spent(self) -> float:
        """From 0 to 1, and beyond."""
        return (time.monotonic() - self.started) / self.seconds

    def part(self, share: float) -> Budget:
        """That share of what is left."""
        return Budget(max(self.seconds * (1 - self.spent) * share, 1e-9))
