"""Facts as N-Quads and as SPARQL Update: predictions in one named graph, PROV-O provenance in another."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, serialize

from heer_ops.export.facts import Export, in_statements, pair_of
from heer_ops.export.text import to_iso, without_false_escapes
from heer_ops.storage.files import fingerprint
from heer_ops.storage.statements import Row

PREDICTIONS = NamedNode("urn:heer:graph:predictions")
PROVENANCE = NamedNode("urn:heer:graph:provenance")
_NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "prov": "http://www.w3.org/ns/prov#",
    "dcterms": "http://purl.org/dc/terms/",
    "schema": "http://schema.org/",
    "heer": "urn:heer:term:",
}
_CLASSES = {"PER": "schema:Person", "ORG": "schema:Organization", "LOC": "schema:Place"}
_OWN_FIELDS = ("relation", "kind", "score", "status", "first_seen", "last_seen", "lead_days", "n_sentences")
_CLEAR_FACTS = """DELETE {{ GRAPH {predictions} {{ ?s ?p ?o }} }} WHERE {{
  VALUES ?node {{ {nodes} }}
  GRAPH {provenance} {{ ?node rdf:subject ?s ; rdf:predicate ?p ; rdf:object ?o }}
}};
DELETE {{ GRAPH {provenance} {{ ?part ?p ?o }} }} WHERE {{
  VALUES ?node {{ {nodes} }}
  GRAPH {provenance} {{ ?part heer:part_of ?node ; ?p ?o }}
}};
DELETE {{ GRAPH {provenance} {{ ?node ?p ?o }} }} WHERE {{
  VALUES ?node {{ {nodes} }}
  GRAPH {provenance} {{ ?node ?p ?o }}
}};
"""
_CLEAR_ENTITIES = """DELETE {{ GRAPH {predictions} {{ ?node ?p ?o }} }} WHERE {{
  VALUES ?node {{ {nodes} }}
  VALUES ?p {{ rdfs:label rdf:type }}
  GRAPH {predictions} {{ ?node ?p ?o }}
}};
"""


def write_nquads(export: Export, path: Path) -> None:
    groups = chain(map(_entity_quads, export.entities()), map(_fact_quads, export.facts))
    serialize(chain.from_iterable(groups), path, RdfFormat.N_QUADS)


def write_sparql(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"PREFIX {prefix}: <{_NAMESPACES[prefix]}>\n" for prefix in ("rdf", "rdfs", "heer"))
        file.writelines(_clearing(export))
        for rows, quads_of in ((export.entities(), _entity_quads), (export.facts, _fact_quads)):
            file.writelines(
                _insertion([quad for row in some for quad in quads_of(row)]) for some in in_statements(rows)
            )


def _clearing(export: Export) -> Iterator[str]:
    if export.is_whole:
        yield f"DROP SILENT GRAPH {PREDICTIONS};\nDROP SILENT GRAPH {PROVENANCE};\n"
        return
    facts = [_fact_node(pair) for pair in export.outdated_pairs()]
    entities = [_node(id_) for id_ in (*export.orphan_ids, *(entity["id"] for entity in export.entities()))]
    for template, nodes in ((_CLEAR_FACTS, facts), (_CLEAR_ENTITIES, entities)):
        for some in in_statements(nodes):
            yield template.format(
                predictions=PREDICTIONS, provenance=PROVENANCE, nodes=" ".join(map(str, some))
            )


def _insertion(quads: list[Quad]) -> str:
    lines = []
    for graph in (PREDICTIONS, PROVENANCE):
        if triples := [f"    {quad.triple} ." for quad in quads if quad.graph_name == graph]:
            lines += [f"  GRAPH {graph} {{", *triples, "  }"]
    return without_false_escapes("\n".join(["INSERT DATA {", *lines, "};\n"]))


def _entity_quads(entity: Row) -> Iterator[Quad]:
    about = {"rdfs:label": entity["name"], "rdf:type": _term(_CLASSES[entity["type"]])}
    return _describe(_node(entity["id"]), about, PREDICTIONS)


def _fact_quads(fact: Row) -> Iterator[Quad]:
    subject, object_ = _node(fact["head_id"]), _node(fact["tail_id"])
    if fact["inverse_property"] and not fact["property"]:
        subject, object_ = object_, subject
    # An extractor's relation is the KG's own predicate.
    own_name = _node(fact["relation"] or "related_to", "urn:heer:relation:").value
    predicate = _node(fact["property"] or fact["inverse_property"] or own_name)
    yield Quad(subject, predicate, object_, PREDICTIONS)

    node = _fact_node(pair_of(fact))
    yield Quad(node, _term("rdf:type"), _term("rdf:Statement"), PROVENANCE)
    statement = {"rdf:subject": subject, "rdf:predicate": predicate, "rdf:object": object_}
    origin = {"rdf:type": _term("prov:Entity"), "prov:wasAttributedTo": NamedNode("urn:heer:agent:heer")}
    yield from _describe(node, statement | origin | {f"heer:{field}": fact[field] for field in _OWN_FIELDS})
    for place, cited in enumerate(fact["evidence"], start=1):
        about = {
            "prov:value": cited["sentence"],
            "prov:wasQuotedFrom": NamedNode(f"urn:heer:article:{quote(cited['article_id'], safe='')}"),
            "dcterms:source": cited["source"],
            "dcterms:issued": cited["published"],
        }
        yield from _part(node, "prov:wasDerivedFrom", f"evidence:{place}", "prov:Entity", about)
    if fact["author"] is not None:
        about = {
            "prov:wasAssociatedWith": NamedNode(f"urn:heer:agent:person:{quote(fact['author'], safe='')}"),
            "prov:endedAtTime": fact["reviewed_at"],
            "rdfs:comment": fact["reason"],
        }
        yield from _part(node, "prov:wasInfluencedBy", "review", "prov:Activity", about)


def _part(fact: NamedNode, link: str, name: str, class_: str, about: Row) -> Iterator[Quad]:
    """A node that belongs to one fact, and goes with it."""
    part = NamedNode(f"{fact.value}:{name}")
    yield Quad(fact, _term(link), part, PROVENANCE)
    yield from _describe(part, about | {"rdf:type": _term(class_), "heer:part_of": fact})


def _describe(node: NamedNode, about: Row, graph: NamedNode = PROVENANCE) -> Iterator[Quad]:
    for name, value in about.items():
        if isinstance(value, date):
            datatype = _term("xsd:dateTime" if isinstance(value, datetime) else "xsd:date")
            yield Quad(node, _term(name), Literal(to_iso(value), datatype=datatype), graph)
        elif value is not None:
            yield Quad(node, _term(name), value if isinstance(value, NamedNode) else Literal(value), graph)


def _fact_node(pair: tuple[str, str]) -> NamedNode:
    return NamedNode(f"urn:heer:fact:{fingerprint(pair)}")


def _term(name: str) -> NamedNode:
    prefix, _, rest = name.partition(":")
    return NamedNode(_NAMESPACES[prefix] + rest)


def _node(id_: str, for_bare_names: str = "urn:heer:kg:") -> NamedNode:
    """A KG in a table may have bare names for ids."""
    try:
        if "://" in id_ or id_.startswith("urn:"):
            return NamedNode(id_)
    except ValueError:
        pass
    return NamedNode(for_bare_names + quote(id_, safe=""))
