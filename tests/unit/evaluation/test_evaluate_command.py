import subprocess
import sys

import typer

from heer_ops.evaluation.experiments import EXPERIMENTS
from pipeline.cli.evaluating import evaluate


def test_each_experiment_has_a_command_with_its_number_of_seeds():
    commands = dict(typer.main.get_command(evaluate).commands)
    del commands["ner"]

    seeds = {
        name: next(option.default for option in command.params if option.name == "seeds")
        for name, command in commands.items()
    }

    assert seeds == {name: experiment.default_seeds for name, experiment in EXPERIMENTS.items()}


def test_the_command_line_loads_no_large_library_until_a_command_runs():
    code = "import sys, pipeline.cli; print(*{'matplotlib', 'numpy', 'dagster'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
