with in_news as (
    select entity_id from {{ ref('entities') }} where state = 'known'
),

from_news as (
    select entity_id_a as entity_id, entity_id_b as neighbour_id
    from {{ ref('kg_edges') }} left semi join in_news on entity_id_a = in_news.entity_id
    union all
    select entity_id_b as entity_id, entity_id_a as neighbour_id
    from {{ ref('kg_edges') }} left semi join in_news on entity_id_b = in_news.entity_id
),

placed as (
    select
        from_news.entity_id,
        from_news.neighbour_id,
        in_news.entity_id is not null as neighbour_is_in_news,
        count(*) over (partition by from_news.neighbour_id) as n_sharing
    from from_news
    left join in_news on from_news.neighbour_id = in_news.entity_id
),

-- A neighbour outside the news says something only if two entities share it. The cap keeps
-- a country, with its tens of thousands of neighbours, from taking all the samples.
bridges as (
    select
        entity_id,
        neighbour_id,
        row_number() over (partition by entity_id order by n_sharing desc, neighbour_id) as place
    from placed
    where not neighbour_is_in_news and n_sharing > 1
)

select entity_id as entity_id_a, neighbour_id as entity_id_b
from placed
where neighbour_is_in_news and entity_id < neighbour_id
union all
select least(entity_id, neighbour_id), greatest(entity_id, neighbour_id)
from bridges
where place <= {{ var('max_outside_neighbours') }}
