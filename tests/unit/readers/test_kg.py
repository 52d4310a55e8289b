import bz2
import gzip

import pytest

from heer_ops.errors import UserError

R, ONTOLOGY = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
LABEL, TYPE = "http://www.w3.org/2000/01/rdf-schema#label", "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
TERMS = [
    (f"<{R}Zorvex>", f"<{ONTOLOGY}owner>", f"<{R}Mara_Quill>"),
    (f"<{R}Zorvex>", f"<{LABEL}>", r'"Zorvex > \"Caf\u00E9\""@en-GB'),
    (f"<{R}Zorvex>", f"<{LABEL}>", '"Sorwex"@de'),
    (f"<{R}Zorvex>", f"<{TYPE}>", f"<{ONTOLOGY}Company>"),
    (f"<{R}ZVX>", f"<{ONTOLOGY}wikiPageRedirects>", f"<{R}Zorvex>"),
    (f"<{R}Quill>", f"<{ONTOLOGY}wikiPageDisambiguates>", f"<{R}Mara_Quill>"),
    (f"<{R}Zorvex>", f"<{ONTOLOGY}founded>", '"1999"^^<http://www.w3.org/2001/XMLSchema#gYear>'),
    (f"<{R}Zorvex>", f"<{ONTOLOGY}motto>", '"Onward"'),
    (f"<{R}Zorvex>", "<http://www.w3.org/2002/07/owl#sameAs>", "<http://example.org/Q1>"),
    (f"<{R}Zorvex>", "<http://xmlns.com/foaf/0.1/homepage>", "<http://zorvex.example/>"),
    (f"<{R}Zorvex>", "<http://dbpedia.org/property/blog>", "<http://zorvex.example/blog>"),
    (f"<{R}Zorvex>", "<http://www.wikidata.org/prop/P127>", "<http://www.wikidata.org/entity/statement/1>"),
    (f"<{R}Zorvex>", f"<{ONTOLOGY}picture>", f"<{R}File:Zorvex.png>"),
]
STATEMENTS = [
    ("Zorvex", "edge", "Mara Quill"),
    ("Zorvex", "label", 'Zorvex > "Café"'),
    ("Zorvex", "type", "Company"),
    ("ZVX", "redirect", "Zorvex"),
    ("Quill", "disambiguation", "Mara Quill"),
]


def lines(template):
    return "".join(template.format(*terms) + "\n" for terms in TERMS)


