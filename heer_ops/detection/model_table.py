"""A detector as a table of one row. The format is skops, whose loading runs no code from the file."""

from zipfile import ZIP_DEFLATED

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.training import Detector

_TRUSTED_TYPES = ["heer_ops.detection.pu.PUClassifier", "sklearn.tree._tree.Tree"]


def detector_to_table(detector: Detector) -> pa.Table:
    # skops imports all of scikit-learn and, with it, torch.
    import skops.io

    classifier = detector.classifier
    row = {
        "n_pairs": len(detector.training_pairs),
        "n_positives": len(detector.training_pairs.filter(pc.field("label") != "unlabelled")),
        "label_frequency": classifier and classifier.label_frequency_,
        "is_trusted": detector.is_trusted,
        "classifier": classifier and skops.io.dumps(classifier, compression=ZIP_DEFLATED, compresslevel=1),
    }
    return pa.Table.from_pylist([row])


def detector_from_table(model: pa.Table, training_pairs: pa.Table) -> Detector:
    import skops.io

    stored = model["classifier"][0].as_py()
    return Detector(training_pairs, stored and skops.io.loads(stored, trusted=_TRUSTED_TYPES))
