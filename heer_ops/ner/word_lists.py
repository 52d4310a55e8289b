"""The English words that the span rules look for, all in lower case, so that no rule depends on casing."""

# `BRIEF-Zorvex`: a news wire's label.
WIRE_LABELS = """
    advisory analysis brief column correct corrected dealtalk diary exclusive factbox forex insight interview
    lpc markets moves newsmaker poll press preview refile reg rpt snapshot stocks table timeline treasuries
    update wrapup
""".split()

# `London-based`: what follows the hyphen describes the name before it.
PLACE_SUFFIXES = ["based", "bound", "headquartered", "listed"]
DESCRIBING_SUFFIXES = [
    *PLACE_SUFFIXES,
    *"""
    affiliated appointed backed born brokered built controlled era focused friendly funded held inspired led
    like linked made owned related report run source sources sponsored style supported type wide
    """.split(),
]
# `Internet-based`, `Swiss-based`: these take a place's suffix, yet are not places.
NOT_PLACES = """
    african american android asian australian brazilian british canadian chinese christian dutch english
    european french german indian intel internet ip irish islamic israeli italian japanese java linux pc
    russian scottish spanish swedish swiss unix web welsh windows
""".split()

# `ex-Zorvex`: part of a name only where the model says so, as in `Anti-Defamation League`.
LOOSE_PREFIXES = ["anti", "ex", "non", "post", "pre", "pro", "then"]
# `al-Jazeera`: always part of the name that follows.
NAME_PREFIXES = ["al", "el"]
DOMAIN_ENDINGS = ["com", "net", "org"]
# `McDonald's`: shops and firms whose names end in `'s`.
POSSESSIVE_NAMES = """
    applebee arby bloomingdale cabela chico christie claire denny dillard domino hardee kohl lloyd lowe macy
    mcdonald moody nando poor sainsbury sam sotheby wendy
""".split()

NEVER_FIRST = ["and", "by", "for", "from", "in", "mr", "mrs", "of", "the", "to", "with"]
NEVER_LAST = ["and", "at", "by", "for", "from", "of", "the", "with"]
# Headlines have no articles, so a model often runs a company's name on into the next word.
NEVER_LAST_IN_ORGANISATION = """
    ceo cfo chairman chief consortium exec fall falls h1 h2 ipo profit q1 q2 q3 q4 rise rises shareholders
    sources spokesman spokeswoman
""".split()
NEVER_INSIDE = """
    acquires announces appoints buys denies hires launches said says sees sells sues unveils warns
""".split()

# Alone, none of these is a name.
NOT_NAMES = """
    ag c.e.o. ceo cfo co corp dr eps fy gdp govt group holdings i.p.o. inc ipo jv llc ltd m&a mp mps plc
    r&d st
""".split()
