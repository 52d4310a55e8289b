-- Each score that a chunk gave the pair.
select file_order, stored_a, stored_b, n_sentences, score, relation, is_promotion, precedence
from chunk_scores
where entity_id_a = getvariable('a_')::bigint and entity_id_b = getvariable('b_')::bigint
order by file_order, precedence;
