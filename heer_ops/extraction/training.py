"""The one trainer: it holds bags out, runs a method's rounds within a budget, and keeps the best."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, chosen, hold_out
from heer_ops.extraction.evaluation import Curve
from heer_ops.extraction.extractor import Extractor, predict_all, prepared
from heer_ops.extraction.method import Method, State, Training
from heer_ops.extraction.options import Options
from heer_ops.extraction.registry import DENOISERS, create_method, entry_of, load
from heer_ops.networks.budget import Budget
from heer_ops.text.parsing import BACKENDS, load_parser

# These choose the best round and the threshold.
_HELD_OUT_SHARE = 0.15
# Fewer labelled pairs are all seeds. The others are then unlabelled, not unrelated, and could check nothing.
_MAX_MERE_SEEDS, _ROUNDS_FROM_SEEDS, _THRESHOLD_FROM_SEEDS = 40, 3, 0.25
_DENOISING_SHARE = 0.3


class TooFewBags(UserError):
    pass


def train_extractor(
    options: Options,
    bags: Sequence[Bag],
    minutes: float = np.inf,
    say: Callable[[str], object] = lambda line: None,
) -> Extractor:
    budget, random = Budget(60 * minutes), np.random.default_rng(options.seed)
    bags = [bag for bag in prepared(bags, options) if bag.passages]
    relations = sorted({relation for bag in bags for relation in bag.relations})
    if entry_of(options.model).bootstraps and 0 < sum(bool(bag.relations) for bag in bags) < _MAX_MERE_SEEDS:
        rounds = create_method(options, relations).rounds(Training(bags, [], budget, random, say))
        *_, state = islice(rounds, options.epochs or _ROUNDS_FROM_SEEDS)
        return Extractor(options, relations, state, _THRESHOLD_FROM_SEEDS)

    _check_labels(bags, say)
    is_held_out = hold_out(bags, _HELD_OUT_SHARE, random)
    training = Training(chosen(bags, ~is_held_out), chosen(bags, is_held_out), budget, random, say)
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
    method = create_method(options, relations)
    state, curve = best_round(method, training)
    if not options.min_precision:
        return Extractor(options, relations, state, curve.best_threshold)
    related = {bag.group for bag in training.held_out if bag.relations}
    checked = [bag for bag in training.held_out if bag.group in related]
    curve = Curve.of(method.labels(checked), predict_all(method, state, checked).scores)
    return Extractor(options, relations, state, curve.threshold_for(options.min_precision))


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


def _check_labels(bags: Sequence[Bag], say: Callable[[str], object]) -> None:
    if (n_groups := len({bag.group for bag in bags if bag.relations})) < 2:
        raise TooFewBags(
            f"{n_groups} of the pairs, sentences or documents has a relation, too few to train on some and "
            "check on others; add labelled rows."
        )
    if len({bag.relations for bag in bags}) == 1:
        raise TooFewBags("Every pair has the same relation; add rows whose `relation` is another, or NA.")
    if all(bag.relations for bag in bags):
        say("No pair is labelled NA, so the model will tend to give every pair some relation.")


def _installed_parser(say: Callable[[str], object]) -> str:
    for backend in BACKENDS:
        with contextlib.suppress(UserError):
            load_parser(backend)
            return backend
    say("No parser's model is installed, so the words between two names stand in for their dependency path.")
    return "none"
