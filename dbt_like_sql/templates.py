"""The Jinja side of a model: `ref` names another model, `source` a table built in Python, `var` a setting."""

from jinja2 import Environment, StrictUndefined, nodes

_JINJA = Environment(undefined=StrictUndefined)


def tables_read_by(template: str) -> list[str]:
    calls = _JINJA.parse(template).find_all(nodes.Call)
    reads = [call for call in calls if getattr(call.node, "name", None) in ("ref", "source")]
    return sorted({call.args[0].as_const() for call in reads})


def render(template: str) -> str:
    """Tables become views of the same name. Variables become bound parameters, so no value is ever SQL."""
    return _JINJA.from_string(template).render(ref=str, source=str, var=lambda name: f":{name}")
