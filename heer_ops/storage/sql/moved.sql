-- Lays the moves and the newest KG over the chunks: each `stored_` view becomes a `chunk_` view.

create view chunk_entities as
select stored.* replace (
    coalesce(moves.entity_id, stored.entity_id) as entity_id,
    coalesce(moves.iri, stored.iri) as iri,
    coalesce(moves.name, stored.name) as name,
    coalesce(moves.state, stored.state) as state
)
from stored_entities as stored
left join moves on stored.entity_id = moves.from_entity_id;

create macro moved(pairs) as table
select
    stored.* replace (least(new_a, new_b) as entity_id_a, greatest(new_a, new_b) as entity_id_b),
    stored.entity_id_a as stored_a,
    stored.entity_id_b as stored_b,
    new_a > new_b as is_turned
from (
    select
        stored.*,
        coalesce(a.entity_id, stored.entity_id_a) as new_a,
        coalesce(b.entity_id, stored.entity_id_b) as new_b
    from query_table(pairs) as stored
    left join moves as a on stored.entity_id_a = a.from_entity_id
    left join moves as b on stored.entity_id_b = b.from_entity_id
) as stored
where new_a <> new_b;

create view chunk_candidate_pairs as from moved('stored_candidate_pairs');
create view chunk_kg_updates as from moved('stored_kg_updates');
create view chunk_extracted_relations as
select * replace (is_a_head <> is_turned as is_a_head) from moved('stored_extracted_relations');

-- `since` is null in the first version. What that one held was never news, but a name that went unlinked.
create table confirmations as
select entity_id_a, entity_id_b, arg_min_null(since, version) as confirmed_on
from kg_edges
semi join moved('stored_relations') using (entity_id_a, entity_id_b)
group by entity_id_a, entity_id_b
having max(version) = getvariable('newest_')::integer;

create view chunk_relations as
with still_new as materialized (select distinct entity_id from chunk_entities where state = 'new')

select pairs.* replace (
    is_a_head <> is_turned as is_a_head,
    case
        -- A confirmed relation keeps the kind that it was found as.
        when confirmed_on is not null then kind
        when entity_id_a in (from still_new) or entity_id_b in (from still_new) then 'emerging'
        else 'missing'
    end as kind
)
from moved('stored_relations') as pairs
left join confirmations using (entity_id_a, entity_id_b)
where confirmed_on is not null or confirmations.entity_id_a is null;
