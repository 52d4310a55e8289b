with named as (
    select
        mentions.sentence_id,
        collect_list(struct(mentions.start, mentions.entity_id, entities.state = 'new' as is_new)) as ends
    from {{ ref('linked_mentions') }} as mentions
    inner join {{ ref('entities') }} as entities on mentions.entity_id = entities.entity_id
    where entities.state <> 'ambiguous'
    group by mentions.sentence_id
    having count(*) > 1
),

ordered as (
    select
        sentences.sentence_id,
        sentences.text_id,
        sentences.day,
        length(sentences.text) as n_characters,
        sort_array(named.ends) as ends,
        -- In a list or a table, only neighbours pair up: 200 names give 199 pairs, not 19,900.
        if(size(named.ends) > {{ var('max_names_per_sentence') }}, 1, size(named.ends)) as reach
    from named
    inner join {{ source('sentences') }} as sentences on named.sentence_id = sentences.sentence_id
),

meetings as (
    select
        sentence_id,
        text_id,
        day,
        n_characters,
        least(earlier.entity_id, later.entity_id) as entity_id_a,
        greatest(earlier.entity_id, later.entity_id) as entity_id_b,
        earlier.is_new or later.is_new as has_new_entity
    from ordered
    lateral view posexplode(ends) as place, earlier
    lateral view explode(slice(ends, place + 2, reach)) as later
    where earlier.entity_id <> later.entity_id
),

-- A sentence that several articles repeat is one piece of evidence.
distinct_sentences as (
    select
        entity_id_a,
        entity_id_b,
        has_new_entity,
        n_characters,
        min(sentence_id) as sentence_id,
        collect_set(day) as days
    from meetings
    group by entity_id_a, entity_id_b, has_new_entity, text_id, n_characters
),

pairs as (
    select
        entity_id_a,
        entity_id_b,
        has_new_entity,
        count(*) as n_sentences,
        sort_array(array_distinct(flatten(collect_list(days)))) as days,
        -- Short sentences show a relation most plainly.
        slice(sort_array(collect_list(struct(n_characters, sentence_id))), 1, {{ var('max_evidence') }}) as evidence
    from distinct_sentences
    group by entity_id_a, entity_id_b, has_new_entity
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
