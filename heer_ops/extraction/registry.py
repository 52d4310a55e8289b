"""Every method by name. Its code is imported when it is used, since torch takes seconds."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from heer_ops.errors import UserError

if TYPE_CHECKING:
    from heer_ops.extraction.method import Method
    from heer_ops.extraction.options import Options

# The longest passage that any method reads.
MAX_SENTENCES = 3


class Entry(NamedTuple):
    code: str
    summary: str
    parses: bool = False
    # The longest passage that it reads, in sentences.
    reach: int = 1
    bootstraps: bool = False


METHODS = {
    "dipre": Entry(
        "bootstrapping.dipre:Dipre", "Exact patterns, grown from a few seed pairs", bootstraps=True
    ),
    "snowball": Entry(
        "bootstrapping.snowball:Snowball", "Soft patterns and pairs, each with a confidence", bootstraps=True
    ),
    "mintz": Entry("linear.mintz:Mintz", "Logistic regression on words, tags and dependency paths", True),
    "multir": Entry("linear.multir:MultiR", "A perceptron; at least one sentence states each fact", True),
    "miml-re": Entry("linear.miml:Miml", "Sentence and pair classifiers, trained together by EM", True),
    "cnn": Entry("neural.methods:Cnn", "A convolution over words and positions"),
    "pcnn": Entry("neural.methods:Pcnn", "A convolution, pooled in three pieces"),
    "pcnn-att": Entry("neural.methods:PcnnAtt", "PCNN with attention over a pair's sentences"),
    "bgwa": Entry("neural.methods:Bgwa", "A Bi-GRU with attention over words"),
    "ea": Entry("neural.methods:Ea", "PCNN with each entity's attention over words"),
    "ensemble": Entry("neural.ensemble:Ensemble", "PCNN, EA and BGWA, with learned weights"),
    "reside": Entry("neural.methods:Reside", "A Bi-GRU and the parse, with aliases and types", True),
    "joint-typing": Entry("neural.methods:JointTyping", "PCNN that also predicts the entities' types"),
    "cross-sentence": Entry(
        "linear.document_graph:CrossSentence", "Paths across up to three sentences", True, MAX_SENTENCES
    ),
    "global": Entry("linear.joint:Global", "Mintz, with all pairs decided together", True),
    "transformer": Entry("neural.transformer:Transformer", "A pretrained encoder with entity markers"),
}
DENOISERS = {"rl": "denoising.rl:select_instances", "dsgan": "denoising.dsgan:keep_true_positives"}


def entry_of(model: str) -> Entry:
    if model not in METHODS:
        raise UserError(f"There is no extractor {model!r}; choose from {', '.join(METHODS)}.")
    return METHODS[model]


def create_method(options: Options, relations: Sequence[str]) -> Method:
    return load(entry_of(options.model).code)(options, relations)


def load(code: str) -> Any:
    module, name = code.split(":")
    return getattr(import_module(f"{__package__}.{module}"), name)
