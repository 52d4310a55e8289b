import pytest

RESOURCE = "http://dbpedia.org/resource/"
EDGES = """
Siemens headquarter Munich
Tony_Blair birthPlace Edinburgh
Tony_Blair party Labour_Party_(UK)
Linda_Blair birthPlace St._Louis
Edinburgh country United_Kingdom
St._Louis country United_States
Chelsea_F.C. ground Stamford_Bridge
Chelsea,_London country United_Kingdom
Anfield location Liverpool
Liverpool_F.C. ground Anfield
McDonald's headquarter St._Louis
Boeing headquarter St._Louis
Sony headquarter Tokyo
NATO headquarter Brussels
International_Monetary_Fund headquarter Washington,_D.C.
Mercury_(planet) related Sun
Mercury_(element) related Thermometer
Mercury_(automobile) related Ford_Motor_Company
Nestl%C3%A9 headquarter Vevey
East_Timor capital Dili
Gambia capital Banjul
Jordan capital Amman
New_South_Wales capital Sydney
Halvard_(song) album Zorland
FC_Schalke_04 ground Veltins-Arena
United_States_Department_of_State headquarter Foggy_Bottom
Deutsche_Börse headquarter Frankfurt
Apple_Inc. headquarter Cupertino
Old_Name wikiPageRedirects Middle_Name
Middle_Name wikiPageRedirects Apple_Inc.
Loop_One wikiPageRedirects Loop_Two
Loop_Two wikiPageRedirects Loop_One
Trident wikiPageDisambiguates Trident_Seafoods
Trident wikiPageDisambiguates Trident_Studios
"""
DBPEDIA = "".join(
    f"<{RESOURCE}{head}> <http://dbpedia.org/ontology/{relation}> <{RESOURCE}{tail}> .\n"
    for head, relation, tail in map(str.split, EDGES.strip().splitlines())
)
DBPEDIA += f'<{RESOURCE}Boeing> <http://www.w3.org/2004/02/skos/core#altLabel> "Big Wings"@en .\n'
DBPEDIA += f'<{RESOURCE}Boeing> <http://www.w3.org/2000/01/rdf-schema#label> "Boeing"@en .\n'

NEW, AMBIGUOUS = "new", "ambiguous"
# Per article: its sentences, and what each mention is. Mentions of a new entity are its name after `new:`.
CASES = {
    "title case": (["[Zorvex|ORG] Buys Stake In [Siemens|ORG]"], ["new:Zorvex", "Siemens"]),
    "lower case": (["[zorvex|ORG] sues [siemens|ORG]"], ["new:Zorvex", "Siemens"]),
    "capitals": (["[ZORVEX|ORG] PRAISES [SIEMENS|ORG]"], ["new:Zorvex", "Siemens"]),
    "suffixes": (["[Zorvex Inc|ORG] meets [Siemens AG|PER]"], ["new:Zorvex", "Siemens"]),
    "suffix in the KG": (["[Apple|ORG] rises"], ["Apple_Inc."]),
    "accents": (["[Nestle|ORG] falls"], ["Nestlé"]),
    "possessives": (["[Boeing|ORG]’s chief visits [McDonald|ORG]'s"], ["Boeing", "McDonald's"]),
    "countries": (
        ["[US|LOC], [U.S.|LOC] or [the United States|LOC]; [Britain|LOC] or [UK|ORG]"],
        3 * ["United_States"] + 2 * ["United_Kingdom"],
    ),
    "no ISO codes": (["[GM|ORG] recalls cars"], ["new:GM"]),
    "state codes": (["floods hit [nsw|LOC]"], ["New_South_Wales"]),
    "clubs": (["[Chelsea|ORG] beat [Liverpool|ORG]"], ["Chelsea_F.C.", "Liverpool_F.C."]),
    "club letters": (["[Schalke|ORG] draw"], ["FC_Schalke_04"]),
    "rewording": (
        ["[State Department|ORG] calls [Deutsche Boerse|ORG]"],
        ["United_States_Department_of_State", "Deutsche_Börse"],
    ),
    "common noun": (["Now [Sony robot unit|ORG] backs [coffee plan|ORG]"], ["Sony"]),
    "initials of a name in other news": (["[IMF|ORG] lends"], ["International_Monetary_Fund"]),
    "founder's company": (
        ["[Ida Falk|PER] founded [Falk Holdings|ORG]"],
        ["new:Ida Falk", "new:Falk Holdings"],
    ),
    "overlong span": (
        ["[Tony Blair|PER] met us.", "Then [Premier Tony Blair|PER] left."],
        ["Tony_Blair", "new:Premier Tony Blair"],
    ),
    "name without spaces": (["[山田太郎|PER] resigns"], ["new:山田太郎"]),
    "terse feed": (["[jordans|LOC] king in [e timor|LOC]"], ["Jordan", "East_Timor"]),
    "towns": (["Rents in [Chelsea|LOC] and [Liverpool|LOC]"], ["Chelsea,_London", "Liverpool"]),
    "surname": (["[Tony Blair|PER] spoke.", "Mr [Blair|PER] left."], 2 * ["Tony_Blair"]),
    "new surname": (
        ["[Quill|PER] quits.", "[Mara Quill|PER] led it.", "Ms [Quill|ORG] left."],
        3 * ["new:Mara Quill"],
    ),
    "surname like a country": (["[Ida Jordan|PER] spoke.", "Ms [Jordan|PER] left."], 2 * ["new:Ida Jordan"]),
    "two of one surname": (
        ["[Tony Blair|PER] met [Linda Blair|PER].", "Then [Blair|PER] left."],
        ["Tony_Blair", "Linda_Blair", AMBIGUOUS],
    ),
    "lone surname": (["[Blair|PER] thanks [Okonkwo|PER]"], [AMBIGUOUS, AMBIGUOUS]),
    "surname by a neighbour": (["[Blair|PER] returns to [Edinburgh|LOC]"], ["Tony_Blair", "Edinburgh"]),
    "abbreviation": (
        ["The [International Monetary Fund|ORG] ([IMF|ORG]) met.", "Then the [IMF|ORG] paid."],
        3 * ["International_Monetary_Fund"],
    ),
    "abbreviation in the KG": (
        ["The [North Atlantic Treaty Organization|ORG] ([NATO|ORG]) met."],
        2 * ["NATO"],
    ),
    "new abbreviation": (["The [Bureau of Wet Paint|ORG] ([BWP|ORG]) met."], 2 * ["new:Bureau of Wet Paint"]),
    "first word": (["[Quillsoft Labs|ORG] grew.", "Now [Quillsoft|ORG] hires."], 2 * ["new:Quillsoft Labs"]),
    "first word in the KG": (["[Sony|ORG] founds [Sony Robots|ORG]"], ["Sony", "new:Sony Robots"]),
    "namesakes": (["[Mercury|ORG] hires [Mara Quill|PER]"], [AMBIGUOUS, "new:Mara Quill"]),
    "namesake by a neighbour": (
        ["[Ford Motor Co|ORG] shuts [Mercury|ORG]"],
        ["Ford_Motor_Company", "Mercury_(automobile)"],
    ),
    "named like a song": (["[Halvard|ORG] opens a mine"], ["new:Halvard"]),
    "redirect chain": (["[Old Name|ORG] wins"], ["Apple_Inc."]),
    "redirect loop": (["[Loop One|ORG] loses"], ["Loop_One"]),
    "label": (["[Big Wings|ORG] flies"], ["Boeing"]),
    "disambiguation page": (["[Trident|ORG] expands"], [AMBIGUOUS]),
    "user's aliases": (
        ["[Hermes Cars|ORG], [The Big Z|ORG] and [Teflon Tony|PER]"],
        ["Mercury_(automobile)", "new:Zorvex", "Tony_Blair"],
    ),
    "block list": (["[Wall St|LOC] likes [Sony|ORG]"], ["Sony"]),
}
ALIASES = f"name,entity\nHermes Cars,{RESOURCE}Mercury_(automobile)\nbig z,Zorvex\nTeflon Tony,Tony Blair\n"


