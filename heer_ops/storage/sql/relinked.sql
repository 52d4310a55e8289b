-- Lays the newest KG over chunks that were linked to earlier ones: each `stored_` view becomes a `chunk_` view.

create table minted as
select
    entity_id as minted_entity_id,
    any_value(iri) as minted_id,
    arg_max(name, (n_mentions, name)) as minted_name,
    arg_max(type, (n_mentions, type)) as type
from stored_entities
where state = 'new'
group by entity_id;

create table same_as as
with rivals as (
    select
        minted.*,
        kg_aliases.entity_id,
        kg_aliases.type as kg_type,
        way,
        count(*) over (partition by minted_entity_id) as n_rivals
    from kg_aliases
    inner join minted on kg_aliases.minted_id = minted.minted_entity_id
    -- A name that is only a guess at an entity is no rival to one that it spells out.
    where way not in ('initials', 'part', 'code')
)

select minted_id, minted_name, iri as kg_id, name as kg_name, rivals.type, minted_entity_id, entity_id
from rivals
inner join kg_entities using (entity_id)
where n_rivals = 1
    and way <> 'qualifier'
    and coalesce(kg_type = rivals.type, true)
    and not list_contains(getvariable('undone_')::json::varchar[][], [minted_id, iri]);

create view chunk_entities as
select stored.* replace (
    coalesce(same_as.entity_id, stored.entity_id) as entity_id,
    coalesce(kg_id, iri) as iri,
    coalesce(kg_name, name) as name,
    if(kg_id is null, state, 'known') as state
)
from stored_entities as stored
left join same_as on stored.entity_id = same_as.minted_entity_id;

create macro moved(pairs) as table
select
    stored.* replace (least(new_a, new_b) as entity_id_a, greatest(new_a, new_b) as entity_id_b),
    new_a > new_b as is_turned
from (
    select
        stored.*,
        coalesce(a.entity_id, stored.entity_id_a) as new_a,
        coalesce(b.entity_id, stored.entity_id_b) as new_b
    from query_table(pairs) as stored
    left join same_as as a on stored.entity_id_a = a.minted_entity_id
    left join same_as as b on stored.entity_id_b = b.minted_entity_id
) as stored
where new_a <> new_b;

create view chunk_candidate_pairs as from moved('stored_candidate_pairs');
create view chunk_kg_updates as from moved('stored_kg_updates');

create table confirmations as
select entity_id_a, entity_id_b, min(since) as confirmed_on
from kg_edges
semi join moved('stored_relations') using (entity_id_a, entity_id_b)
group by entity_id_a, entity_id_b
having max(since) = getvariable('newest_')::date;

create view chunk_relations as
with still_new as materialized (select minted_entity_id from minted anti join same_as using (minted_entity_id))

select pairs.* replace (
    is_a_head <> is_turned as is_a_head,
    -- A confirmed relation keeps the kind that it was found as.
    if(
        confirmed_on is not null or entity_id_a in (from still_new) or entity_id_b in (from still_new),
        kind,
        'missing'
    ) as kind
)
from moved('stored_relations') as pairs
left join confirmations using (entity_id_a, entity_id_b);
