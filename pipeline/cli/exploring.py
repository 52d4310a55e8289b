"""Commands that look into one pair or one entity."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal

import typer

from heer_ops.errors import UserError
from pipeline.cli.options import FirstName, Format, SecondName
from pipeline.cli.results import print_rows


def explain(
    context: typer.Context,
    one: FirstName,
    other: SecondName,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Show a pair's sentences, the parts of its score, its model and its history."""
    from heer_ops.review.explanation import explain_pair
    from pipeline.output import print_jsonl, printable
    from pipeline.projects import open_project

    project = open_project(context.obj)
    with project.published() as published:
        found = explain_pair(published, one, other, project.publications_folder)
    if output_format == "json":
        print_jsonl([asdict(found)])
        return
    pair = found.relation
    lines = [
        f"{pair['head']}  {pair['relation'] or 'and'}  {pair['tail']}",
        f"{pair['status']}, {pair['kind']}, score {pair['score']:.3f}",
        f"{pair['head_id']}  {pair['tail_id']}",
        f"\nSentences ({len(pair['evidence'])} of {pair['n_sentences']:,})",
    ]
    for quote in pair["evidence"]:
        day = f"{quote['published']:%Y-%m-%d}" if quote["published"] else "undated"
        lines += [f"  {quote['sentence']}", f"    {day}, {quote['source']}, article {quote['article_id']}"]
    print(printable("\n".join(lines)))
    _print_section("Score", found.parts)
    _print_section("Claims checked", found.claims)
    _print_section(
        "Model", [{"of": name.replace("_", " "), "is": value} for name, value in found.model.items()]
    )
    _print_section("History", found.history)


def similar(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="An entity, or in lower case a word.")],
    limit: Annotated[int, typer.Option(min=1, help="Of entities, and of words.")] = 10,
    min_mentions: Annotated[int, typer.Option(min=1, help="A rarer name has a vague vector.")] = 3,
    output_format: Format = "table",
) -> None:
    """List the entities and words that lie nearest in the embedding, by cosine."""
    from heer_ops.review.names import Names
    from heer_ops.storage.duck import literal
    from pipeline.projects import open_project

    with open_project(context.obj).published() as published:
        published.add_vectors()
        names, word = Names(published, [name]), name.strip().lower()
        is_word = bool(
            published.connection.sql(f"from nodes where type = 'word' and name = {literal(word)}").fetchall()
        )
        if is_word and (name.islower() or not names.meanings(name)):
            asked, meant = {"word": word, "entity_id": None}, f"the word {word!r}"
        else:
            entity = names.entity(name)
            asked, meant = {"word": None, "entity_id": entity["entity_id"]}, f"the entity {entity['name']!r}"
        rows = list(published.rows("list_similar", **asked, limit=limit, min_mentions=min_mentions))
    typer.echo(f"Nearest to {meant}:", err=True)
    if not rows:
        raise UserError(f"Nothing else is mentioned {min_mentions} times or more; lower --min-mentions.")
    print_rows(rows, list(rows[0]), output_format)


def _print_section(title: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        print(f"\n{title}")
        print_rows(rows, list(rows[0]), "table")
