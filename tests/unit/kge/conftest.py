"""An invented graph with a structure to learn: people, their firms, and the towns that both are in."""

import pyarrow as pa
import pytest
import torch

from heer_ops.kge.graph import FACTS, Graph
from heer_ops.kge.registry import create_model, options_for


def table(rows):
    return pa.table([list(column) for column in zip(*rows, strict=True)], FACTS.names[: len(rows[0])])


class Planted:
    table = staticmethod(table)
    firms = tuple((f"Firm_{n}", "based_in", f"Town_{n % 8}", 1950, 2020) for n in range(16))
    jobs = tuple(
        (f"Person_{n}", "works_for", f"Firm_{n % 16}", 1960 + n % 16 * 3, 1962 + n % 16 * 3)
        for n in range(160)
    )
    homes = tuple((f"Person_{n}", "lives_in", f"Town_{n % 8}", 1950, 2020) for n in range(160))
    train, test = firms + jobs + homes[16:], homes[:16]
    text = tuple((head, "[head] lives in [tail]", tail) for head, _, tail, *_ in homes)

    def graph(self):
        return Graph.of(table(self.train), table(self.text))

    def scrambled(self, name):
        """A small model with random parameters, so that no term of its score is 0 or 1."""
        model = create_model(self.graph(), options_for(name, dimensions=8)).cpu()
        for key, values in model.state_dict().items():
            if values.is_floating_point():
                values.copy_(
                    torch.rand_like(values) + 0.5 if "var" in key else 0.5 * torch.randn_like(values)
                )
        return model

    def write(self, folder):
        for name, rows in (
            ("train", self.train),
            ("valid", self.test[:8]),
            ("test", self.test[8:]),
            ("text", self.text),
        ):
            (folder / f"{name}.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
        return folder


@pytest.fixture(scope="session")
def planted():
    return Planted()
