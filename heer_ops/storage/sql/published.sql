-- The graph as of the newest chunk. Each `chunk_` view holds one table's rows from all chunks.

-- relinked.sql has filled these if the KG has had a new version.
create table if not exists same_as (minted_id varchar, minted_name varchar, kg_id varchar, kg_name varchar, type varchar);
create table if not exists confirmations (entity_id_a bigint, entity_id_b bigint, confirmed_on date);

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

-- A pair's promotion stands, or else its best statement, or else its newest score. A candidate goes when one
-- of its names has become ambiguous.
create view scores as
with standing as (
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
    from chunk_relations
    group by entity_id_a, entity_id_b
),

ambiguous as materialized (
    select entity_id from entities where state = 'ambiguous'
)

select
    standing.*,
    confirmed_on,
    was_promoted,
    case when confirmed_on is not null then 'confirmed' when was_promoted then 'promoted' else 'candidate' end as status
from standing
left join confirmations using (entity_id_a, entity_id_b)
left join (select distinct entity_id_a, entity_id_b, true as was_promoted from chunk_kg_updates) using (entity_id_a, entity_id_b)
where status <> 'candidate' or (entity_id_a not in (from ambiguous) and entity_id_b not in (from ambiguous));
