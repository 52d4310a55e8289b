"""The parts from which the demo's names and headlines are put together."""

INDUSTRIES = {
    "Motors": ["electric car", "truck", "battery", "engine"],
    "Pharma": ["vaccine", "cancer drug", "insulin", "antibiotic"],
    "Energy": ["wind farm", "solar power", "pipeline", "gas field"],
    "Software": ["cloud computing", "database", "payments app", "search engine"],
    "Foods": ["dairy", "coffee", "snack", "frozen meal"],
    "Shipping": ["container ship", "freight", "ferry", "tanker"],
}
COMPANY_STARTS = "Zor Quil Bren Tarv Olm Kesk Drav Velt Jorm Halv Prex Marn Tesk Ulv Corv Fend".split()
COMPANY_ENDS = "ex ion ara adex ovia itra enta urex alis onix antis emar".split()
FIRST_NAMES = (
    "Mara Tomas Ines Karl Nadia Oscar Leila Victor Greta Hugo Irene Felix Petra Simon Clara Anton".split()
)
SURNAME_STARTS = "Ash Brack Cald Dun Elder Farn Grim Holl Kettle Lark Mow Nor Orm Pell Quarr Rook".split()
SURNAME_ENDS = "vane wright holt mere stoke brand thorne wick gard lowe".split()
TOWN_STARTS = "Hald Wex Tarn Brin Osk Kel Marl Sund Verr Dorn".split()
TOWN_ENDS = "enburg mouth haven ingstad".split()

# Per relation, headlines that state it between {head} and {tail}.
STATEMENTS = {
    "leads": [
        "{tail} names {head} as chief executive",
        "{head}, the chief executive of {tail}, backs {product} plan",
        "{tail} chief executive {head} promises {product} growth",
        "{head} leads {tail} into the {product} market",
        "{tail} boss {head} unveils {product} strategy",
    ],
    "based_in": [
        "{head}, based in {tail}, expands its {product} business",
        "{head} hires {product} staff at its headquarters in {tail}",
        "{head} opens its new head office in {tail}",
        "{head}, a {product} company based in {tail}, raises its forecast",
    ],
    "acquired": [
        "{head} buys {tail} in {product} deal",
        "{head} completes its takeover of {product} firm {tail}",
        "{head} acquires {tail} to grow its {product} unit",
        "{head} has bought {product} rival {tail}",
    ],
}
# Headlines in which two names merely meet.
PASSING_PEOPLE = [
    "Tourist {person} stuck in snow on the road to {town}",
    "Marathon runner {person} misses train to {town}",
    "Forecaster {person} expects rain near {town} at the weekend",
    "Angler {person} lands a record pike miles from {town}",
]
PASSING_COMPANIES = [
    "Shares in {company} and {other} drift in quiet trading",
    "{company} slips while {other} edges up before the holiday",
    "Stocks to watch this morning include {company} and {other}",
]
