-- Filter and cut first, so that names and evidence are fetched only for the rows that are shown.
create or replace table chosen as
with asked_for as (
    select entity_id
    from spellings
    where getvariable('entity_') is not null and lower(spelling) = lower(trim(getvariable('entity_')))
    qualify fit = max(fit) over ()
),

seen_that_day as (
    select entity_id_a, entity_id_b
    from chunk_candidate_pairs
    where list_contains(days, getvariable('day_')::date)
)

select *
from scores
where coalesce(kind = getvariable('kind_'), true)
    and coalesce(list_contains(getvariable('statuses_')::json::varchar[], status), true)
    and (getvariable('entity_') is null or entity_id_a in (from asked_for) or entity_id_b in (from asked_for))
    and (getvariable('day_') is null or (entity_id_a, entity_id_b) in (from seen_that_day))
order by score desc, entity_id_a, entity_id_b
limit getvariable('limit_')::bigint;
