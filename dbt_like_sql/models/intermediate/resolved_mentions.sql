with with_other as (
    select
        mentions.*,
        case mentions.role
            when 'surname' then mentions.is_surname or other.is_in_kg or not own.is_in_kg
            -- `Sony` beside `Sony Pictures` is still Sony.
            when 'part' then not own.is_in_kg
            -- A KG may hold NATO under its abbreviation alone.
            when 'abbreviation' then other.is_in_kg or not own.is_in_kg
            when 'expansion' then other.is_in_kg and not own.is_in_kg
            else false
        end as takes_other
    from {{ source('mention_names') }} as mentions
    left join {{ ref('names') }} as own on mentions.role is not null and mentions.name_id = own.name_id
    left join {{ ref('names') }} as other on mentions.other_name_id = other.name_id
)

select
    with_other.sentence_id,
    with_other.article_key,
    with_other.start,
    with_other.end,
    names.name_id,
    names.state,
    names.entity_id
from with_other
inner join {{ ref('names') }} as names
    on if(with_other.takes_other, with_other.other_name_id, with_other.name_id) = names.name_id
