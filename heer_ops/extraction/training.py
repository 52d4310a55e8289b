"""The one trainer: it holds bags out, runs a method's rounds within a budget, and keeps the best."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, chosen, folds_of
from heer_ops.extraction.evaluation import Curve
from heer_ops.extraction.extractor import Extractor, predict_all, prepared
from heer_ops.extraction.method import Budget, Method, State, Training
from heer_ops.extraction.options import Options
from heer_ops.extraction.registry import DENOISERS, create_method, entry_of, load
from heer_ops.text.parsing import BACKENDS, load_parser

# Three of twenty folds are the 15% that choose the best round and the threshold.
_FOLDS, _HELD_OUT_FOLDS = 20, 3
_DENOISING_SHARE = 0.3


def train_extractor(
    options: Options,
    bags: Sequence[Bag],
    minutes: float = np.inf,
    say: Callable[[str], object] = lambda line: None,
) -> Extractor:
    budget, random = Budget(60 * minutes), np.random.default_rng(options.seed)
    bags = [bag for bag in prepared(bags, options) if bag.passages]
    is_held_out = folds_of(bags, _FOLDS, random) < _HELD_OUT_FOLDS
    training = Training(chosen(bags, ~is_held_out), chosen(bags, is_held_out), budget, random, say)
    if not all(any(bag.relations for bag in part) for part in (training.bags, training.held_out)):
        n_related = sum(bool(bag.relations) for bag in bags)
        raise UserError(
            f"Only {n_related} of {len(bags)} pairs have a relation, too few to train on some and check on "
            "others; add labelled rows."
        )
    relations = sorted({relation for bag in bags for relation in bag.relations})
    say(f"Training on {len(training.bags):,} bags, checking on {len(training.held_out):,}")
    if entry_of(options.model).parses and not options.parser:
        options = options.model_copy(update={"parser": _installed_parser(say)})
    if options.denoise:
        denoising = replace(training, budget=budget.part(_DENOISING_SHARE))
        cleaned = load(DENOISERS[options.denoise])(options, relations, denoising)
        before, after = (
            sum(len(b.passages) for b in part if b.relations) for part in (training.bags, cleaned)
        )
        say(f"{options.denoise}: kept {after:,} of the {before:,} sentences of related pairs")
        if not after:
            raise UserError("The denoiser trusts no sentence; train without --denoise, or on more rows.")
        training = replace(training, bags=cleaned)
    state, curve = best_round(create_method(options, relations), training)
    return Extractor(options, relations, state, curve.best_threshold)


def best_round(method: Method, training: Training) -> tuple[State, Curve]:
    labels, best, n_worse = method.labels(training.held_out), None, 0
    for number, state in enumerate(method.rounds(training), start=1):
        curve = Curve.of(labels, predict_all(method, state, training.held_out).scores)
        training.say(f"{method.options.model}: round {number}, PR-AUC {curve.area:.3f} on the held-out bags")
        n_worse = 0 if best is None or curve.area > best[1].area else n_worse + 1
        # Of equal rounds the later is better trained.
        if best is None or curve.area >= best[1].area:
            best = state, curve
        if training.budget.spent >= 1:
            training.say("The time is up; --minutes gives more.")
            break
        if n_worse >= method.patience:
            break
    assert best is not None, "A method has at least one round."
    return best


def _installed_parser(say: Callable[[str], object]) -> str:
    for backend in BACKENDS:
        with contextlib.suppress(UserError):
            load_parser(backend)
            return backend
    say("No parser's model is installed, so the words between two names stand in for their dependency path.")
    return "none"
