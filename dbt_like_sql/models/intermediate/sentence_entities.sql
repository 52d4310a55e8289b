with spans as (
    select sentence_id, sort_array(collect_list(struct(start, end, entity_id))) as entities
    from {{ ref('linked_mentions') }}
    group by sentence_id
)

select sentences.sentence_id, sentences.text, spans.entities
from {{ source('sentences') }} as sentences
left join spans on sentences.sentence_id = spans.sentence_id
