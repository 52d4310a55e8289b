with of_known_pairs as (
    select * from {{ ref('sightings') }} where not has_new_entity and rank <= {{ var('max_evidence') }}
),

facts as (
    select
        least(head_id, tail_id) as entity_id_a,
        greatest(head_id, tail_id) as entity_id_b,
        -- These say that two are related, and not how. As a filter, it would be run on the whole KG.
        if(relation rlike '(?i)\\b(seeAlso|related)$', null, relation) as relation,
        head_id < tail_id as is_a_head
    from {{ ref('kg_facts') }}
    left semi join of_known_pairs
        on least(head_id, tail_id) = entity_id_a and greatest(head_id, tail_id) = entity_id_b
),

labels as (
    select
        entity_id_a,
        entity_id_b,
        sort_array(collect_list(if(is_a_head, relation, null))) as from_a,
        sort_array(collect_list(if(is_a_head, null, relation))) as from_b
    from facts
    group by entity_id_a, entity_id_b
)

select of_known_pairs.*, coalesce(labels.from_a, array()) as from_a, coalesce(labels.from_b, array()) as from_b
from of_known_pairs
left join labels using (entity_id_a, entity_id_b)
