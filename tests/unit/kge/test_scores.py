"""Each model's batched scores against its paper's formula, one fact at a time."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

from heer_ops.kge.graph import Graph
from heer_ops.kge.losses import batch_loss
from heer_ops.kge.models.base import Questions
from heer_ops.kge.registry import MODELS, create_model
from heer_ops.kge.training import warm_start


def far(gap):
    return -gap @ gap


def in_plane(vector, normal):
    return vector - (vector @ normal) * normal / (normal @ normal)


def transd(h, t, r, **_):
    def moved(entity):
        vector, second = entity.chunk(2)
        return (torch.outer(r["projection"], second) + torch.eye(8)) @ vector

    return far(moved(h) + r["shift"] - moved(t))


def itransf(h, t, r, model, **_):
    def matrix(weights):
        kept = weights.argsort(descending=True)[:4]
        return sum(
            share * model.concepts[place] for share, place in zip(weights[kept].softmax(0), kept, strict=True)
        )

    return far(h @ matrix(r["attention"][0]) + r["shift"] - t @ matrix(r["attention"][1]))


def complex_(h, t, r, **_):
    head, scale, tail = (torch.complex(*each.chunk(2)) for each in (h, r["scale"], t))
    return (head * scale * tail.conj()).sum().real


def ntn(h, t, r, **_):
    hidden = [h @ m[:8, :8] @ t + h @ m[:8, 8] + m[8, :8] @ t + m[8, 8] for m in r["slices"].chunk(2, dim=1)]
    return r["output"] @ torch.stack(hidden).tanh()


def conve(h, t, r, model, **_):
    def normalised(values, layer):
        shape = (-1, *[1] * (values.dim() - 1))
        scale = layer.weight / (layer.running_var + layer.eps).sqrt()
        return (values - layer.running_mean.view(shape)) * scale.view(shape) + layer.bias.view(shape)

    first, _, convolution, second, _, _, linear, _, third, _ = model.network
    image = normalised(torch.cat([h[:8].view(2, 4), r["image"].view(2, 4)])[None], first)
    maps = normalised(F.conv2d(image, convolution.weight, convolution.bias), second).relu()
    return 0.4 * (normalised(linear(maps.flatten()), third).relu() - 0.4) @ t[:8] + t[8]


def poincare(h, t, model, relation, **_):
    u, v = ((each.norm() / 2).tanh() * each.double() / each.norm() for each in (h, t))
    distance = torch.acosh(1 + 2 * (u - v).square().sum() / ((1 - u @ u) * (1 - v @ v)))
    return (model.depth_weights.values[relation % 2, 0, 0] * 2 * v.norm().atanh() - distance).float()


def hyte(h, t, r, model, time, **_):
    normal = model.normals.values[sum(start <= time for start in model.period_starts.tolist()) - 1]
    return far(in_plane(h, normal) + in_plane(r["shift"], normal) - in_plane(t, normal))


def universal_schema(t, r, model, head, tail, **_):
    pairs = sorted({ends for a, _, b, *_ in model.graph.mentions.tolist() for ends in ((a, b), (b, a))})
    of_pair = model.pairs.values[pairs.index((head, tail))] @ r["column"] if (head, tail) in pairs else 0
    return of_pair + t @ r["argument"]


FORMULAS = {
    "se": lambda h, t, r, **_: far(h @ r["head"] - t @ r["tail"]),
    "transe": lambda h, t, r, **_: far(h + r["shift"] - t),
    "transh": lambda h, t, r, **_: far(sum(in_plane(each, r["normal"]) for each in (h, r["shift"], -t))),
    "transr": lambda h, t, r, **_: far(h @ r["tail"] + r["shift"] - t @ r["tail"]),
    "transd": transd,
    "stranse": lambda h, t, r, **_: far(h @ r["head"] + r["shift"] - t @ r["tail"]),
    "itransf": itransf,
    "cp": lambda h, t, r, **_: (h[:8] * r["scale"] * t[8:]).sum(),
    "rescal": lambda h, t, r, **_: (r["matrix"] * torch.outer(h, t)).sum(),
    "distmult": lambda h, t, r, **_: (h * r["scale"] * t).sum(),
    "complex": complex_,
    "hole": lambda h, t, r, **_: sum(
        r["scale"][k] * h[i] * t[(k + i) % 8] for k in range(8) for i in range(8)
    ),
    "ntn": ntn,
    "conve": conve,
    "order": lambda h, t, relation, **_: far((h - t if relation % 2 else t - h).clamp_min(0)),
    "poincare": poincare,
    "hyte": hyte,
    "universal-schema": universal_schema,
}
FORMULAS |= {"t-transe": FORMULAS["transe"], "text-conv": FORMULAS["distmult"]}
# Two groups of two: head, relation, tail, start and end.
ROWS = np.array([[[16, 2, 177, 1975, 0], [3, 2, 20, 2010, 0]], [[176, 3, 16, 1950, 0], [40, 3, 2, 1990, 0]]])
QUESTIONS = Questions.of(ROWS, torch.device("cpu"))


@torch.no_grad()
def naive(model, head, relation, tail, time):
    parts = {name: table.values[relation].squeeze(0) for name, table in model.relations.items()}
    h, t = model.entities.values[[head, tail]]
    facts = {"head": head, "relation": relation, "tail": tail, "time": time}
    return float(FORMULAS[model.options.model](h=h, t=t, r=parts, model=model, **facts))


@pytest.mark.parametrize("name", MODELS)
def test_batched_scores_equal_the_formula(name, planted):
    model, tails = planted.scrambled(name), [0, 17, 20, 176, 177]
    expected = [
        [[naive(model, h, r, t, time) for t in tails] for h, r, _, time, _ in group]
        for group in ROWS.tolist()
    ]
    np.testing.assert_allclose(model.score_tails(QUESTIONS).detach()[..., tails], expected, atol=1e-4)


@pytest.mark.parametrize("loss", ["softmax", "logistic", "margin"])
@pytest.mark.parametrize("name", sorted(MODELS.keys() - {"hyte", "t-transe", "universal-schema"}))
def test_a_batchs_loss_equals_that_of_the_formula(name, loss, planted):
    model, negatives = planted.scrambled(name), [5, 30, 180]
    model.options = model.options.model_copy(update={"loss": loss, "penalty": 0, "margin": 2})
    expected = []
    for head, relation, tail, time, _ in ROWS.reshape(-1, 5).tolist():
        right, *wrong = (naive(model, head, relation, other, time) for other in (tail, head, *negatives))
        odds = np.exp(wrong)
        expected.append(
            {
                "softmax": np.log(np.exp(right) + odds[0] + odds[1:].mean() * len(model.graph.entities))
                - right,
                "logistic": np.log1p(np.exp(-2 - right)) + odds @ np.log1p(np.exp(2) * odds) / odds.sum(),
                "margin": np.maximum(0, 2 + np.array(wrong) - right) @ [1 / 4, 1 / 3, 1 / 3, 1 / 3],
            }[loss]
        )
    found = batch_loss(model, QUESTIONS, torch.tensor(negatives)).item()
    assert found == pytest.approx(np.mean(expected), rel=1e-3)


def test_hole_is_complex_on_the_fourier_transform(planted):
    hole, twin = planted.scrambled("hole"), planted.scrambled("complex")
    for own, other in ((hole.entities, twin.entities), (hole.relations["scale"], twin.relations["scale"])):
        spectra = torch.fft.fft(own.values)
        other.values = torch.cat([spectra.real, spectra.imag], dim=-1)
    torch.testing.assert_close(hole.score_tails(QUESTIONS), twin.score_tails(QUESTIONS) / 8)


@torch.no_grad()
def test_a_phrases_vector_is_the_maximum_of_a_convolution_over_its_words(planted):
    model = planted.scrambled("text-conv")
    words = F.pad(model.words.values[1:5], (0, 0, 1, 1))
    filters, bias = model.convolution.weight, model.convolution.bias
    states = [(torch.einsum("fwk,kw->f", filters, words[at : at + 3]) + bias).tanh() for at in range(4)]
    both_ways = Questions.of(np.array([[[0, 6, 0, 0, 0]], [[0, 7, 0, 0, 0]]]), torch.device("cpu"))
    torch.testing.assert_close(
        model.relation_of(both_ways)["scale"].flatten(), torch.stack(states).amax(dim=0)
    )


@pytest.mark.parametrize("name", MODELS)
def test_a_warm_start_keeps_every_score_though_rows_have_moved(name, planted):
    earlier = planted.scrambled(name)
    # These sort last among the entities and the relations, and first among the phrases and pairs.
    facts, text = [*planted.train, ("Z", "z", "Z", 2020, 2020)], [("Firm_0", "[a] b", "Z"), *planted.text]
    model = create_model(Graph.of(planted.table(facts), planted.table(text)), earlier.options).cpu()
    warm_start(model, earlier)
    torch.testing.assert_close(model.score_tails(QUESTIONS)[..., :-1], earlier.score_tails(QUESTIONS))
