with spellings as (
    select entity_id, state, name, type, count(*) as n_mentions
    from {{ ref('linked_mentions') }}
    group by entity_id, state, name, type
),

mentioned as (
    select
        entity_id,
        -- A name that is ambiguous in one place and new in another is new.
        max(state) as state,
        -- The commonest spelling, but mixed case over lower case and capitals.
        max_by(name, struct(name not in (lower(name), upper(name)), n_mentions, name)) as name,
        max_by(type, struct(n_mentions, type)) as type,
        sum(n_mentions) as n_mentions
    from spellings
    group by entity_id
)

select
    mentioned.entity_id,
    coalesce(known.iri, concat('urn:heer:entity:', lower(lpad(hex(mentioned.entity_id), 16, '0')))) as iri,
    coalesce(known.name, mentioned.name) as name,
    mentioned.type,
    mentioned.state,
    mentioned.n_mentions
from mentioned
left join {{ ref('kg_entities') }} as known on mentioned.entity_id = known.entity_id
