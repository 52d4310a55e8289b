"""Every model by name, with the options that it trains best with. Its code is imported when it is used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from heer_ops.errors import UserError

if TYPE_CHECKING:
    from heer_ops.kge.graph import Graph
    from heer_ops.kge.models.base import Model
    from heer_ops.kge.options import Options


class Entry(NamedTuple):
    family: str
    code: str
    summary: str
    defaults: dict[str, Any]


_PROJECTING = {"dimensions": 64, "negatives": 128, "penalty": 0.01}
_WIDE = {"dimensions": 256, "negatives": 512, "epochs": 20}
_DATED = _WIDE | {"negatives": 1024, "penalty": 0.2, "learning_rate": 0.15, "epochs": 12}
_SMALL = {"dimensions": 20, "negatives": 64, "learning_rate": 0.4, "epochs": 200}
_PRODUCT = {"penalty": 0.06}
MODELS = {
    "se": Entry("additive", "Se", "A matrix for the head and one for the tail", _PROJECTING),
    "transe": Entry("additive", "TransE", "A relation is a translation", _WIDE),
    "transh": Entry("additive", "TransH", "A translation within the relation's hyperplane", {}),
    "transr": Entry("additive", "TransR", "A translation in the relation's own space", _PROJECTING),
    "transd": Entry("additive", "TransD", "A projection by entity and relation together", _PROJECTING),
    "stranse": Entry("additive", "STransE", "SE with a translation", _PROJECTING),
    "itransf": Entry("additive", "ITransF", "STransE with matrices that relations share", _PROJECTING),
    "cp": Entry("multiplicative", "Cp", "An entity has one vector as a head, one as a tail", _PRODUCT),
    "rescal": Entry("multiplicative", "Rescal", "A relation is a full matrix", _PRODUCT),
    "distmult": Entry("multiplicative", "DistMult", "A relation is a diagonal matrix", _PRODUCT | _WIDE),
    "complex": Entry("multiplicative", "ComplEx", "DistMult in complex numbers", _PRODUCT | _WIDE),
    "hole": Entry("multiplicative", "HolE", "Circular correlation", _PRODUCT),
    "ntn": Entry(
        "neural",
        "Ntn",
        "A tensor layer for each relation",
        {"dimensions": 64, "learning_rate": 0.08, "regulariser": "l2", "penalty": 0.01},
    ),
    "conve": Entry(
        "neural",
        "ConvE",
        "A convolution over the head and the relation",
        {"learning_rate": 0.15, "negatives": 512, "penalty": 0.025, "epochs": 100},
    ),
    "order": Entry("hierarchies", "Order", "A partial order of coordinates", _SMALL),
    "poincare": Entry("hierarchies", "Poincare", "Distance in hyperbolic space", _SMALL),
    "hyte": Entry("temporal", "HyTE", "TransE within a hyperplane for each period", _DATED),
    "t-transe": Entry("temporal", "TTransE", "TransE that knows which relations come first", _DATED),
    "universal-schema": Entry(
        "textual",
        "UniversalSchema",
        "Pairs by relations and phrases, factorised",
        {"dimensions": 64, "negatives": 128},
    ),
    "text-conv": Entry("textual", "TextConv", "DistMult with a convolution over phrases", _PRODUCT),
}


def entry_of(model: str) -> Entry:
    if model not in MODELS:
        raise UserError(f"There is no KG model {model!r}; choose from {', '.join(MODELS)}.")
    return MODELS[model]


def options_for(model: str, **chosen: Any) -> Options:
    """The model's defaults, under those of `chosen` that are not None."""
    from pydantic import ValidationError

    from heer_ops.kge.options import Options

    given = {name: value for name, value in chosen.items() if value is not None}
    try:
        return Options(model=model, **entry_of(model).defaults | given)
    except ValidationError as error:
        raise UserError(f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None


def create_model(graph: Graph, options: Options) -> Model:
    """Untrained, and on the GPU if there is one."""
    import torch

    from heer_ops.networks.precision import best_device

    entry = entry_of(options.model)
    torch.manual_seed(options.seed)
    model = getattr(import_module(f"{__package__}.models.{entry.family}"), entry.code)(graph, options)
    return model.to(best_device()).eval()
