"""Draws docs/images/assets.png from the table contracts. It needs Graphviz's `dot`."""

import subprocess
from functools import cache
from pathlib import Path

from dbt_like_sql.contracts import load_contracts

SHOWN = """kg_triples kg_aliases kg_facts kg_edges articles sentences mentions linked_mentions sightings
candidate_pairs bags entity_entity_edges entity_word_edges word_word_edges embeddings features pu_model
ranked_pairs claims kg_model plausibilities extractor relations extracted_relations kg_updates""".split()
COLOURS = {"kg": "#fde8c8", "news": "#dbeafe", "tags": "#dbeafe", "graph": "#dcfce7", "learning": "#ede9fe"}


@cache
def upstream(table: str) -> frozenset[str]:
    return frozenset(each for name in load_contracts()[table].inputs for each in (name, *upstream(name)))


def main() -> None:
    lines = ['node [shape=box, style="rounded,filled", fontname=Helvetica, height=0.3]; ranksep=0.25']
    for table in SHOWN:
        lines.append(f'{table} [fillcolor="{COLOURS[load_contracts()[table].stage]}"]')
        sources = upstream(table) & {*SHOWN}
        nearest = sources.difference(*map(upstream, sources))
        lines += [f"{source} -> {table}" for source in sorted(nearest)]
    lines.append(
        'kg_updates -> embeddings [style=dashed, constraint=false, label=" the next day", fontname=Helvetica]'
    )
    picture = Path(__file__).parents[1] / "docs" / "images" / "assets.png"
    source = "\n".join(["digraph {", *lines, "}"])
    subprocess.run(["dot", "-Tpng", "-Gdpi=72", "-o", picture], input=source, text=True, check=True)


if __name__ == "__main__":
    main()
