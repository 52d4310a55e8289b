with clues as (
    select triples.head, triples.tail, triples.kind, terms.head_type, terms.tail_type
    from {{ source('kg_triples') }} as triples
    inner join {{ source('kg_terms') }} as terms
        on triples.kind = terms.kind and if(triples.kind = 'type', triples.tail, triples.relation) = terms.term
),

votes as (
    select ids.entity_id, vote.type, sum(if(clues.kind = 'type', 3, 1)) as weight
    from clues
    cross join lateral inline(array(
        struct(xxhash64(clues.head) as iri_hash, clues.head_type as type),
        struct(xxhash64(clues.tail) as iri_hash, clues.tail_type as type)
    )) as vote
    inner join {{ ref('kg_ids') }} as ids on vote.iri_hash = ids.iri_hash
    where vote.type is not null
    group by ids.entity_id, vote.type
),

types as (
    select entity_id, max_by(type, struct(weight, type)) as type
    from votes
    group by entity_id
),

degrees as (
    select entity_id, count(*) as n_edges
    from (select explode(array(entity_id_a, entity_id_b)) as entity_id from {{ ref('kg_edges') }})
    group by entity_id
),

standing as (
    select
        resources.entity_id,
        -- An IRI is a better id than a bare name.
        min_by(resources.iri, struct(resources.iri not like '%://%', resources.iri)) as iri,
        min(resources.name) as name
    from {{ ref('kg_resources') }} as resources
    left anti join {{ ref('kg_redirects') }} as redirects on resources.entity_id = redirects.entity_id
    group by resources.entity_id
)

select standing.entity_id, standing.iri, standing.name, types.type, coalesce(degrees.n_edges, 0) as n_edges
from standing
left join types on standing.entity_id = types.entity_id
left join degrees on standing.entity_id = degrees.entity_id
