-- The graph as of the newest chunk. Each `chunk_` view holds one table's rows from all chunks.

create view entities as
select
    entity_id,
    arg_max(name, (name not in (lower(name), upper(name)), n_mentions, file_order)) as name,
    arg_max(iri, file_order) as id,
    arg_max(type, (n_mentions, file_order)) as type,
    if(sum(if(state = 'ambiguous', n_mentions, 0)) * 2 > sum(n_mentions), 'ambiguous', max(state)) as state,
    sum(n_mentions)::bigint as n_mentions
from chunk_entities
group by entity_id;

-- A pair's promotion stands, or else its best statement, or else its newest score, unless a later chunk found
-- it in the KG or made one of its names ambiguous.
create view scores as
with verdicts as (
    select entity_id_a, entity_id_b, kind, score, relation, is_a_head, sentence_id, file_order from chunk_relations
    union all by name
    select entity_id_a, entity_id_b, kind, file_order from chunk_candidate_pairs where kind = 'known'
),

standing as (
    select
        entity_id_a,
        entity_id_b,
        arg_max(kind, file_order) as kind,
        unnest(arg_max(
            {'score': score, 'relation': relation, 'is_a_head': is_a_head, 'sentence_id': sentence_id},
            case
                when (entity_id_a, entity_id_b, file_order) in (select entity_id_a, entity_id_b, file_order from chunk_kg_updates) then 2
                when relation is not null then score
                else -1 / (file_order + 1)
            end
        ))
    from verdicts
    group by entity_id_a, entity_id_b
),

ambiguous as materialized (
    select entity_id from entities where state = 'ambiguous'
)

select standing.*, if(promoted.entity_id_a is null, 'candidate', 'promoted') as status
from standing
left join chunk_kg_updates as promoted using (entity_id_a, entity_id_b)
where kind <> 'known'
    and (status = 'promoted' or (entity_id_a not in (from ambiguous) and entity_id_b not in (from ambiguous)));
