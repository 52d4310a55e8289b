with matches as (
    select alias, min(entity_id) as entity_id, count(*) as n_entities
    from {{ ref('kg_aliases') }}
    group by alias
)

select
    mentions.sentence_id,
    mentions.start,
    mentions.end,
    mentions.text as name,
    mentions.type,
    case
        when matches.n_entities = 1 then 'known'
        when matches.n_entities > 1 then 'ambiguous'
        else 'new'
    end as state,
    if(matches.n_entities = 1, matches.entity_id, xxhash64('new', mentions.text) | 1) as entity_id
from {{ source('mentions') }} as mentions
left join matches on mentions.text = matches.alias
