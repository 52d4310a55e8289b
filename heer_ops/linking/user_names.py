"""The user's alias file and block list."""

import csv
from pathlib import Path

import pyarrow as pa

from heer_ops.errors import UserError
from heer_ops.linking.normalising import key_of, name_words


def read_user_names(aliases: Path | None, block_list: Path | None) -> dict[str, str | None]:
    """From a name's key to the id or name that it stands for, or to None if it is blocked."""
    meanings: dict[str, str | None] = {}
    if aliases:
        rows = list(csv.reader(aliases.read_text().splitlines()))
        for key, (name, entity) in zip(_keys([name for name, _ in rows]), rows, strict=True):
            if meanings.setdefault(key, entity) != entity:
                raise UserError(
                    f"{aliases}: {name!r} stands for both {meanings[key]!r} and {entity!r}; keep one."
                )
    if block_list:
        meanings |= dict.fromkeys(_keys(block_list.read_text().splitlines()))
    return meanings


def _keys(names: list[str]) -> list[str]:
    return key_of(name_words(pa.array(names, pa.string()))).to_pylist()
