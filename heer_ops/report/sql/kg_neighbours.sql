-- For each entity on the page, the KG neighbours that the news names with it most often.
with known as (
    select entity_id_a, entity_id_b, sum(n_sentences) as n_sentences
    from chunk_candidate_pairs
    where kind = 'known'
    group by entity_id_a, entity_id_b
),

nearest as materialized (
    from (
        select entity_id_a as of_id, entity_id_b as entity_id, n_sentences from known
        union all
        select entity_id_b, entity_id_a, n_sentences from known
    )
    where of_id in (select entity_id_a from chosen union all select entity_id_b from chosen)
    qualify row_number() over (partition by of_id order by n_sentences desc, entity_id) <= 4
)

select of_id, id, name, type, state
from nearest
inner join (from entities where entity_id in (select entity_id from nearest)) using (entity_id)
order by of_id, n_sentences desc, id;
