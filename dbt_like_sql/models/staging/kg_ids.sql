select xxhash64(resources.iri) as iri_hash, coalesce(redirects.target_id, resources.entity_id) as entity_id
from {{ ref('kg_resources') }} as resources
left join {{ ref('kg_redirects') }} as redirects on resources.entity_id = redirects.entity_id
