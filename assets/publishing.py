"""What a project hands on: its log of publications, and its exports."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from assets.project import Project
from heer_ops.errors import UserError
from heer_ops.export import neo4j, rdf, tables
from heer_ops.export.facts import FACT_STATUSES, Export, changes_since, read_facts
from heer_ops.storage.files import replacing
from heer_ops.storage.publications import log_publication, read_log

_Writer = Callable[[Export, Path], None]
_ONE_FILE: dict[str, _Writer] = {
    "nquads": rdf.write_nquads,
    "sparql": rdf.write_sparql,
    "csv": tables.write_csv,
    "parquet": tables.write_parquet,
}
_NEO4J_IMPORT: dict[str, _Writer] = {
    "nodes.csv": neo4j.write_nodes,
    "relationships.csv": neo4j.write_relationships,
}
_CYPHER_FILE = "update.cypher"


def log_changes(project: Project) -> None:
    """Hold the writer's lock."""
    with project.published() as published:
        log_publication(read_facts(published, project.schema()), project.publications_folder)


def write_export(
    project: Project, format_: str, out: Path, since: datetime | None = None, statuses: Sequence[str] = ()
) -> str:
    """Return what was written, in words."""
    out = checked_destination(out, is_folder=format_ == "neo4j")
    if since and format_ in ("nquads", "word2vec"):
        raise UserError(f"{format_} cannot hold deletions; leave out --since, or use --format sparql.")
    if since and statuses:
        raise UserError("Only the changes of facts are logged; leave out --since or --status.")
    with project.published() as published:
        if format_ == "word2vec":
            from heer_ops.export.word2vec import write_word2vec

            with replacing(out) as draft:
                return f"{write_word2vec(published, draft):,} vectors"
        facts = read_facts(published, project.schema(), statuses or FACT_STATUSES)
    export = changes_since(since, facts, read_log(project.publications_folder)) if since else Export(facts)
    if format_ == "neo4j":
        writers = {_CYPHER_FILE: neo4j.write_cypher} | ({} if since else _NEO4J_IMPORT)
        files = {out / name: writer for name, writer in writers.items()}
    else:
        files = {out: _ONE_FILE[format_]}
    for path, write in files.items():
        with replacing(path) as draft:
            write(export, draft)
    written = f"{len(export.facts):,} relation{'s' * (len(export.facts) != 1)}"
    return (
        f"{written} and {len(export.removed):,} deletion{'s' * (len(export.removed) != 1)}"
        if since
        else written
    )


def checked_destination(out: Path, is_folder: bool = False) -> Path:
    """A file is put in place by a rename, which would replace a link or a device too."""
    if out.exists() and not (out.is_dir() if is_folder else out.is_file()):
        raise UserError(f"{out} is no {'folder' if is_folder else 'plain file'}; give --out the path of one.")
    return out.resolve()
