"""The user's alias file and block list."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from heer_ops.errors import UserError
from heer_ops.linking.normalising import key_of, name_words
from heer_ops.readers.batch import LINE
from heer_ops.readers.delimited import find_dialect, read_delimited
from heer_ops.readers.layout import Layout
from heer_ops.readers.sources import open_sources

_COLUMNS = ["name", "entity"]
_HEADER_WORDS = {"name", "alias", "mention", "from", "entity", "id", "target", "to", "canonical"}
_REMEDY = "give two columns: a name in the news, and the entity's id or name"


def read_user_names(aliases: Path | None, block_list: Path | None) -> dict[str, str | None]:
    """From a name's key to the id or name that it stands for, or to None if it is blocked."""
    meanings: dict[str, str | None] = {}
    for line, key, entity in _read_aliases(aliases) if aliases else ():
        if not key or not entity:
            raise UserError(f"{aliases}, line {line}: a cell is empty; {_REMEDY}.")
        if meanings.setdefault(key, entity) != entity:
            raise UserError(f"{aliases}, line {line}: the name already stands for {meanings[key]}; keep one.")
    for source in open_sources(block_list, None, "news") if block_list else ():
        meanings |= dict.fromkeys(filter(None, _keys(pa.array(source.whole_text().split("\n")))))
    return meanings


def _read_aliases(path: Path) -> Iterator[tuple[int, str, str]]:
    for source in open_sources(path, None, "news"):
        if not source.head.strip():
            continue
        dialect = find_dialect(source, _find_layout)
        if dialect is None or dialect.delimiter == " ":
            raise UserError(f"{path}: no aliases were found; in CSV or TSV, {_REMEDY}.")
        for rows, set_aside in read_delimited(source, dialect):
            for bad in set_aside.to_pylist():
                raise UserError(
                    f"{path}, line {bad['line']}: {bad['reason']}; quote a name that has a comma."
                )
            entities = (entity.strip().strip("<>") for entity in rows["entity"].to_pylist())
            yield from zip(rows[LINE].to_pylist(), _keys(rows["name"]), entities, strict=True)


def _find_layout(rows: Sequence[Sequence[str]]) -> Layout | None:
    pairs = [place for place, row in enumerate(rows) if len(row) > 1 and row[1].strip()]
    if not pairs:
        return None
    has_header = all(cell.strip().lower() in _HEADER_WORDS for cell in rows[pairs[0]][:2])
    # A name may hold a comma, but no semicolon or tab.
    n_clean = sum(not set(rows[place][0]) & set(";\t") for place in pairs)
    return Layout(n_clean, pairs[0] + 1 if has_header else 0, _COLUMNS)


def _keys(names: pa.Array) -> list[str]:
    return key_of(name_words(names)).to_pylist()
