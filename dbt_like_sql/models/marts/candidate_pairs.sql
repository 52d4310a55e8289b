with pairs as (
    select
        entity_id_a,
        entity_id_b,
        bool_or(has_new_entity) as has_new_entity,
        count(*) as n_sentences,
        sort_array(array_distinct(flatten(collect_list(days)))) as days,
        sort_array(collect_list(if(rank <= {{ var('max_evidence') }}, struct(rank, sentence_id), null))) as evidence
    from {{ ref('sightings') }}
    group by entity_id_a, entity_id_b
)

select
    pairs.entity_id_a,
    pairs.entity_id_b,
    case
        when kg.entity_id_a is not null then 'known'
        when pairs.has_new_entity then 'emerging'
        else 'missing'
    end as kind,
    pairs.n_sentences,
    pairs.days,
    pairs.evidence.sentence_id as evidence_ids
from pairs
left join {{ ref('touched_kg_edges') }} as kg
    on pairs.entity_id_a = kg.entity_id_a and pairs.entity_id_b = kg.entity_id_b
