from dataclasses import replace

import numpy as np
import pytest
import torch

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Passage
from heer_ops.extraction.neural.aggregators import AtLeastOne, SelectiveAttention
from heer_ops.extraction.neural.batches import Sentences, encode
from heer_ops.extraction.neural.encoders import EntityAttentionEncoder, GraphConvolution
from heer_ops.extraction.neural.ensemble import fit_shares
from heer_ops.extraction.neural.layers import attention, piecewise_pool
from heer_ops.extraction.neural.transformer import marked
from heer_ops.extraction.neural.word_vectors import load_word_vectors
from heer_ops.extraction.registry import create_method
from heer_ops.extraction.training import train_extractor
from heer_ops.text.parsing import Token

RELATIONS = ["acquired", "leads"]


def sentences_of(*marks, parents=()):
    """Each is a string with `h` and `t` for the names' tokens."""
    rows = [
        [
            (place + 1, 1, mark == "h", mark == "t", parents[place] if parents else place)
            for place, mark in enumerate(row)
        ]
        for row in marks
    ]
    return Sentences.padded([np.array(row) for row in rows], torch.device("cpu"))


def test_piecewise_pooling_takes_each_pieces_maximum_and_ignores_padding():
    tokens = torch.tensor([[1, 5, 2, 7, 3, 4, 6], [-3, -2, -1, 9, 9, 9, 9]], dtype=torch.float)[..., None]
    assert piecewise_pool(tokens, sentences_of(".hh.t..", "t.h")).tolist() == [[5, 7, 6], [-3, -1, 0]]


@pytest.mark.parametrize("model", ["cnn", "pcnn", "bgwa", "ea", "reside"])
def test_a_sentences_vector_does_not_depend_on_its_batch(model, planted, options_for):
    encoder = create_method(options_for(model), RELATIONS).start(planted.bags(3))[1].encoder.eval()
    torch.testing.assert_close(encoder(sentences_of("h.t", "..t....h."))[:1], encoder(sentences_of("h.t")))


def test_the_aggregators_follow_their_formulas():
    torch.manual_seed(0)
    vectors, logits, owners = torch.randn(5, 4), torch.randn(5, 2), torch.tensor([0, 0, 0, 1, 1])
    selective = SelectiveAttention(4, 2)
    torch.nn.init.normal_(selective.offsets.weight)
    for bag in (slice(0, 3), slice(3, 5)):
        scores = logits[bag] + vectors[bag] @ selective.offsets.weight.T
        torch.testing.assert_close(selective(vectors, logits, owners)[bag], scores.softmax(dim=0))
        weights = AtLeastOne()(vectors, logits, owners)[bag]
        torch.testing.assert_close((weights * logits[bag]).sum(dim=0), logits[bag].amax(dim=0))


def test_attention_learns_to_ignore_planted_noise(planted, options_for):
    trained = train_extractor(options_for("pcnn-att", epochs=10), planted.bags(150, n_noisy=2))
    bags = [bag for bag in planted.bags(30, start=1_000, n_noisy=2) if bag.relations]
    for bag, row in zip(bags, trained.extract(bags), strict=True):
        assert row["evidence"][0]["sentence"] == bag.passages[-1].text
        assert row["evidence"][0]["weight"] > 0.8


def test_word_attention_learns_to_weigh_the_cue(planted, options_for):
    wordings = {
        "acquired": "{h} the the the bought the the the {t}",
        None: "{h} the the the rose the the the {t}",
    }
    bags = [planted.bag(number, [wordings[own]], own) for number, own in enumerate([*wordings] * 40)]
    method = create_method(options_for("bgwa", epochs=10), ["acquired"])
    *_, state = method.rounds(planted.training(bags))
    encoder = method.restore(state).encoder.cpu()
    sentences = Sentences.padded(
        method.encode(bags[:2], load_word_vectors(method.options)[0]), torch.device("cpu")
    )
    states = encoder.gru(encoder.words(sentences), sentences.is_token)
    weights = attention(encoder.relevance(states), sentences.is_token)[..., 0]
    assert weights.sum(dim=1).tolist() == pytest.approx([1, 1])
    assert (weights[:, 4] > weights[:, 0]).all()


def test_entity_attention_follows_its_formula():
    torch.manual_seed(0)
    encoder = EntityAttentionEncoder(np.random.default_rng(0).normal(size=(9, 4)).astype(np.float32)).eval()
    sentences = sentences_of("hh..t.")
    words = encoder.words(sentences)[0]
    weights = (words @ encoder.queries[1](words[4]) / words.shape[1] ** 0.5).softmax(dim=0)
    pieces = (words * weights[:, None]).split([2, 3, 1])
    expected = torch.cat([piece.amax(dim=0) for piece in pieces])
    torch.testing.assert_close(encoder(sentences)[0, -len(expected) :], expected)


def test_the_ensembles_weights_recover_a_planted_mixture():
    members = list(np.random.default_rng(0).random((3, 50, 2)))
    assert fit_shares(members, 0.7 * members[0] + 0.3 * members[2]) == pytest.approx([0.7, 0, 0.3], abs=1e-6)


