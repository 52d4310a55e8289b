"""The 50 commonest `new` entities of BBC and of a month each of Reuters, NYT and ABC, to be judged."""

import pyarrow.parquet as pq
from corpora import DBPEDIA, argument_parser, built, headlines, project_in

MONTHS = {
    "reuters": ("2015-09-01", "2015-10-01"),
    "nyt": ("2015-03-01", "2015-04-01"),
    "abc-2003": ("2003-03-01", "2003-04-01"),
}


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    news = {"bbc": arguments.data / "news/bbc-fulltext.zip"}
    for feed, days in MONTHS.items():
        news[feed] = arguments.work / f"{feed}-month.parquet"
        if not news[feed].exists():
            pq.write_table(headlines(arguments.data, feed, *days), news[feed])
    for name, path in news.items():
        project = built(project_in(arguments.work / f"{name}-dbpedia", [path], [arguments.data / DBPEDIA]))
        with project.published() as published:
            print(f"{name}:", "; ".join(row["name"] for row in published.entities("new", 50)), end="\n\n")


if __name__ == "__main__":
    main()
