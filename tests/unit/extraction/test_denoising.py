import pytest

from heer_ops.extraction.registry import DENOISERS, load
from heer_ops.extraction.training import train_extractor


@pytest.mark.parametrize("name", DENOISERS)
def test_a_denoiser_removes_planted_noise_and_keeps_the_statements(name, planted, options_for):
    clean, mixed = planted.bags(120), planted.bags(45, start=200, n_noisy=1)
    only_noise = [planted.bag(number, planted.wordings[None][:1], "acquired") for number in range(300, 310)]
    bags = clean + mixed + only_noise

    cleaned = load(DENOISERS[name])(options_for("pcnn"), ["acquired", "leads"], planted.training(bags))

    kept = {passage for bag in cleaned if bag.relations for passage in bag.passages}
    statements = [bag.passages[-1] for bag in clean + mixed if bag.relations]
    noise = [bag.passages[0] for bag in mixed + only_noise if bag.relations]
    assert sum(passage in kept for passage in statements) > 0.9 * len(statements)
    assert sum(passage in kept for passage in noise) < 0.25 * len(noise)
    assert {bag for bag in bags if not bag.relations} <= {*cleaned}


@pytest.mark.parametrize("name", DENOISERS)
def test_a_rare_relation_survives_denoising(name, planted, options_for):
    rare = [planted.bag(number, ["{h} runs near {t}"], "near") for number in range(400, 408)]
    lines = []
    trained = train_extractor(options_for("mintz", denoise=name), planted.bags(150) + rare, say=lines.append)
    assert any(line.startswith(f"{name}: kept") for line in lines)
    assert {row["relation"] for row in trained.extract(rare)} == {"near"}
