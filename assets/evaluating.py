"""Runs experiments on a project: one trial a seed, read into what the library takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assets.builders.embedding import joint_graph
from assets.planning import Planner
from assets.progress import LOG
from assets.project import Project
from assets.trials import Trial, run_trial
from assets.writing import sole_writer
from heer_ops.baselines.corpus import Corpus
from heer_ops.detection.pairs import PAIR
from heer_ops.errors import UserError
from heer_ops.evaluation.case import Case, Outcome, Row
from heer_ops.evaluation.experiments import EXPERIMENTS
from heer_ops.evaluation.results import Result
from heer_ops.text.parsing import Parser, load_parser

# The baselines hold them in one Arrow array, which takes 2 GB of text.
MAX_SENTENCES = 10_000_000


@dataclass(frozen=True)
class Report:
    name: str
    result: Result
    table: Path
    plot: Path


def run_experiments(
    project: Project,
    names: Sequence[str],
    seeds: int | None = None,
    out: Path | None = None,
    with_detector: bool = True,
    parser_backend: str | None = None,
) -> Iterator[Report]:
    """Yield each report once its files are written. The seeds are 0 to `seeds` - 1."""
    _check_request(project, names, seeds)
    folder = out or project.root / "evaluation"
    folder.mkdir(parents=True, exist_ok=True)
    parser = _open_parser(parser_backend) if any(EXPERIMENTS[name].needs_parser for name in names) else None

    # Experiments on the same trial share its case, and with that HEER's embedding.
    for with_days in (False, True):
        chosen = {name: EXPERIMENTS[name] for name in names if EXPERIMENTS[name].needs_days == with_days}
        n_seeds = {name: seeds or experiment.default_seeds for name, experiment in chosen.items()}
        with_learning = with_detector and any(experiment.has_detector_row for experiment in chosen.values())
        rows: dict[str, list[list[Row]]] = {name: [] for name in chosen}
        for seed in range(max(n_seeds.values(), default=0)):
            LOG.info(f"Seed {seed}: building the tables on a KG without half of the news's entities")
            with sole_writer(project):
                case = read_case(run_trial(project, seed, with_days, with_learning), with_learning, parser)
            for name in (name for name in chosen if seed < n_seeds[name]):
                LOG.info(f"Seed {seed}: {name}")
                rows[name].append(list(chosen[name].run(case)))
        for name, experiment in chosen.items():
            result = Result.of(experiment, rows[name])
            yield Report(name, result, *result.save(folder / name))


def read_case(trial: Trial, with_scores: bool, parser: Parser | None = None) -> Case:
    """Only the answer keys come from the whole KG."""
    archive = trial.masked[0]
    entities = archive.read("entities", ["entity_id", "type"])
    words = archive.read("words", ["word_id", "is_rare"])
    corpus = Corpus(
        sentences=archive.read("sentence_entities").sort_by("sentence_id"),
        entities=entities,
        graph=joint_graph(archive, entities["entity_id"].to_numpy()),
        rare_words=np.sort(words["word_id"].filter(words["is_rare"]).to_numpy()),
        window=archive.project.settings.graph.window,
        seed=trial.seed,
        parser=parser,
    )
    outcomes = [
        Outcome(
            build.chunk.name,
            trial.pairs(place),
            build.read("relations", [*PAIR, "score"]) if with_scores else None,
        )
        for place, build in enumerate(trial.masked)
    ]
    return Case(corpus, outcomes)


def _check_request(project: Project, names: Sequence[str], seeds: int | None) -> None:
    if not names or not set(names) <= set(EXPERIMENTS):
        raise UserError(f"Cannot run {list(names)}; choose experiments among {', '.join(EXPERIMENTS)}.")
    if seeds is not None and seeds < 1:
        raise UserError(f"An experiment cannot run on {seeds} seeds; give 1 or more.")
    for archive in project.warehouse.head().chunks[:1]:
        if project.warehouse.audit(archive, "sentences").n_rows > MAX_SENTENCES:
            raise UserError(
                f"The archive has more than the limit of {MAX_SENTENCES:,} sentences for an experiment;"
                " set an earlier `first_day` in heer.toml and use `heer run`."
            )
    for name in names:
        if EXPERIMENTS[name].needs_days and len(Planner(project).chunk_names()) == 1:
            raise UserError(
                f"`{name}` needs days, and this project has only an archive; set an earlier `first_day` in"
                " heer.toml and use `heer run`."
            )


def _open_parser(backend: str | None) -> Parser | None:
    try:
        return load_parser(backend)
    except UserError as error:
        if backend:
            raise
        LOG.warning(f"The rows LS and LS-PU are left out. {error}")
        return None
