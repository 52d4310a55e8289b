with spellings as (
    select mentions.entity_id, mentions.state, names.name, names.type, names.is_loose, mentions.n_mentions
    from (
        select entity_id, state, name_id, count(*) as n_mentions
        from {{ ref('linked_mentions') }}
        group by entity_id, state, name_id
    ) as mentions
    inner join {{ ref('names') }} as names on mentions.name_id = names.name_id
),

mentioned as (
    select
        entity_id,
        -- A name that the tagger takes now for a surname and now for a company is what it mostly is.
        if(sum(if(state = 'ambiguous', n_mentions, 0)) * 2 > sum(n_mentions), 'ambiguous', max(state)) as state,
        -- The commonest spelling, but mixed case over lower case and capitals.
        max_by(name, struct(name not in (lower(name), upper(name)), n_mentions, name)) as name,
        max_by(type, struct(n_mentions, type)) as type,
        bool_and(is_loose) as is_loose,
        sum(n_mentions) as n_mentions
    from spellings
    group by entity_id
)

select
    mentioned.entity_id,
    coalesce(known.iri, concat('urn:heer:entity:', lower(lpad(hex(mentioned.entity_id), 16, '0')))) as iri,
    coalesce(known.name, mentioned.name) as name,
    coalesce(nullif(known.type, 'OTHER'), mentioned.type) as type,
    mentioned.state,
    mentioned.is_loose,
    mentioned.n_mentions
from mentioned
left join {{ ref('kg_entities') }} as known on mentioned.entity_id = known.entity_id
