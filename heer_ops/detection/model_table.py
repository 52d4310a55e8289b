"""A ranker as a table of one row. The format is skops, whose loading runs no code from the file."""

from zipfile import ZIP_DEFLATED

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.training import POSITIVE_LABELS, Ranker

_TRUSTED_TYPES = ["heer_ops.detection.pu.PUClassifier", "sklearn.tree._tree.Tree"]


def ranker_to_table(ranker: Ranker) -> pa.Table:
    # skops imports all of scikit-learn and, with it, torch.
    import skops.io

    classifier = ranker.classifier
    row = {
        "n_pairs": len(ranker.training_pairs),
        "n_positives": len(ranker.training_pairs.filter(pc.field("label").isin(POSITIVE_LABELS))),
        "label_frequency": classifier and classifier.label_frequency_,
        "is_trusted": ranker.is_trusted,
        "classifier": classifier and skops.io.dumps(classifier, compression=ZIP_DEFLATED, compresslevel=1),
    }
    return pa.Table.from_pylist([row])


def ranker_from_table(model: pa.Table, training_pairs: pa.Table) -> Ranker:
    import skops.io

    stored = model["classifier"][0].as_py()
    return Ranker(training_pairs, stored and skops.io.loads(stored, trusted=_TRUSTED_TYPES))
