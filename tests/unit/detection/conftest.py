import re

import pyarrow as pa
import pytest


@pytest.fixture
def sightings_of():
    def parse(*sentences, pairs=None):
        """Each marks two names, as `[Zorvex|ORG]`. By default each is a pair of its own."""
        rows = []
        for place, sentence in enumerate(sentences):
            before, first, first_type, gap, second, second_type, after = re.split(
                r"\[(.+?)\|(\w+)\]", sentence
            )
            pair = pairs[place] if pairs else place
            rows.append(
                {
                    "entity_id_a": pair,
                    "entity_id_b": 1000,
                    "sentence_id": place,
                    "rank": 1,
                    "is_a_first": True,
                }
                | {"before": before, "first_name": first, "gap": gap, "second_name": second, "after": after}
                | {"first_type": first_type, "second_type": second_type}
                | {"distance": len(gap), "n_names_between": 0}
            )
        return pa.Table.from_pylist(rows)

    return parse