N_TRIPLES = lines("{} {} {} .")
SAVED = {
    "plain.nt": "# started\n\n" + N_TRIPLES + f"_:b <{ONTOLOGY}owner> <{R}Zorvex> .\n",
    "tight.nt": lines("{}{}{}. # comment"),
    "windows.nt": N_TRIPLES.replace("\n", "\r\n").encode("utf-16"),
    "quads.nq.gz": gzip.compress(lines("{} {} {} <http://example.org/graph> .").encode()),
    "dump.ttl.bz2": bz2.compress(N_TRIPLES.encode()),
    "joined.nt.bz2": bz2.compress(N_TRIPLES[:200].encode()) + bz2.compress(N_TRIPLES[200:].encode()),
    "prefixes.ttl": f"@prefix r: <{R}> .\n" + lines("{}\n  {} {} .").replace(f"<{R}Zorvex>", "r:Zorvex"),
    "terms.tsv": lines("{}\t{}\t{}"),
    "misnamed.txt": N_TRIPLES,
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_statements(kg, name):
    reading = kg(name, SAVED[name])

    assert reading.column("head_name", "kind", "tail_name") == STATEMENTS
    assert reading.rows[0]["head"] == f"{R}Zorvex"
    assert not reading.set_aside


TABLES = {
    "bare.tsv": "# From a sample\nZorvex\tbased_in\tDallas,_Texas\n",
    "spaces.txt": "Zorvex based_in Dallas,_Texas\n",
    "bare.csv": 'Zorvex,based_in,"Dallas, Texas"\n',
    "header.csv": "Object;Subject;Predicate;Note\nDallas, Texas;Zorvex;based_in;new\n",
    "own-header.csv": 'Company,Relationship,Place\nZorvex,based_in,"Dallas, Texas"\n',
    "neo4j.csv": ':START_ID,:END_ID,:TYPE\nZorvex,"Dallas, Texas",based_in\n',
    "dated.tsv": "Zorvex\tbased_in\tDallas,_Texas\t1999-##-##\n",
    "yago.tsv": "<id_1x>\t<Zorvex>\t<based_in>\t<Dallas,_Texas>\t\n",
    "relative.ttl": "<Zorvex> <based_in> <Dallas,_Texas> ; <staff> 12 .",
}


@pytest.mark.parametrize("name", TABLES)
def test_bare_names_are_read_from_any_table(kg, name):
    reading = kg(name, TABLES[name])

    assert reading.column("head", "relation", "tail") == [("Zorvex", "based_in", "Dallas,_Texas")]
    assert not reading.set_aside


def test_a_table_may_hold_labels_types_dates_and_quotes(kg):
    reading = kg(
        "mixed.tsv",
        'Q1\trdfs:label\tA_b "c"\nQ1\ttype\tCompany\nQ1\tfounded\t1999-01-02\nQ1\thires\t"Weird_Al"_Quill\n'
        "Q1\towns\t\nQ1\towns\n",
    )

    assert reading.column("kind", "tail") == [
        ("label", 'A_b "c"'),
        ("type", "Company"),
        ("edge", '"Weird_Al"_Quill'),
    ]
    assert reading.bad_lines == [5, 6]


def test_an_infobox_label_or_type_is_an_edge(kg):
    text = "".join(f"<{R}A> <http://dbpedia.org/property/{name}> <{R}B> .\n" for name in ("label", "type"))

    assert kg("infobox.nt", text).column("kind") == ["edge", "edge"]


@pytest.mark.parametrize("header", ["# a comment", f"@prefix r: <{R}> ."])
def test_bad_lines_are_set_aside_and_the_rest_loads(kg, header):
    good = f"<{R}A> <{ONTOLOGY}p> <{R}B> ."
    text = "\n".join([header, good, good.replace("A>", 'A"x>'), good, good[:-9], good, good[:-9]])

    reading = kg("bad.ttl", text)

    assert reading.column("head_name", "tail_name") == [("A", "B")] * 3
    assert reading.bad_lines == [3, 5, 7]


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("ids.nt", f"<{R}{{}}> <{ONTOLOGY}p> <{R}B> ."),
        ("ids.ttl", f"@prefix : <{R}> . <{R}{{}}> :p :B ."),
        ("ids.tsv", "{}\tp\tB"),
    ],
)
def test_spellings_of_a_name_give_one_id_and_others_are_unharmed(kg, name, template):
    spellings = ["Nestlé", "Nestl%C3%A9", "Nestl%c3%a9", r"Nestl\u00E9", "Nestle\u0301"]
    others = ["100%", "100%25", "AT&T", "AT%26T", "C++", "AC/DC", "AC%2FDC", "100%Beef"]

    reading = kg(name, "\n".join(map(template.format, spellings + others)))

    names = ["Nestlé"] * 5 + ["100%", "100%", "AT&T", "AT&T", "C++", "AC/DC", "AC/DC", "100%Beef"]
    assert reading.column("head_name") == names
    assert len(set(reading.column("head"))) == len(set(names))


REFUSED = {
    "cut.nt.bz2": (SAVED["dump.ttl.bz2"][:-20], "truncated or damaged"),
    "cut.ttl.bz2": (bz2.compress((SAVED["prefixes.ttl"] * 2000).encode())[:-20], "truncated or damaged"),
    "second-half.nt.bz2": (SAVED["dump.ttl.bz2"] + b"BZh9 damaged", "truncated or damaged"),
    "news.csv": ("date,title,text\n2025-01-01,A,B\n", "no triples"),
    "pairs.tsv": ("A\tB\n", "no triples"),
    "graph.rdf": ("<?xml version='1.0'?><rdf:RDF/>", "convert it"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(kg, name):
    content, cause = REFUSED[name]

    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        kg(name, content)
