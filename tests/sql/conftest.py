"""Builds real tables on Spark from a KG and from news whose names are marked, such as `[Zorvex|ORG]`."""

import json
import re
from datetime import date

import pyarrow as pa
import pytest

from assets.build import Build
from assets.planning import Planner
from assets.staging import stage
from assets.writing import land_kg, land_news
from dbt_like_sql.contracts import load_contracts
from heer_ops.storage.history import History
from heer_ops.storage.tag_cache import TAGS, TagCache
from pipeline.projects import create_project, open_project

MARK = re.compile(r"\[([^|\]]+)\|(PER|ORG|LOC)\]")


def unmark(marked):
    text, spans = "", []
    for place, piece in enumerate(MARK.split(marked)):
        if place % 3 == 2:
            spans[-1]["type"] = piece
            continue
        if place % 3 == 1:
            spans.append({"start": len(text), "end": len(text) + len(piece)})
        text += piece
    return text, spans


@pytest.fixture(scope="session")
def build_graph(tmp_path_factory):
    def build(articles, kg_files, settings=None, other_files=None):
        """`articles` maps an id to its sentences. `settings` replaces commented lines of heer.toml."""
        root = tmp_path_factory.mktemp("project [1]")
        spans_of = dict(unmark(sentence) for sentences in articles.values() for sentence in sentences)
        rows = [
            {"id": name, "text": "\n\n".join(unmark(sentence)[0] for sentence in sentences)}
            for name, sentences in articles.items()
        ]
        files = {"news.jsonl": "\n".join(map(json.dumps, rows)), **kg_files, **(other_files or {})}
        for name, content in files.items():
            (root / name).write_text(content, "utf-8")
        create_project(
            root, [str(root / "news.jsonl")], [str(root / name) for name in kg_files], date(2025, 3, 1)
        )
        text = (root / "heer.toml").read_text()
        for name, value in (settings or {}).items():
            table, _, key = name.rpartition(".")
            above, heading, rest = text.partition(f"[{table}]") if table else ("", "", text)
            text = (
                above + heading + re.sub(f"(?m)^# {key} = .*$", f"{key} = {json.dumps(value)}", rest, count=1)
            )
        (root / "heer.toml").write_text(text)

        project = open_project(root)
        land_news(project)
        land_kg(project)
        planner = Planner(project)
        built = Build(planner, planner.chunk("archive"), History(project.warehouse, []))
        for contract in load_contracts().values():
            if contract.name == "mentions":
                lines = built.read("sentences").to_pylist()
                tags = {line["text_id"]: spans_of[line["text"]] for line in lines}
                table = pa.table([list(tags), list(tags.values())], schema=TAGS)
                TagCache.of(project.warehouse, project.settings.ner).add(table, "teacher")
            if contract.stage != "learning":
                assert stage(built, contract).problems(blocking=True) == []
        return built

    return build
