create or replace table chosen as
from scores
semi join (
    select pair[1] as entity_id_a, pair[2] as entity_id_b from unnest(getvariable('pairs_')::json::bigint[][]) as asked(pair)
) using (entity_id_a, entity_id_b);
