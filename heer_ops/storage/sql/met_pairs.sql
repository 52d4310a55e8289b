select distinct entity_id_a, entity_id_b
from chunk_candidate_pairs
semi join (
    select least(pair[1], pair[2]) as entity_id_a, greatest(pair[1], pair[2]) as entity_id_b
    from unnest(getvariable('pairs_')::json::bigint[][]) as asked(pair)
) using (entity_id_a, entity_id_b);
