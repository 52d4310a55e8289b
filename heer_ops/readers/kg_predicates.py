"""What a statement is used for, told from its predicate."""

import re
from functools import lru_cache

from heer_ops.readers.layout import column_key

_BY_LOCAL_NAME = {
    name: kind
    for kind, names in {
        "label": """label preflabel altlabel hiddenlabel name alternatename alternativename alias aliases
            abbreviation redirectedfrom""",
        "type": "type a isa instanceof p31",
        "redirect": "wikipageredirects redirect redirects redirectsto redirectto",
        "disambiguation": "wikipagedisambiguates disambiguates",
        # Links to pages, pictures and other KGs, and statements about the vocabulary.
        None: """sameas exactmatch closematch differentfrom homepage website haswebsite url page weblog mbox
            depiction thumbnail image img logo isprimarytopicof primarytopic mainentityofpage wasderivedfrom
            hasphotocollection haswikipediaurl linksto isdefinedby subclassof subpropertyof equivalentclass
            equivalentproperty disjointwith inverseof comment abstract description p18 p154 p856""",
    }.items()
    for name in names.split()
}
_NOT_A_RELATION = re.compile(r"/wikiPage|purl\.org/dc/.*/subject$|rdf-schema#(?:domain|range)$")
# These lead to statement nodes, and repeat what prop/direct/ says.
_WIKIDATA_STATEMENT = re.compile(r"wikidata\.org/prop/(?!direct/)")
# Infobox fields. There, "label" is a record label, "type" is any noun, and "name" may be anybody's.
_INFOBOX = re.compile(r"dbpedia\.org/(?:property/(?!redirect|disambiguates)|ontology/type$)")


@lru_cache(maxsize=100_000)
def kind_of(predicate: str) -> str | None:
    """None for a statement that says nothing of how entities are named, typed or related."""
    if _WIKIDATA_STATEMENT.search(predicate):
        return None
    # Freebase's predicates are paths, whose last step means little alone: /music/artist/label.
    is_path = predicate.startswith("/") and not predicate.startswith(("/type/object/", "/common/topic/"))
    local_name = column_key(re.split(r"[/#:]", predicate)[-1])
    if local_name not in _BY_LOCAL_NAME or is_path:
        return None if _NOT_A_RELATION.search(predicate) else "edge"
    kind = _BY_LOCAL_NAME[local_name]
    return "edge" if kind and _INFOBOX.search(predicate) else kind
