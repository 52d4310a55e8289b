select
    resources.entity_id,
    -- An IRI is a better id than a bare name.
    min_by(resources.iri, struct(resources.iri not like '%://%', resources.iri)) as iri,
    min(resources.name) as name
from {{ ref('kg_resources') }} as resources
left anti join {{ ref('kg_redirects') }} as redirects on resources.entity_id = redirects.entity_id
group by resources.entity_id
