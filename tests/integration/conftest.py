import csv
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyoxigraph import RdfFormat, Store
from typer.testing import CliRunner

from pipeline.cli import app
from pipeline.demo import sample_project
from pipeline.demo.sample import invent_sample
from pipeline.projects import open_project
from pipeline.running import run_project

FIRST_DAY = date(2025, 3, 1)


@pytest.fixture(scope="session")
def sample():
    return invent_sample(n_days=2)


@pytest.fixture(scope="session")
def built_project(tmp_path_factory, sample):
    """The demo's sample, built through the real tagger. Tests only read it."""
    project = sample_project(tmp_path_factory.mktemp("built") / "my project", sample, FIRST_DAY)
    run_project(project)
    return project


@pytest.fixture
def project(built_project, tmp_path):
    """A copy to change."""
    return open_project(shutil.copytree(built_project.root, tmp_path / "copy"))


@pytest.fixture(scope="session")
def heer():
    def run(*arguments, **options):
        command = [sys.executable, "-c", "from pipeline.cli import main; main()", *map(str, arguments)]
        environment = {name: value for name, value in os.environ.items() if name != "HEER_PROJECT"}
        return subprocess.run(command, capture_output=True, text=True, env=environment, **options)

    return run


@pytest.fixture(scope="session")
def small_project(sample):
    def make(folder, settings=""):
        """Not yet built. One thread, so that runs repeat exactly."""
        small = replace(sample, archive=sample.archive[:200], days=[day[:30] for day in sample.days])
        path = sample_project(folder, small, FIRST_DAY).root / "heer.toml"
        path.write_text(
            path.read_text()
            .replace("# threads = 1", "threads = 1")
            .replace("[spark]\n", "[spark]\n" + settings)
        )
        return open_project(folder)

    return make


@pytest.fixture(scope="session")
def undisturbed(small_project, tmp_path_factory):
    project = small_project(tmp_path_factory.mktemp("undisturbed") / "project")
    run_project(project)
    return project


@pytest.fixture(scope="session")
def contents():
    def read(project):
        """The rows of each published table, by chunk and table."""
        warehouse = project.warehouse
        return {
            (chunk.name, table): sorted(map(repr, read_rows(warehouse.path(chunk, table))))
            for chunk in warehouse.head().chunks
            for table in chunk.tables
            # These are split into batches as Spark pleases. Their sums are compared.
            if table not in ("word_counts", "window_counts")
        }

    def read_rows(path):
        # A stored forest holds the addresses of its objects. Its scores are compared.
        return [row | {"classifier": None} for row in pq.read_table(path).to_pylist()]

    return read


@pytest.fixture
def cli(project):
    def invoke(*arguments):
        """A command on the copy, in this process. A mistake raises `UserError`."""
        result = CliRunner().invoke(
            app, ["-C", *map(str, (project.root, *arguments))], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture
def listed(cli):
    def rows(*arguments):
        return [json.loads(line) for line in cli(*arguments, "--format", "jsonl").split("\n") if line]

    return rows


@pytest.fixture
def hostile_names(project, listed):
    """Gives the heads of the best facts names that are code in some language, and their sentences too."""
    names = ["=1+1", "</script><img src=x onerror=alert(1)>", '"; DROP ALL; #', "two\nlines", "ends in \\"]
    names += ["\\u0022 } } ; DROP ALL #", "'); drop table scores; --", "<!--<script>", "`{x}` $y"]
    heads = dict.fromkeys(row["head"] for row in listed("relations", "--status", "promoted"))
    renamed = dict(zip(heads, names, strict=False))

    def rewrite(table, change):
        for chunk in project.warehouse.head().chunks:
            for file in project.warehouse.path(chunk, table).glob("*.parquet"):
                rows = pq.read_table(file)
                pq.write_table(
                    pa.Table.from_pylist([row | change(row) for row in rows.to_pylist()], rows.schema), file
                )

    def rename(row):
        name = renamed.get(row["name"])
        return {"name": name, "iri": name if row["state"] == "known" else row["iri"]} if name else {}

    rewrite("entities", rename)
    rewrite("sentences", lambda row: {"text": " ".join([row["text"], *names])})
    rewrite("articles", lambda row: {"source": "javascript:alert(1)", "article_id": f"{row['article_id']} >"})
    return names


@pytest.fixture
def exported(cli, tmp_path):
    """Exports the facts in each format, and reads back the two names of each."""

    def in_store(store):
        query = """select ?one ?other { graph <urn:heer:graph:predictions> {
            ?s ?p ?o . ?s rdfs:label ?one . ?o rdfs:label ?other } }"""
        rows = store.query(query, prefixes={"rdfs": "http://www.w3.org/2000/01/rdf-schema#"})
        return [{name.value for name in row} for row in rows]

    def csv_rows(path):
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def read():
        out = tmp_path / "exported"
        for format_ in ("nquads", "sparql", "neo4j", "csv", "parquet"):
            cli("export", "--format", format_, "--out", out / format_)
        loaded, updated = Store(), Store()
        loaded.load(path=out / "nquads", format=RdfFormat.N_QUADS)
        updated.update((out / "sparql").read_bytes().decode())
        name_of = {row["id:ID"]: row["name"] for row in csv_rows(out / "neo4j" / "nodes.csv")}
        cypher, text = (out / "neo4j" / "update.cypher").read_text("utf-8"), r'("(?:[^"\\]|\\.)*")'
        in_cypher = {
            json.loads(id_): json.loads(name) for name, id_ in re.findall(f"name: {text}, id: {text}", cypher)
        }
        return {
            "nquads": in_store(loaded),
            "sparql": in_store(updated),
            "neo4j": [
                {name_of[row[":START_ID"]], name_of[row[":END_ID"]]}
                for row in csv_rows(out / "neo4j" / "relationships.csv")
            ],
            "cypher": [
                {in_cypher[json.loads(end)] for end in ends}
                for ends in re.findall(f"head: {text}, tail: {text}", cypher)
            ],
            "csv": [
                {re.sub("^'=", "=", row[end]) for end in ("head", "tail")} for row in csv_rows(out / "csv")
            ],
            "parquet": [{row["head"], row["tail"]} for row in pq.read_table(out / "parquet").to_pylist()],
        }

    return read
