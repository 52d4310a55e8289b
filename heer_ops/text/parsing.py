"""Parts of speech and dependency trees, from Stanza or spaCy. Neither back end downloads anything."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from heer_ops.errors import UserError
from heer_ops.networks.quiet import quietly

_TOKEN = re.compile(r"['’]s\b|\w+(?:[-.,]\w+)*|\S")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    # The universal part of speech.
    tag: str
    # The head's place in the sentence. A root is its own head.
    head: int
    # The label of the arc to the head, in the model's own scheme.
    relation: str


Parse = list[Token]
# Takes sentences and returns one parse for each, in order.
Parser = Callable[[Sequence[str]], list[Parse]]


def load_parser(backend: str | None = None, model: str | None = None) -> Parser:
    """By default, the first back end that loads. `model` is a Stanza folder, or a spaCy name or folder."""
    names = [backend] if backend else list(BACKENDS)
    for name in names:
        try:
            with quietly():
                return _remembering(BACKENDS[name][0](model))
        except Exception as error:  # The libraries' failures to load share no base class.
            cause = error
    remedies = ", or ".join(BACKENDS[name][1] for name in names)
    raise UserError(f"No parser can be loaded ({type(cause).__name__}); run {remedies}.") from cause


def chain_words(texts: Sequence[str]) -> list[Parse]:
    """Stands in for a parser: each word hangs from the one before, so a path is the words in between."""
    return [
        [
            Token(word[0], word.start(), word.end(), "X", max(place - 1, 0), "next")
            for place, word in enumerate(_TOKEN.finditer(text))
        ]
        for text in texts
    ]


def tokens_within(parse: Parse, start: int, end: int) -> range:
    """The places of the tokens that these characters touch."""
    places = [place for place, token in enumerate(parse) if token.start < end and token.end > start]
    return range(places[0], places[-1] + 1)


def _open_stanza(model: str | None) -> Parser:
    import stanza

    pipeline = stanza.Pipeline(
        "en",
        processors="tokenize,pos,lemma,depparse",
        tokenize_pretokenized=True,
        download_method=None,
        **({"dir": model} if model else {}),
    )

    def parse(texts: Sequence[str]) -> list[Parse]:
        # Stanza reads our own tokens, so that one text stays one sentence and we know the offsets.
        tokens = [list(_TOKEN.finditer(text)) for text in texts]
        with quietly():
            document = pipeline([[token[0] for token in sentence] for sentence in tokens])
        return [
            [
                Token(
                    token[0], token.start(), token.end(), word.upos, (word.head or word.id) - 1, word.deprel
                )
                for token, word in zip(found, sentence.words, strict=True)
            ]
            for found, sentence in zip(tokens, document.sentences, strict=True)
        ]

    return parse


def _open_spacy(model: str | None) -> Parser:
    import spacy

    pipeline = spacy.load(model or "en_core_web_sm", exclude=["ner", "lemmatizer"])

    def parse(texts: Sequence[str]) -> list[Parse]:
        return [
            [
                Token(word.text, word.idx, word.idx + len(word), word.pos_, word.head.i, word.dep_)
                for word in words
            ]
            for words in pipeline.pipe(texts)
        ]

    return parse


def _remembering(parser: Parser) -> Parser:
    """Parse each text once. A blank one, which Stanza refuses, has no tokens."""
    parses: dict[str, Parse] = {}

    def parse(texts: Sequence[str]) -> list[Parse]:
        if unseen := [text for text in dict.fromkeys(texts) if text.strip() and text not in parses]:
            parses.update(zip(unseen, parser(unseen), strict=True))
        return [parses.get(text, []) for text in texts]

    return parse


# How to open each, and how to get it.
BACKENDS: dict[str, tuple[Callable[[str | None], Parser], str]] = {
    "stanza": (_open_stanza, """`python -c "import stanza; stanza.download('en')"`"""),
    "spacy": (_open_spacy, "`pip install spacy && python -m spacy download en_core_web_sm`"),
}
