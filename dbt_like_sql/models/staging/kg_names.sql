with lists as (
    select ids.entity_id
    from {{ source('kg_triples') }} as triples
    inner join {{ ref('kg_ids') }} as ids on xxhash64(triples.head) = ids.iri_hash
    where triples.kind = 'disambiguation'
),

given as (
    select
        xxhash64(if(kind = 'disambiguation', tail, head)) as iri_hash,
        if(kind = 'label', tail, head_name) as name,
        if(kind = 'disambiguation', 'meaning', 'other') as role
    from {{ source('kg_triples') }}
    where kind in ('label', 'redirect', 'disambiguation')
),

other_names as (
    select distinct ids.entity_id, given.name, given.role
    from given
    inner join {{ ref('kg_ids') }} as ids on given.iri_hash = ids.iri_hash
),

named as (
    select entity_id, name, 'main' as role, type, n_edges
    from {{ ref('kg_entities') }}
    union all
    select entities.entity_id, other_names.name, other_names.role, entities.type, entities.n_edges
    from other_names
    inner join {{ ref('kg_entities') }} as entities
        on other_names.entity_id = entities.entity_id and other_names.name <> entities.name
)

-- A disambiguation page lists entities, and is none itself.
select named.*
from named
left anti join lists on named.entity_id = lists.entity_id
