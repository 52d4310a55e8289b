"""Loading the DBpedia sample, and renamed copies of it, from N-Triples into every KG table."""

import bz2
import shutil
from pathlib import Path

from corpora import DBPEDIA, argument_parser, project_in
from measuring import measure


def write_copies(sample: bytes, n_copies: int, target: Path) -> None:
    with target.open("wb") as file:
        for copy in range(n_copies):
            file.write(sample.replace(b"/resource/", b"/resource/%c" % (ord("A") + copy)))


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    sample = bz2.decompress((arguments.data / DBPEDIA).read_bytes())
    for n_copies in (1, 10):
        folder = arguments.work / f"kg-{n_copies}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        write_copies(sample, n_copies, folder / "kg.nt")
        # News that is all after the archive, so that the run builds the KG's tables and nothing else.
        (folder / "news.csv").write_text("published,title\n2021-06-01,Zorvex buys Quillsoft\n")
        project_in(folder, [folder / "news.csv"], [folder / "kg.nt"])
        usage = measure("-C", folder, "run", "--through", "2020-01-01")
        n_triples = n_copies * sample.count(b"\n")
        print(f"{n_triples:,} triples: {usage}, {n_triples / usage.seconds:,.0f} a second", flush=True)
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
