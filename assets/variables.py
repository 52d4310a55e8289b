"""The values that SQL models read through `var`."""

from assets.settings import Settings


def sql_variables(settings: Settings) -> dict[str, object]:
    return {
        "use_types": not settings.linking.is_exact,
        # Linking weighs the entities that a name may mean in points, as docs/linking.md explains.
        "winning_lead": 3,
        "sure_guess": 4,
        "support_for_a_guess": 4,
        "max_rivals": 6,
        # A word that makes up less of a chunk's words than this is left out of its graph.
        "rare_word_share": 1e-6,
        # A sentence with more names than this is a list or a table.
        "max_names_per_sentence": 12,
        # Sentences kept for each pair and chunk.
        "max_evidence": 3,
        # Characters kept before, between and after the two names of a sighting.
        "max_context": 200,
        # KG neighbours from outside the news that are embedded with each entity.
        "max_outside_neighbours": 20,
    }
