"""How each table that is not a SQL model is made. A builder reads, calls the library and returns rows."""

from collections.abc import Callable

from assets.build import Build, Rows
from assets.builders import (
    checking,
    completing,
    describing,
    distilling,
    embedding,
    extracting,
    graph,
    inputs,
    learning,
    linking,
    tagging,
)

BUILDERS: dict[str, Callable[[Build], Rows]] = {
    builder.__name__: builder
    for builder in (
        inputs.kg_triples,
        inputs.articles,
        inputs.sentences,
        distilling.student,
        tagging.mentions,
        linking.kg_terms,
        linking.kg_name_forms,
        linking.given_names,
        linking.mention_names,
        graph.word_counts,
        graph.window_counts,
        embedding.embeddings,
        describing.pair_summaries,
        learning.training_pairs,
        describing.features,
        learning.pu_model,
        learning.ranked_pairs,
        checking.claims,
        completing.kg_model,
        completing.plausibilities,
        learning.relations,
        extracting.extractor,
        extracting.extracted_relations,
        learning.kg_updates,
    )
}
