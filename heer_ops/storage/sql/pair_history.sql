-- Each score that a chunk gave the pair.
select
    file_order, stored_a, stored_b, is_turned, n_sentences, score, chunk_scores.relation, is_promotion, precedence, extracted, confidence
from chunk_scores
left join (
    select entity_id_a, entity_id_b, file_order, arg_max(relation, confidence) as extracted, max(confidence) as confidence
    from chunk_extracted_relations
    group by all
) using (entity_id_a, entity_id_b, file_order)
where entity_id_a = getvariable('a_')::bigint and entity_id_b = getvariable('b_')::bigint
order by file_order, precedence;
