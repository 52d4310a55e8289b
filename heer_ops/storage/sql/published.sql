-- The graph as of the newest chunk. Each `chunk_` view holds one table's rows from all chunks.

create view entities as
select
    entity_id,
    arg_max(name, (name not in (lower(name), upper(name)), n_mentions, file_order)) as name,
    arg_max(iri, file_order) as id,
    arg_max(type, (n_mentions, file_order)) as type,
    max(state) as state,
    sum(n_mentions)::bigint as n_mentions
from chunk_entities
group by entity_id;

-- A pair's newest score stands.
create view scores as
with newest as (
    select entity_id_a, entity_id_b, arg_max(kind, file_order) as kind, arg_max(score, file_order) as score
    from chunk_relations
    group by entity_id_a, entity_id_b
)
select newest.*, if(promoted.entity_id_a is null, 'candidate', 'promoted') as status
from newest
left join chunk_kg_updates as promoted using (entity_id_a, entity_id_b);
