"""The tests of operation at full length: 32 kills, a lost worker, a full disk, histories and clusters."""

import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent / "tests" / "integration"

if __name__ == "__main__":
    files = [str(TESTS / f"test_{name}.py") for name in ("faults", "histories", "cluster")]
    sys.exit(pytest.main(["--thorough", "--verbose", *files, *sys.argv[1:]]))
