"""Against PyKEEN, on FB15k-237: equal scores from equal parameters, then speed. It needs `pykeen`.

Both train with reciprocal relations, a softmax loss and Adagrad, in batches of 1,024. A triple is one fact
in one direction with its negatives, which heer shares within a batch and PyKEEN draws for each triple.
"""

import timeit
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from corpora import argument_parser
from pykeen import models, nn
from pykeen.evaluation import RankBasedEvaluator
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

from heer_ops.kge.evaluation import evaluate_model
from heer_ops.kge.graph import Graph, both_ways
from heer_ops.kge.models.base import Questions
from heer_ops.kge.models.neural import GAIN, MEAN
from heer_ops.kge.reading import read_graph, read_split
from heer_ops.kge.registry import create_model, options_for
from heer_ops.kge.training import train_model

SQUARED = {"p": 2, "power_norm": True}
DIMENSIONS, BATCH, TRAINED_FACTS, TESTED_FACTS = 128, 1024, 20_000, 2_000


def as_complex(vectors):
    return torch.complex(*vectors.chunk(2, dim=-1))


def in_plane(r):
    normal = torch.nn.functional.normalize(r["normal"], dim=-1)
    return normal, r["shift"] - (r["shift"] * normal).sum(dim=-1, keepdim=True) * normal


def ntn_parts(r):
    slices = torch.stack(r["slices"].chunk(2, dim=-1))
    return slices[:, :-1, :-1], slices[:, :-1, -1], slices[:, -1, :-1], slices[:, -1, -1], r["output"]


def conve(model):
    peer = nn.ConvEInteraction(embedding_dim=8, embedding_height=2, embedding_width=4, output_channels=8)
    peer.hr2d, peer.hr1d = model.network[:6], model.network[6:]
    return peer.eval()


# PyKEEN's score of one fact. It would clamp TransR's and TransD's projections, so the vectors are short.
PEERS = {
    "se": lambda h, r, t, _: nn.SEInteraction(**SQUARED)(h, (r["head"].T, r["tail"].T), t),
    "transe": lambda h, r, t, _: nn.TransEInteraction(**SQUARED)(h, r["shift"], t),
    "transh": lambda h, r, t, _: nn.TransHInteraction(**SQUARED)(h, in_plane(r), t),
    "transr": lambda h, r, t, _: nn.TransRInteraction(**SQUARED)(h, (r["shift"], r["tail"]), t),
    "transd": lambda h, r, t, _: nn.TransDInteraction(**SQUARED)(
        h.chunk(2), (r["shift"], r["projection"]), t.chunk(2)
    ),
    "cp": lambda h, r, t, _: nn.CPInteraction()(h[None, :8], r["scale"][None], t[None, 8:]),
    "rescal": lambda h, r, t, _: nn.RESCALInteraction()(h, r["matrix"], t),
    "distmult": lambda h, r, t, _: nn.DistMultInteraction()(h, r["scale"], t),
    "complex": lambda h, r, t, _: nn.ComplExInteraction()(*map(as_complex, (h, r["scale"], t))),
    "hole": lambda h, r, t, _: nn.HolEInteraction()(h, r["scale"], t),
    "ntn": lambda h, r, t, _: nn.NTNInteraction()(h, ntn_parts(r), t),
    "conve": lambda h, r, t, model: conve(model)(
        h[None, :8], r["image"][None], (GAIN * t[None, :8], t[None, 8] - GAIN * MEAN * t[:8].sum())
    ),
}


@torch.no_grad()
def largest_difference(name: str, graph: Graph) -> float:
    """Over 20 facts, as a share of the scores' spread."""
    model = create_model(graph, options_for(name, dimensions=8))
    for table in (model.entities, *model.relations.values()):
        table.values.normal_(std=0.1)
    rows = both_ways(graph.facts[:10])
    ours = model.score_tails(Questions.of(rows[:, None], model.device))[range(20), 0, rows[:, 2]]
    theirs = []
    for head, relation, tail, *_ in rows:
        parts = {part: table.values[relation].squeeze(0) for part, table in model.relations.items()}
        theirs.append(PEERS[name](model.entities.values[head], parts, model.entities.values[tail], model))
    return float((ours - torch.stack(theirs).flatten()).abs().max() / ours.std())


def compared(count: int, ours: Callable, *theirs: Callable) -> str:
    """Cells of a table: how many a second each does at its best of two tries, and the ratio."""
    own, peer = (
        count / min(timeit.timeit(work, number=1) for work in tries) for tries in ((ours, ours), theirs)
    )
    return f"{own:,.0f} | {peer:,.0f} | {own / peer:.1f}"


def compare_speed(name: str, graph: Graph, test: np.ndarray, counts: list[int]) -> Iterator[str]:
    some = np.random.default_rng(0).permutation(graph.facts)[:TRAINED_FACTS]
    sizes = len(graph.entities), len(graph.relations)
    factory = CoreTriplesFactory(torch.tensor(some[:, :3]), *sizes, create_inverse_triples=True)
    settings = {"scoring_fct_norm": 2} if name == "transe" else {"regularizer": None}
    # PyKEEN counts a complex number as one dimension.
    size = DIMENSIONS // 2 if name == "complex" else DIMENSIONS
    peer = models.model_resolver.make(
        name, triples_factory=factory, embedding_dim=size, loss="crossentropy", random_seed=0, **settings
    )

    def train_peer(count: int) -> None:
        # A new loop, since one that has done its epoch would do nothing.
        loop = SLCWATrainingLoop(
            model=peer,
            triples_factory=factory,
            optimizer="adagrad",
            negative_sampler_kwargs={"num_negs_per_pos": count},
            automatic_memory_optimization=False,
        )
        loop.train(factory, num_epochs=1, batch_size=BATCH, use_tqdm=False, pin_memory=False)

    for count in counts:
        options = options_for(
            name, dimensions=DIMENSIONS, negatives=count, batch_size=BATCH, epochs=1, penalty=0
        )
        model, theirs = create_model(replace(graph, facts=some), options), partial(train_peer, count)
        peer.to(model.device)
        yield f"Negatives: {count} | {compared(2 * len(some), partial(train_model, model), theirs, theirs)}"
    known, asked = torch.tensor(graph.facts[:, :3]), torch.tensor(test[:, :3])
    rank = partial(
        RankBasedEvaluator().evaluate, peer, asked, use_tqdm=False, additional_filter_triples=known
    )
    tries = (partial(rank, batch_size=size) for size in (4, 32))
    ours = partial(evaluate_model, model, test, graph.facts)
    yield f"Filtered ranking | {compared(len(test), ours, *tries)}"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--negatives", nargs="+", type=int, default=[1, 16, 64])
    arguments = parser.parse_args()
    data = arguments.data / "benchmarks" / "kge" / "FB15k-237"
    graph = read_graph(data)
    for name in PEERS:
        print(f"{name}: scores differ by {largest_difference(name, graph):.0e} of their spread")
    test = graph.numbered(read_split(data, "test"))
    test = test[(test[:, :3] >= 0).all(axis=1)][:TESTED_FACTS]
    print("| Model | Triples a second | heer | PyKEEN | Ratio |\n| --- | --- | --: | --: | --: |")
    for name in ("transe", "distmult", "complex"):
        for cells in compare_speed(name, graph, test, arguments.negatives):
            print(f"| `{name}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
