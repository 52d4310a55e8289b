"""Links to the KG against the Wikipedia titles that people gave the entities of DWIE's 98 articles.

A link is right if a labelled mention that it overlaps has that title, and wrong otherwise, also where nothing
is labelled. A labelled person, place or organisation that the KG holds is found if its article links to it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from corpora import DBPEDIA, argument_parser, built, dwie_documents, dwie_news, project_in, read_archive

from assets.project import Project

Document = dict[str, Any]
Link = tuple[range, str, str]
_TYPES = ("person", "location", "organization")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--errors", action="store_true", help="list the errors in the first 49 articles")
    arguments = parser.parse_args()
    project = built(
        project_in(arguments.work / "dwie-dbpedia", [dwie_news(arguments)], [arguments.data / DBPEDIA])
    )
    documents = dwie_documents(arguments.data)
    links = links_by_article(project, {document["id"]: letters(document["text"]) for document in documents})
    in_kg = set(read_archive(project, "kg_entities")["name"].to_pylist())
    for part, chosen in (("first 49", documents[:49]), ("last 49", documents[49:]), ("all 98", documents)):
        verdicts = [
            verdict
            for document in chosen
            for verdict in judge_article(document, links[document["id"]], in_kg)
        ]
        n = Counter(outcome for outcome, _ in verdicts)
        n_links, n_held = n["right"] + n["wrong"], n["found"] + n["missed"]
        print(
            f"{part}: {n['right'] / n_links:.1%} of {n_links:,} links right;"
            f" {n['found'] / n_held:.1%} of {n_held} found"
        )
        if arguments.errors and part == "first 49":
            for (outcome, what), count in Counter(verdicts).most_common():
                if outcome in ("wrong", "missed"):
                    print(f"  {outcome} {count}: {what}")


def letters(text: str) -> str:
    """Offsets count letters and digits only, since the labelled text has spaces around its punctuation."""
    return "".join(filter(str.isalnum, text))


def links_by_article(project: Project, letters_of: dict[str, str]) -> dict[str, list[Link]]:
    rows = read_archive(project, "linked_mentions").join(read_archive(project, "sentences"), "sentence_id")
    rows = rows.join(read_archive(project, "articles").select(["article_key", "article_id"]), "article_key")
    rows = rows.join(read_archive(project, "entities").select(["entity_id", "name"]), "entity_id")
    links = defaultdict(list)
    for row in rows.to_pylist():
        if row["state"] == "known":
            text, offset = row["text"], letters_of[row["article_id"]].index(letters(row["text"]))
            span = range(*(offset + len(letters(text[: row[end]])) for end in ("start", "end")))
            links[row["article_id"]].append((span, text[row["start"] : row["end"]], row["name"]))
    return links


def judge_article(document: Document, links: list[Link], in_kg: set[str]) -> Iterator[tuple[str, str]]:
    titles_at = defaultdict(set)
    for entity in document["entities"]:
        title = (entity["id"] or "").replace("_", " ")
        for mention in entity["mentions"]:
            for place in range(*(len(letters(document["text"][:end])) for end in mention)):
                titles_at[place].add(title)
        if entity["type"] in _TYPES and title in in_kg:
            yield (
                "found" if any(name == title for *_, name in links) else "missed",
                f"{entity['name']} = {title}",
            )
    for span, written, name in links:
        titles = {title for place in span for title in titles_at[place]}
        yield "right" if name in titles else "wrong", f"{written} -> {name}, labelled {sorted(titles)}"


if __name__ == "__main__":
    main()
