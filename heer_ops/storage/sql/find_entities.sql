-- The entities that each of `names_` may mean, the likeliest first.
with asked as (select distinct unnest(getvariable('names_')::json::varchar[]) as asked),

matches as materialized (
    select asked, entity_id, max(2 * fit + (spelling = asked)::integer) as fit
    from asked
    inner join spellings on lower(spelling) = lower(trim(asked))
    group by asked, entity_id
)

select asked, fit, entities.*
from matches
inner join (from entities where entity_id in (select entity_id from matches)) as entities using (entity_id)
order by fit desc, n_mentions desc, id;
