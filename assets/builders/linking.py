"""The normalised names on both sides of the linking join. In `exact` mode they stay as written."""

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import functions

from assets.build import Build, Rows
from assets.workers import map_batches
from dbt_like_sql.contracts import load_contracts
from heer_ops.linking.kg_forms import kg_name_forms as derive_forms
from heer_ops.linking.kg_terms import describe_terms
from heer_ops.linking.mention_keys import mention_keys
from heer_ops.linking.normalising import key_of, name_words
from heer_ops.linking.places import place_names
from heer_ops.storage import duck

_MENTION = pa.schema(
    {"sentence_id": pa.int64(), "article_key": pa.int64(), "start": pa.int32(), "end": pa.int32()}
    | dict.fromkeys(("name", "type", "name_key", "core_key", "role"), pa.string())
    | dict.fromkeys(("other_name_key", "other_core_key", "other_type"), pa.string())
    | {"is_surname": pa.bool_()}
)


def kg_terms(build: Build) -> Rows:
    with duck.connect() as connection:
        duck.add_view(connection, "triples", [build.path("kg_triples")])
        classes, predicates = connection.execute(
            "select list(distinct tail) filter (kind = 'type'),"
            " list(distinct relation) filter (kind = 'edge') from triples"
        ).fetchall()[0]
    rows = list(describe_terms(sorted(classes or []), sorted(predicates or [])))
    return pa.Table.from_pylist(rows, load_contracts()["kg_terms"].arrow_schema)


def kg_name_forms(build: Build) -> Rows:
    names = build.frame("kg_names")
    if build.project.settings.linking.is_exact:
        return names.where("role = 'main'").selectExpr("*", "name as alias", "'name' as way")

    def derive(batch: pa.RecordBatch) -> pa.Table:
        return derive_forms(pa.table(batch))

    return map_batches(build.project, names, derive, load_contracts()["kg_name_forms"].arrow_schema)


def given_names(build: Build) -> Rows:
    if build.project.settings.linking.is_exact:
        return load_contracts()["given_names"].arrow_schema.empty_table()
    places = place_names()
    meant = pa.array(sorted(set(filter(None, build.planner.user_names.values()))), pa.string())
    ways = pc.if_else(places["is_code"], "code", "place")
    return pa.concat_tables(
        [
            pa.table({"owner": places["place"], "alias": places["alias"], "way": ways}),
            pa.table(
                {"owner": meant, "alias": key_of(name_words(meant)), "way": pa.repeat("user", len(meant))}
            ),
        ]
    )


def mention_names(build: Build) -> Rows:
    mentions = build.frame("mentions").withColumnRenamed("text", "name")
    if build.project.settings.linking.is_exact:
        nothing = [
            f"string(null) as {column}" for column in _MENTION.names if column.startswith(("other", "role"))
        ]
        keyed = mentions.selectExpr(
            "*", "name as name_key", "name as core_key", "false as is_surname", *nothing
        )
    else:
        user_names = build.planner.user_names

        def add_keys(articles: pa.RecordBatch) -> pa.Table:
            return mention_keys(pa.Table.from_struct_array(articles["mentions"].flatten()), user_names)

        by_article = mentions.groupBy("article_key").agg(
            functions.expr("collect_list(struct(*)) as mentions")
        )
        keyed = map_batches(build.project, by_article, add_keys, _MENTION)
    return keyed.selectExpr(
        "*",
        "xxhash64(name_key) as name_hash",
        "xxhash64(core_key) as core_hash",
        "xxhash64(name_key, core_key, type) as name_id",
        "if(role is null, null, xxhash64(other_name_key, other_core_key, other_type)) as other_name_id",
    )
