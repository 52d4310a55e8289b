select distinct head.entity_id as head_id, triples.relation, tail.entity_id as tail_id
from {{ source('kg_triples') }} as triples
inner join {{ ref('kg_ids') }} as head on xxhash64(triples.head) = head.iri_hash
inner join {{ ref('kg_ids') }} as tail on xxhash64(triples.tail) = tail.iri_hash
where triples.kind = 'edge' and head.entity_id <> tail.entity_id
