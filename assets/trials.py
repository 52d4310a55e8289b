"""A trial builds a project's tables again, by the same code, on a KG that lacks half of the news's entities.

What the whole KG says about those entities is then the answer key. A trial publishes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from assets.build import Build
from assets.planning import LAST_TABLE, Planner
from assets.project import Project
from assets.staging import stage
from dbt_like_sql.contracts import load_contracts
from heer_ops.errors import UserError
from heer_ops.evaluation.answer_key import answer_key
from heer_ops.storage import duck
from heer_ops.storage.history import History

HIDDEN_SHARE = 0.5


@dataclass(frozen=True)
class MaskedBuild(Build):
    """The linker finds nothing under the hidden entities' names, so that they come back as new.

    A KG is full of things named after its famous entities. Left to them, `Elvis Presley` would be an album
    and `China` ambiguous, and half of the pairs to test would not be candidates at all.
    """

    hidden_keys: Sequence[int]

    def frame(self, table: str) -> DataFrame:
        rows = super().frame(table)
        if table != "kg_aliases":
            return rows
        keys = self.spark.createDataFrame(pa.table({"alias_hash": pa.array(self.hidden_keys, pa.int64())}))
        return rows.join(keys, "alias_hash", "left_anti")


@dataclass(frozen=True)
class Trial:
    seed: int
    hidden_ids: np.ndarray
    # The same chunks twice, the archive first: as the project has them, and on the masked KG.
    whole: Sequence[Build]
    masked: Sequence[Build]

    def pairs(self, place: int = 0) -> pa.Table:
        """The answer key for one chunk's pairs; see `answer_key`."""
        whole, masked = self.whole[place], self.masked[place]
        return answer_key(
            whole.path("candidate_pairs"),
            whole.path("linked_mentions"),
            masked.path("candidate_pairs"),
            masked.path("linked_mentions"),
            self.hidden_ids,
        )


def plan_trial(project: Project, seed: int, with_days: bool = False) -> Trial:
    """Choose the entities to hide, but hide nothing yet: `masked` is the project's own tables."""
    whole = plan_builds(Planner(project), with_days)
    if not all(project.warehouse.has(build.chunk, LAST_TABLE) for build in whole):
        raise UserError("The project is not up to date; run `heer run` first.")
    entities = whole[0].read("entities", ["entity_id", "state"], [build.chunk for build in whole])
    known = np.unique(entities.filter(pc.field("state") == "known")["entity_id"].to_numpy())
    hidden = np.random.default_rng(seed).permutation(known)[: int(len(known) * HIDDEN_SHARE)]
    if not len(hidden):
        raise UserError("The news names too few entities of the KG to hide any; add news or a larger KG.")
    return Trial(seed, hidden, whole, whole)


def run_trial(project: Project, seed: int, with_days: bool = False, with_learning: bool = True) -> Trial:
    """Hold the writer's lock around this. Tables that an earlier trial built are used again."""
    plan = plan_trial(project, seed, with_days)
    hidden, whole = plan.hidden_ids, plan.whole
    keys = _keys_of(hidden, whole)
    # The names go to the planner too, since the folder of a trial is a hash of all that it hides.
    planner = Planner(project, [*_iris_of(hidden, whole), *(f"urn:heer:name:{key}" for key in keys)])
    masked = [
        MaskedBuild(planner, build.chunk, build.history, keys) for build in plan_builds(planner, with_days)
    ]
    for build in masked:
        stage_all(build, with_learning)
    return Trial(seed, hidden, whole, masked)


def plan_builds(planner: Planner, with_days: bool) -> list[Build]:
    chunks = list(planner.expected())[: None if with_days else 1]
    warehouse = planner.project.warehouse
    return [Build(planner, chunk, History(warehouse, chunks[:place])) for place, chunk in enumerate(chunks)]


def _iris_of(entity_ids: np.ndarray, builds: Sequence[Build]) -> list[str]:
    """Every id that any KG file has for these entities, redirects included."""
    iris: set[str] = set()
    for build in {build.chunk.kg_version: build for build in builds}.values():
        redirects = build.read("kg_redirects", where=pc.field("target_id").isin(entity_ids))
        ids = np.concatenate([entity_ids, redirects["entity_id"].to_numpy()])
        iris.update(
            build.read("kg_resources", ["iri"], where=pc.field("entity_id").isin(ids))["iri"].to_pylist()
        )
    return sorted(iris)


def _keys_of(entity_ids: np.ndarray, builds: Sequence[Build]) -> list[int]:
    """The hashes of the news's names that mean one of these entities more often than another of the KG."""
    with duck.connect() as connection:
        for table in ("linked_mentions", "mention_names"):
            duck.add_view(connection, table, [build.path(table) for build in builds])
        connection.register("hidden", pa.table({"entity_id": entity_ids}))
        keys = connection.sql("""
            with keys as (select distinct name_id, unnest([name_hash, core_hash]) as key from mention_names)
            select key from linked_mentions inner join keys using (name_id)
            where state = 'known'
            group by key
            having 2 * count_if(entity_id in (from hidden)) > count(*)
            order by key
        """)
        return [key for (key,) in keys.fetchall()]


def stage_all(build: Build, with_learning: bool) -> None:
    for contract in load_contracts().values():
        if contract.stage == "learning" and not with_learning:
            continue
        if failure := stage(build, contract).failure(build.chunk.name, contract.name):
            raise UserError(failure)
