select distinct
    least(head.entity_id, tail.entity_id) as entity_id_a,
    greatest(head.entity_id, tail.entity_id) as entity_id_b
from {{ source('kg_triples') }} as triples
inner join {{ ref('kg_ids') }} as head on xxhash64(triples.head) = head.iri_hash
inner join {{ ref('kg_ids') }} as tail on xxhash64(triples.tail) = tail.iri_hash
where triples.kind = 'edge' and head.entity_id <> tail.entity_id
