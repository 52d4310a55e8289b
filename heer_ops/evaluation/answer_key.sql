with relinked as materialized (
    select distinct sentence_id, mentions.entity_id as whole_id, masked_mentions.entity_id as masked_id
    from mentions
    inner join masked_mentions using (sentence_id, start)
),

meetings as (
    select
        one.whole_id as whole_id_a,
        other.whole_id as whole_id_b,
        least(one.masked_id, other.masked_id) as entity_id_a,
        greatest(one.masked_id, other.masked_id) as entity_id_b,
        count(*) as n_meetings
    from relinked as one
    inner join relinked as other on one.sentence_id = other.sentence_id and one.whole_id < other.whole_id
    group by all
),

counterparts as (
    select whole_id_a, whole_id_b, entity_id_a, entity_id_b, kind
    from meetings
    inner join masked_pairs using (entity_id_a, entity_id_b)
    qualify row_number() over (partition by whole_id_a, whole_id_b order by n_meetings desc, entity_id_a, entity_id_b) = 1
)

select
    pairs.entity_id_a as whole_id_a,
    pairs.entity_id_b as whole_id_b,
    pairs.kind as whole_kind,
    pairs.entity_id_a in (from hidden) or pairs.entity_id_b in (from hidden) as has_hidden_end,
    pairs.n_sentences,
    counterparts.entity_id_a,
    counterparts.entity_id_b,
    counterparts.kind
from pairs
left join counterparts on pairs.entity_id_a = counterparts.whole_id_a and pairs.entity_id_b = counterparts.whole_id_b
order by 1, 2
