"""Make a student, and fit it to a teacher's spans. With one thread, a seed gives the same bytes each time."""

import copy
import dataclasses

import numpy as np
import pyarrow as pa
import torch
from threadpoolctl import threadpool_limits

from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.student import crf
from heer_ops.ner.student.labels import labels_of_spans
from heer_ops.ner.student.lexicon import study_corpus
from heer_ops.ner.student.lines import Lines
from heer_ops.ner.student.model import Student, using_threads
from heer_ops.ner.student.network import Network, WordInputs
from heer_ops.ner.student.pieces import borrow_pieces
from heer_ops.networks.quiet import quietly

EPOCHS = 10
_BATCH_WORDS = 600
_WARM_UP_STEPS = 50
# As written, then as `Lines.recased`. A student that never sees lower case finds no names in it.
_CASING_SHARES = torch.tensor([0.88, 0.04, 0.04, 0.04])


def prepare_student(
    corpus: pa.Array, teacher: TaggerOptions | None = None, threads: int = 1, seed: int = 0
) -> Student:
    """An untrained student that knows how `corpus` uses its words. No line goes to the teacher."""
    with using_threads(threads), threadpool_limits(threads), torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        tokenizer, piece_vectors = borrow_pieces(teacher or TaggerOptions())
        lexicon, features = study_corpus(corpus)
        network = Network(torch.from_numpy(piece_vectors), torch.from_numpy(features))
    return Student(tokenizer, lexicon, network.eval())


def train_student(
    texts: pa.Array,
    spans: pa.ListArray,
    start: Student | None = None,
    threads: int = 1,
    seed: int = 0,
    epochs: int = EPOCHS,
) -> Student:
    """Learn from any tagger's `spans`. `start` is copied; without it the student knows only `texts`."""
    if len(texts) != len(spans):
        raise ValueError(f"Got {len(texts)} texts and spans for {len(spans)}; give each text its spans.")
    lines = Lines.of(texts)
    if not lines.lengths.any():
        raise ValueError("The texts hold no words; give the student lines to learn from.")
    start = start or prepare_student(texts, threads=threads, seed=seed)
    generator = np.random.default_rng(seed)
    batches: list[np.ndarray] = []
    for _ in range(epochs):
        epoch = [words for _, words in lines.batches(generator.permutation(len(texts)), _BATCH_WORDS)]
        batches += [epoch[index] for index in generator.permutation(len(epoch))]

    network = copy.deepcopy(start.network)
    with using_threads(threads), torch.random.fork_rng(devices=[]), quietly():
        torch.manual_seed(seed)
        _descend(network.train(), lines, start.word_inputs(lines), labels_of_spans(spans, lines), batches)
    return dataclasses.replace(start, network=network.eval())


def _descend(
    network: Network, lines: Lines, inputs: WordInputs, labels: np.ndarray, batches: list[np.ndarray]
) -> None:
    dense = [parameter for parameter in network.parameters() if parameter is not network.memory.weight]
    optimisers = [
        torch.optim.AdamW(dense, lr=4e-3, betas=(0.9, 0.98), weight_decay=0.3, fused=True),
        # Adagrad touches only the rows in a batch.
        torch.optim.Adagrad([network.memory.weight], lr=0.05, initial_accumulator_value=1e-3),
    ]
    peak_rates = [optimiser.defaults["lr"] for optimiser in optimisers]
    shapes = torch.from_numpy(np.stack([variant.shapes() for variant in (lines, *lines.recased())]))
    for step, words in enumerate(batches):
        distinct, word_ids = np.unique(lines.word_ids[words], return_inverse=True)
        word_vectors = network.embed(WordInputs(*(column[distinct] for column in inputs)))
        casings = torch.multinomial(_CASING_SHARES, len(words), replacement=True)
        scores = network(word_vectors, torch.from_numpy(word_ids), shapes[casings[:, None], words])
        by_scores, by_transitions = crf.loss_gradients(
            scores.detach().numpy(), network.transitions.detach().numpy(), labels[words]
        )
        scores.backward(torch.from_numpy(by_scores))
        network.transitions.grad = torch.from_numpy(by_transitions)
        for optimiser, peak_rate in zip(optimisers, peak_rates, strict=True):
            optimiser.param_groups[0]["lr"] = peak_rate * min(
                (step + 1) / _WARM_UP_STEPS, 1 - step / len(batches)
            )
            optimiser.step()
            optimiser.zero_grad()
