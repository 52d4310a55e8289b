-- KG neighbours in the same article settle some of the names that are ambiguous on their own.
with open_rivals as (
    select articles.article_key, articles.name_id, names.type, rival.*
    from (select distinct article_key, name_id from {{ ref('resolved_mentions') }} where state = 'ambiguous') as articles
    inner join {{ ref('names') }} as names on articles.name_id = names.name_id
    lateral view explode(names.rivals) as rival
),

anchors as (
    -- A neighbour with thousands of edges, such as a country, says little.
    select distinct mentions.article_key, mentions.entity_id, least(greatest(12 - log2(kg.n_edges + 1), 1), 6) as weight
    from {{ ref('resolved_mentions') }} as mentions
    inner join {{ ref('kg_entities') }} as kg on mentions.entity_id = kg.entity_id
    where mentions.state = 'known'
),

support as (
    select open_rivals.article_key, open_rivals.name_id, open_rivals.entity_id, least(sum(anchors.weight), 8) as points
    from open_rivals
    inner join anchors on open_rivals.article_key = anchors.article_key
    left semi join {{ ref('kg_edges') }} as edges
        on least(open_rivals.entity_id, anchors.entity_id) = edges.entity_id_a
        and greatest(open_rivals.entity_id, anchors.entity_id) = edges.entity_id_b
    group by open_rivals.article_key, open_rivals.name_id, open_rivals.entity_id
),

contests as (
    select
        support.article_key,
        support.name_id,
        any_value(names.rivals) as rivals,
        map_from_entries(collect_list(struct(support.entity_id, support.points))) as gains
    from support
    inner join {{ ref('names') }} as names on support.name_id = names.name_id
    group by support.article_key, support.name_id
),

reranked as (
    select
        article_key,
        name_id,
        sort_array(transform(rivals, rival -> struct(
            rival.points + coalesce(gains[rival.entity_id], 0) as points,
            rival.entity_id as entity_id,
            coalesce(gains[rival.entity_id], 0) >= if(rival.is_guess, {{ var('support_for_a_guess') }}, 1) as is_supported
        )), false) as rivals
    from contests
),

winners as (
    select article_key, name_id, rivals[0].entity_id as entity_id
    from reranked
    where rivals[0].is_supported
        and rivals[0].points - coalesce(get(rivals, 1).points, -100) >= {{ var('winning_lead') }}
)

select
    mentions.sentence_id,
    mentions.start,
    mentions.end,
    mentions.name_id,
    if(winners.entity_id is null, mentions.state, 'known') as state,
    coalesce(winners.entity_id, mentions.entity_id) as entity_id
from {{ ref('resolved_mentions') }} as mentions
left join winners on mentions.article_key = winners.article_key and mentions.name_id = winners.name_id
