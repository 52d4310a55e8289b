-- The once new entities that the newest KG holds.
insert into same_as
with minted as (
    select
        entity_id as minted_entity_id,
        any_value(iri) as minted_id,
        arg_max(name, (n_mentions, name)) as minted_name,
        arg_max(type, (n_mentions, type)) as type
    from stored_entities
    where state = 'new'
    group by entity_id
),

rivals as (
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

select minted_id, minted_name, iri, name, rivals.type, minted_entity_id, entity_id
from rivals
inner join kg_entities using (entity_id)
where n_rivals = 1
    and way <> 'qualifier'
    and coalesce(kg_type = rivals.type, true)
    and (minted_id, iri) not in (select head_id, tail_id from standing_decisions where decision = 'different');
