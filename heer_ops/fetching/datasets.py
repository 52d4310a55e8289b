"""The data that `heer fetch` knows: where it is, and on what terms."""

from typing import NamedTuple

from heer_ops.readers.files import Kind

_DBPEDIA_RELEASE = "2022.12.01"


class Dataset(NamedTuple):
    kind: Kind
    site: str
    # Below `site`.
    paths: list[str]
    terms: str


DATASETS = {
    "bbc": Dataset(
        "news",
        "http://mlg.ucd.ie/files/datasets",
        ["bbc-fulltext.zip"],
        "For non-commercial and research purposes only. The BBC owns all rights in the articles. Cite "
        "D. Greene and P. Cunningham, ICML 2006. See http://mlg.ucd.ie/datasets/bbc.html",
    ),
    "dbpedia": Dataset(
        "kg",
        "https://downloads.dbpedia.org/repo/dbpedia",
        [
            f"{group}/{artifact}/{_DBPEDIA_RELEASE}/{artifact}_lang=en{variant}.ttl.bz2"
            for group, artifact, variant in (
                ("mappings", "mappingbased-objects", ""),
                ("generic", "labels", ""),
                ("generic", "redirects", ""),
                ("mappings", "instance-types", "_specific"),
            )
        ],
        "DBpedia derives from Wikipedia, under CC BY-SA 3.0 and the GNU Free Documentation License: "
        "credit it, and share what you derive on the same terms. See https://www.dbpedia.org/about/",
    ),
}
