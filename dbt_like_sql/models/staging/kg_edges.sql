with resolved as (
    select xxhash64(resources.iri) as iri_hash, coalesce(redirects.target_id, resources.entity_id) as entity_id
    from {{ ref('kg_resources') }} as resources
    left join {{ ref('kg_redirects') }} as redirects on resources.entity_id = redirects.entity_id
),

-- Joining on hashes moves a tenth of the bytes that IRIs would.
statements as (
    select xxhash64(head) as head_hash, xxhash64(tail) as tail_hash
    from {{ source('kg_triples') }}
    where kind = 'edge'
)

select distinct
    least(head.entity_id, tail.entity_id) as entity_id_a,
    greatest(head.entity_id, tail.entity_id) as entity_id_b
from statements
inner join resolved as head on statements.head_hash = head.iri_hash
inner join resolved as tail on statements.tail_hash = tail.iri_hash
where head.entity_id <> tail.entity_id
