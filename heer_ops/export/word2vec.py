"""The newest vectors in word2vec's text format."""

import re
from pathlib import Path

from heer_ops.embedding.node_vectors import to_matrix
from heer_ops.storage.views import Published


def write_word2vec(published: Published, path: Path) -> int:
    """The commonest node comes first. An entity is `ENTITY/Its_Name`, and a rarer namesake ends in `#2`."""
    published.add_vectors()
    nodes = published.query("list_vectors").to_arrow_table()
    vectors = to_matrix(nodes["vector"])
    numbers = " %.5g" * vectors.shape[1]
    uses: dict[str, int] = {}
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{len(vectors)} {vectors.shape[1]}\n")
        for name, type_, vector in zip(
            nodes["name"].to_pylist(), nodes["type"].to_pylist(), vectors, strict=True
        ):
            key = re.sub(r"\s", "_", name if type_ == "word" else f"ENTITY/{name}")
            uses[key] = uses.get(key, 0) + 1
            file.write(f"{key}{f'#{uses[key]}' if uses[key] > 1 else ''}{numbers % tuple(vector.tolist())}\n")
    return len(vectors)
