with one_hop as (
    select origin.entity_id, min(target.entity_id) as target_id
    from {{ source('kg_triples') }} as triples
    inner join {{ ref('kg_resources') }} as origin on triples.head = origin.iri
    inner join {{ ref('kg_resources') }} as target on triples.tail = target.iri
    where triples.kind = 'redirect' and origin.entity_id <> target.entity_id
    group by origin.entity_id
),

two_hops as (
    select near.entity_id, coalesce(far.target_id, near.target_id) as target_id
    from one_hop as near
    left join one_hop as far on near.target_id = far.entity_id
),

four_hops as (
    select near.entity_id, coalesce(far.target_id, near.target_id) as target_id
    from two_hops as near
    left join two_hops as far on near.target_id = far.entity_id
),

eight_hops as (
    select near.entity_id, coalesce(far.target_id, near.target_id) as target_id
    from four_hops as near
    left join four_hops as far on near.target_id = far.entity_id
)

-- What still points at a redirect is in a loop, and stays an entity of its own.
select eight_hops.entity_id, eight_hops.target_id
from eight_hops
left anti join one_hop on eight_hops.target_id = one_hop.entity_id
