with named as (
    select
        mentions.sentence_id,
        collect_list(struct(mentions.start, mentions.end, mentions.entity_id, entities.type, entities.state)) as names
    from {{ ref('linked_mentions') }} as mentions
    inner join {{ ref('entities') }} as entities on mentions.entity_id = entities.entity_id
    group by mentions.sentence_id
    having count(*) > 1
),

ordered as (
    select
        sentences.sentence_id,
        sentences.text_id,
        sentences.day,
        sentences.text,
        sort_array(named.names) as names,
        -- In a list or a table, only neighbours pair up: 200 names give 199 pairs, not 19,900.
        if(size(named.names) > {{ var('max_names_per_sentence') }}, 1, size(named.names)) as reach
    from named
    inner join {{ source('sentences') }} as sentences on named.sentence_id = sentences.sentence_id
),

meetings as (
    select
        least(earlier.entity_id, later.entity_id) as entity_id_a,
        greatest(earlier.entity_id, later.entity_id) as entity_id_b,
        'new' in (earlier.state, later.state) as has_new_entity,
        text_id,
        day,
        sentence_id,
        earlier.entity_id < later.entity_id as is_a_first,
        earlier.type as first_type,
        later.type as second_type,
        n_names_between,
        later.start - earlier.end as distance,
        earlier.start,
        right(left(text, earlier.start), {{ var('max_context') }}) as before,
        substring(text, earlier.start + 1, earlier.end - earlier.start) as first_name,
        substring(text, earlier.end + 1, least(later.start - earlier.end, {{ var('max_context') }})) as gap,
        substring(text, later.start + 1, later.end - later.start) as second_name,
        substring(text, later.end + 1, {{ var('max_context') }}) as after
    from ordered
    lateral view posexplode(names) as place, earlier
    lateral view posexplode(slice(names, place + 2, reach)) as n_names_between, later
    where earlier.entity_id <> later.entity_id and 'ambiguous' not in (earlier.state, later.state)
),

-- A sentence that several articles repeat is one piece of evidence.
repeats as (
    select
        *,
        gap rlike '(?i)^[^\\pL\\pN]*(and|or)?( the)?[^\\pL\\pN]*$' as is_list,
        collect_set(day) over (partition by entity_id_a, entity_id_b, text_id) as days,
        row_number() over (partition by entity_id_a, entity_id_b, text_id order by distance, start, sentence_id) as repeat
    -- One shuffle serves both this and the ranking.
    from (select /*+ repartition(entity_id_a, entity_id_b) */ * from meetings)
)

select
    *,
    -- Names that stand close show a relation most plainly, unless they are items of a list.
    row_number() over (
        partition by entity_id_a, entity_id_b
        order by is_list, distance, length(before) + length(after), sentence_id
    ) as rank
from repeats
where repeat = 1
