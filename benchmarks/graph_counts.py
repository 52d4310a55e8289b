"""The BBC corpus's graph beside Table I of the HEER paper."""

from collections import Counter

from corpora import DBPEDIA, argument_parser, built, project_in, read_archive


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    news, kg = arguments.data / "news/bbc-fulltext.zip", arguments.data / DBPEDIA
    project = built(project_in(arguments.work / "bbc-dbpedia", [news], [kg]))

    def count(table: str) -> int:
        return len(read_archive(project, table))

    states = Counter(read_archive(project, "entities")["state"].to_pylist())
    kinds = Counter(read_archive(project, "candidate_pairs")["kind"].to_pylist())
    print("| | Paper | heer |\n| --- | --: | --: |")
    for name, paper, ours in [
        ("Sentences", 44_088, count("sentences")),
        ("Entities in the news", 2_556, states.total()),
        ("Context words", 7_273, count("words")),
        ("Entity-entity edges", 873, count("entity_entity_edges")),
        ("Entity-word edges", 19_206, count("entity_word_edges")),
        ("Word-word edges", 57_373, count("word_word_edges")),
        ("Entities in the KG", 2_030, states["known"]),
        ("KG edges embedded", 43_689, count("touched_kg_edges")),
        ("Pairs that the KG holds (the paper's P and U_p)", 167 + 575, kinds["known"]),
    ]:
        print(f"| {name} | {paper:,} | {ours:,} |")
    print(f"\nEntities: {dict(states)}\nPairs: {dict(kinds)}")


if __name__ == "__main__":
    main()
