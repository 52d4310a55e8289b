"""Finds the files that a path, folder or glob names."""

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from heer_ops.errors import UserError


def find_files(patterns: Sequence[str], base: Path, kind: Literal["news", "kg"]) -> list[Path]:
    found: list[Path] = []
    for pattern in patterns:
        path = base / Path(pattern).expanduser()
        if path.is_file():
            found.append(path)
        elif path.is_dir():
            found += sorted(p for p in path.rglob("*") if p.is_file() and not p.name.startswith((".", "README")))
        elif glob.has_magic(pattern):
            found += sorted(map(Path, glob.glob(str(path), recursive=True)))
        else:
            raise UserError(f"{pattern}: no such file or folder; check the {kind} path.")
    return list(dict.fromkeys(found))
