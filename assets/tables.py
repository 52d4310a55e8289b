"""A Dagster asset for each table contract: once for the KG, or for the archive and for the days."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from assets import metadata
from assets.materializing import materialize
from dbt_like_sql.contracts import Contract, load_contracts
from heer_ops.storage.chunks import ARCHIVE

DAILY = "daily"
KG = "kg"
_GROUPS = {"news": "news", "tags": "news", "graph": "graph", "learning": "learning"}
# What a day takes from the day before (HEER, section III-D).
_FROM_THE_DAY_BEFORE = ("embeddings", "training_pairs", "claims")


def table_assets(days: dg.DailyPartitionsDefinition) -> list[dg.AssetsDefinition]:
    contracts = list(load_contracts().values())
    learning = [contract for contract in contracts if contract.stage == "learning"]
    return [
        *(_asset([contract], ARCHIVE, None) for contract in contracts),
        *(
            _asset([contract], DAILY, days)
            for contract in contracts
            if contract.stage not in (KG, "learning")
        ),
        # Learning is a loop over days, and Dagster allows a cycle only within one asset.
        _asset(learning, DAILY, days),
    ]


def _key(table: str, scope: str) -> dg.AssetKey:
    return dg.AssetKey([KG if load_contracts()[table].stage == KG else scope, table])


def _spec(contract: Contract, scope: str, days: dg.DailyPartitionsDefinition | None) -> dg.AssetSpec:
    key = _key(contract.name, scope)
    deps = [dg.AssetDep(_key(table, scope)) for table in contract.inputs]
    if scope == DAILY and contract.name in _FROM_THE_DAY_BEFORE:
        yesterday = dg.TimeWindowPartitionMapping(start_offset=-1, end_offset=-1)
        deps += [dg.AssetDep(key, partition_mapping=yesterday), dg.AssetDep(_key("kg_updates", ARCHIVE))]
    return dg.AssetSpec(
        key,
        deps=deps,
        description=metadata.describe(contract),
        group_name=KG if contract.stage == KG else f"{scope}_{_GROUPS[contract.stage]}",
        kinds={"spark", "sql"} if contract.sql else {contract.engine},
        metadata={"dagster/column_schema": metadata.column_schema(contract)},
        partitions_def=days,
    )


def _asset(
    contracts: Sequence[Contract], scope: str, days: dg.DailyPartitionsDefinition | None
) -> dg.AssetsDefinition:
    keys = {contract.name: _key(contract.name, scope) for contract in contracts}

    @dg.multi_asset(
        name=keys[contracts[0].name].to_python_identifier() if len(contracts) == 1 else f"{scope}__learning",
        specs=[_spec(contract, scope, days) for contract in contracts],
        check_specs=[
            spec for contract in contracts for spec in metadata.check_specs(contract, keys[contract.name])
        ],
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={"project"},
    )
    def tables(context: dg.AssetExecutionContext) -> Iterator[Any]:
        yield from materialize(context, keys, context.partition_keys if days else [ARCHIVE])

    return tables