@pytest.fixture(scope="module")
def built(build_graph):
    return build_graph(
        {name: sentences for name, (sentences, _) in CASES.items()},
        {"dbpedia.nt": DBPEDIA, "other.tsv": "Tony_Blair\tisLeaderOf\tUnited_Kingdom\n"},
        {"aliases": "aliases.csv", "block_list": "blocked.txt"},
        {"aliases.csv": ALIASES, "blocked.txt": "wall st.\n"},
    )


@pytest.fixture(scope="module")
def entities_by_article(built):
    mentions = built.read("linked_mentions").join(built.read("sentences").drop_columns("day"), "sentence_id")
    mentions = mentions.join(built.read("articles", ["article_key", "article_id"]), "article_key")
    entities = {row["entity_id"]: row for row in built.read("entities").to_pylist()}
    found = {}
    for row in mentions.sort_by([("position", "ascending"), ("start", "ascending")]).to_pylist():
        found.setdefault(row["article_id"], []).append(entities[row["entity_id"]])
    return found


def shown(entity):
    labels = {
        "known": entity["iri"].removeprefix(RESOURCE),
        NEW: f"new:{entity['name']}",
        AMBIGUOUS: AMBIGUOUS,
    }
    return labels[entity["state"]]


@pytest.mark.parametrize("case", CASES)
def test_mentions_are_linked(entities_by_article, case):
    assert list(map(shown, entities_by_article[case])) == CASES[case][1]


def test_a_new_entity_has_one_id_that_depends_on_its_name_alone(entities_by_article):
    cases = ("title case", "lower case", "capitals", "suffixes")
    # Users store these ids, so a change here needs a migration.
    assert {entities_by_article[case][0]["iri"] for case in cases} == {"urn:heer:entity:e1ee3ec4bd0219bd"}


def test_two_kg_files_that_name_one_entity_merge(built):
    rows = [row for row in built.read("kg_entities").to_pylist() if row["name"] == "Tony Blair"]
    assert [(row["iri"], row["type"], row["n_edges"]) for row in rows] == [
        (f"{RESOURCE}Tony_Blair", "PER", 3)
    ]


def test_no_candidate_has_an_ambiguous_end_or_joins_two_names_of_one_entity(built, entities_by_article):
    pairs = built.read("candidate_pairs")
    ends = {*pairs["entity_id_a"].to_pylist(), *pairs["entity_id_b"].to_pylist()}
    for case in ("lone surname", "namesakes", "abbreviation", "new abbreviation"):
        assert not ends & {entity["entity_id"] for entity in entities_by_article[case]}
    assert entities_by_article["title case"][0]["entity_id"] in ends
