"""English function words. The usual longer lists drop news words such as "bill", "fire" and "interest"."""

_BY_KIND = {
    "determiners": "a all an another any both each either every few many more most much neither no other own "
    "same some such that the these this those",
    "pronouns": "he her hers herself him himself his i it its itself me my myself our ours ourselves she "
    "their theirs them themselves they us we what which who whom whose you your yours yourself",
    "auxiliaries": "am are be been being can cannot could did do does doing had has have having is may might "
    "must shall should was were will would",
    "prepositions": "about above across after among amid around as at before below between by down during "
    "for from in into of off on onto out over per since through to under until up upon via with within",
    "conjunctions": "although and because but if nor or so than though whether while yet",
    "adverbs": "again also here how however just not now once only then there too very when where why",
    "titles": "dr mr mrs ms",
    "clitics left behind by an entity, as in Zorvex'll": "ll re ve",
}

STOP_WORDS = frozenset(word for words in _BY_KIND.values() for word in words.split())
