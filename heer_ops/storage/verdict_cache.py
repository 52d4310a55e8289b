"""What the entailment model said of each claim, kept per configured model. The first answer stands."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from heer_ops.storage.files import fingerprint, replacing
from heer_ops.storage.warehouse import Warehouse

VERDICTS = pa.schema({"claim_id": pa.int64(), "entailment": pa.float64()})


@dataclass(frozen=True)
class VerdictCache:
    folder: Path

    @classmethod
    def of(cls, warehouse: Warehouse, model: str) -> Self:
        return cls(warehouse.cache / "verdicts" / fingerprint(model))

    def entailment(self, claims: pa.Table, judge: Callable[[pa.Table], pa.Table]) -> np.ndarray:
        """The verdict on each `premise` and `hypothesis`. `judge` gets those not seen, with a `claim_id`."""
        texts = claims.select(["premise", "hypothesis"])
        ids = pa.array([_id_of(*row.values()) for row in texts.to_pylist()], pa.int64())
        files = sorted(self.folder.glob("[0-9]*.parquet"))
        known = ds.dataset(files, VERDICTS).to_table(filter=pc.field("claim_id").isin(ids))
        unseen = texts.append_column("claim_id", ids).filter(~pc.field("claim_id").isin(known["claim_id"]))
        if len(unseen):
            found = judge(unseen.group_by(unseen.column_names).aggregate([]).sort_by("claim_id")).cast(
                VERDICTS
            )
            with replacing(self.folder / f"{len(files) + 1:08}.parquet") as draft:
                pq.write_table(found, draft)
            known = pa.concat_tables([known, found])
        return known["entailment"].take(pc.index_in(ids, known["claim_id"])).to_numpy()


def _id_of(premise: str, hypothesis: str) -> int:
    return int.from_bytes(
        hashlib.blake2b(f"{premise}\0{hypothesis}".encode(), digest_size=8).digest(), signed=True
    )
