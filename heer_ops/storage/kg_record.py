"""Each distinct set of KG files is kept as a version, so that earlier chunks can be rebuilt as they were."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from heer_ops.errors import UserError
from heer_ops.readers.files import find_files
from heer_ops.readers.kg import read_kg
from heer_ops.readers.kg_names import with_names
from heer_ops.storage.chunks import start_of
from heer_ops.storage.files import file_stamp, fingerprint, flush_to_disk
from heer_ops.storage.kg_log import KgLog, KgVersion
from heer_ops.storage.set_aside import SetAsideWriter, display_name

_SCHEMA = pa.schema(
    dict.fromkeys(("head", "relation", "tail", "kind", "head_name", "tail_name"), pa.string())
)


@dataclass(frozen=True)
class KgRecord:
    root: Path

    def triples(self, version_id: str) -> Path:
        return self.root / version_id / "triples.parquet"

    def note_published(self, chunk_name: str) -> None:
        """Kept here too, or a dump that lands while the warehouse is rebuilt would rewrite the past."""
        log = KgLog.load(self.root)
        if start_of(chunk_name) > start_of(log.newest_chunk):
            log.newest_chunk = chunk_name
            log.save(self.root)

    def land(self, patterns: Sequence[str], base: Path) -> None:
        """Record the files if they changed, in effect from the newest chunk. An error changes nothing."""
        log = KgLog.load(self.root)
        paths = {display_name(path, base): path for path in find_kg(patterns, base, log)}
        stamps = {name: file_stamp(path) for name, path in paths.items()}
        if not paths or (stamps, list(patterns)) == (log.stamps, log.patterns):
            return
        version_id = fingerprint(sorted(map(_content_hash, paths.values())))
        if not log.versions or log.versions[-1].id != version_id:
            seen = [version for version in log.versions if version.id == version_id]
            n_triples, n_set_aside = (
                (seen[0].n_triples, seen[0].n_set_aside) if seen else self._store(version_id, paths)
            )
            log.versions.append(
                KgVersion(
                    id=version_id, first_chunk=log.newest_chunk, n_triples=n_triples, n_set_aside=n_set_aside
                )
            )
        log.stamps, log.patterns = stamps, list(patterns)
        log.save(self.root)

    def _store(self, version_id: str, paths: dict[str, Path]) -> tuple[int, int]:
        target = self.triples(version_id)
        # What is there was left by a killed run, or in a dry run links to the files of a real one.
        shutil.rmtree(target.parent, ignore_errors=True)
        target.parent.mkdir(parents=True)
        try:
            with (
                SetAsideWriter(target.parent) as set_aside,
                pq.ParquetWriter(
                    target, _SCHEMA, compression="zstd", use_dictionary=["relation", "kind"]
                ) as writer,
            ):
                for name, path in paths.items():
                    for rows in set_aside.sift(name, read_kg(path, name)):
                        writer.write_table(with_names(rows).select(_SCHEMA.names).cast(_SCHEMA))
            n_triples = pq.read_metadata(target).num_rows
            if not n_triples:
                raise UserError(
                    f"{', '.join(paths)}: no edge, label or type was found; check kg.paths in heer.toml."
                )
        except BaseException:
            shutil.rmtree(target.parent)
            raise
        flush_to_disk(target)
        return n_triples, set_aside.counts.total()


def find_kg(patterns: Sequence[str], base: Path, log: KgLog) -> list[Path]:
    """None if all were read and then deleted: the record has them. One missing of several is a mistake."""
    found, errors = [], []
    for pattern in patterns:
        try:
            found += find_files([pattern], base, "kg")
        except UserError as error:
            errors.append(error)
    if not found and list(patterns) == log.patterns:
        return []
    if errors:
        raise errors[0]
    if not found:
        raise UserError(f"No KG file was found in {', '.join(patterns)}; check kg.paths in heer.toml.")
    return list(dict.fromkeys(found))


def _content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