def test_the_graph_convolution_sums_gated_messages_along_arcs():
    torch.manual_seed(0)
    layer, tokens, parents = GraphConvolution(3, 2), torch.randn(4, 3), [1, 1, 3, 1]

    def message(place, kind):
        return layer.messages(tokens[place]).view(3, 2)[kind] * layer.gates(tokens[place])[kind].sigmoid()

    expected = [message(place, 0) for place in range(4)]
    for child, parent in [(0, 1), (2, 3), (3, 1)]:
        expected[child] = expected[child] + message(parent, 1)
        expected[parent] = expected[parent] + message(child, 2)
    found = layer(tokens[None], sentences_of("h..t", parents=parents))[0]
    torch.testing.assert_close(found, torch.stack(expected).relu())


def test_a_phrase_matches_the_relation_that_has_it_as_an_alias(planted, options_for):
    method = create_method(options_for("reside", aliases={"leads": ["chief of"]}), RELATIONS)
    bags = [planted.bag(0, ["{h} is the chief of {t}", "{h} has acquired {t}"])]
    sentences = Sentences.padded(
        method.encode(bags, load_word_vectors(method.options)[0]), torch.device("cpu")
    )
    matches = method.start(bags)[1].encoder.match_aliases(sentences)
    assert (matches > 0.999).tolist() == [[False, True], [True, False]]


def test_reside_uses_given_types_and_joint_typing_its_own(planted, options_for):
    bags = [planted.bag(number, ["{h} of {t}"], RELATIONS[number % 2]) for number in range(80)]
    reside, joint = (
        train_extractor(options_for(model, epochs=8), bags).predict(bags[:2]).scores
        for model in ("reside", "joint-typing")
    )
    assert (reside > 0.5).tolist() == [[True, False], [False, True]]
    np.testing.assert_allclose(joint[0], joint[1], atol=1e-6)


def test_joint_typing_learns_types_from_the_text(planted, options_for):
    method, bags = create_method(options_for("joint-typing", epochs=12), RELATIONS), planted.bags(90)
    *_, state = method.rounds(planted.training(bags))
    network = method.restore(state)
    batch = method.batch(bags[:2], state, load_word_vectors(method.options)[0])
    is_person = network.types.typer(network(batch).bag_vectors)[:, :, state["types"].index("person")] > 0
    assert is_person.tolist() == [[False, False], [True, False]]

    untyped = [
        replace(bag, head=bag.head._replace(types=()), tail=bag.tail._replace(types=())) for bag in bags
    ]
    with pytest.raises(UserError, match="--types"):
        train_extractor(method.options, untyped)


def test_markers_wrap_each_name_with_its_type(planted):
    bag = planted.bag(1, ["{t} hires {h}"], "leads")
    text, head, tail, _ = marked(bag.passages[0], bag)
    assert text[slice(*head)].split() == ["@", "*", "person", "*", "H1x", "@"]
    assert text[slice(*tail)].split() == ["#", "^", "company", "^", "T1x", "#"]
    assert text[tail[1] : head[0]].split() == ["hires"]


def test_a_long_passage_keeps_both_names_and_the_arcs_between_what_is_kept(options_for):
    tokenizer, _ = load_word_vectors(options_for("pcnn"))
    text = "chief has " + "the " * 100 + "now runs"
    words = [(word, offset) for word, offset in tokenizer.pre_tokenizer.pre_tokenize_str(text)]
    parse = [Token(word, *offset, "X", len(words) - 1, "dep") for word, offset in words]
    ids, _, is_head, is_tail, parents = encode(
        Passage(text, words[0][1], words[-1][1]), tokenizer, 5, parse
    ).T
    assert list(map(tokenizer.id_to_token, ids[:4])) == ["chief", "has", "now", "runs"]
    assert (is_head.nonzero()[0].tolist(), is_tail.nonzero()[0].tolist()) == ([0], [3])
    assert parents[:4].tolist() == [3, 3, 3, 3]


@pytest.mark.parametrize(("model", "pools_pieces"), [("cnn", False), ("pcnn", True), ("pcnn-att", True)])
def test_only_a_pcnn_has_a_piece_after_the_names(model, pools_pieces, planted, options_for):
    encoder = create_method(options_for(model), RELATIONS).start(planted.bags(3))[1].encoder.eval()
    last_thirds = encoder(sentences_of("h.t", "h.t..")).tensor_split(3, dim=1)[2]
    assert last_thirds.any(dim=1).tolist() == [not pools_pieces, True]


def test_resides_vector_depends_on_the_parse_and_on_the_aliases(planted, options_for):
    def vector(parents, **options):
        torch.manual_seed(0)
        encoder = create_method(options_for("reside", **options), RELATIONS).start(planted.bags(3))[1].encoder
        return encoder.eval()(sentences_of("h..t", parents=parents))

    alias = load_word_vectors(options_for("reside"))[0].id_to_token(3)
    torch.testing.assert_close(vector([1, 1, 1, 1]), vector([1, 1, 1, 1]))
    assert not torch.allclose(vector([1, 1, 1, 1]), vector([1, 2, 3, 3]))
    assert not torch.allclose(vector([1, 1, 1, 1]), vector([1, 1, 1, 1], aliases={"leads": [alias]}))


def test_a_network_that_had_no_time_to_train_is_refused(planted, options_for):
    with pytest.raises(UserError, match="more --minutes"):
        train_extractor(options_for("pcnn"), planted.bags(30), minutes=1e-7)
