with sightings as materialized (
    select entity_id_a, entity_id_b, n_sentences, days, evidence_ids
    from chunk_candidate_pairs
    semi join chosen using (entity_id_a, entity_id_b)
),

totals as (
    select
        entity_id_a,
        entity_id_b,
        min(days[1]) as first_seen,
        max(days[-1]) as last_seen,
        sum(n_sentences)::bigint as n_sentences
    from sightings
    group by entity_id_a, entity_id_b
),

cited as materialized (
    select entity_id_a, entity_id_b, place, sentence_id, text, article_key
    from (
        select entity_id_a, entity_id_b, unnest(evidence_ids) as sentence_id, generate_subscripts(evidence_ids, 1) as place
        from sightings
        union all
        -- The sentence that states the relation comes first.
        select entity_id_a, entity_id_b, sentence_id, 0 from chosen
    )
    inner join stored_sentences using (sentence_id)
),

quoted as (
    select
        entity_id_a,
        entity_id_b,
        cited.text as sentence,
        min(place) as place,
        arg_min(
            {
                'sentence': cited.text,
                'article_id': article_id,
                'source': source,
                'published': published::timestamp,
                'sentence_id': sentence_id
            },
            (published, article_id, sentence_id)
        ) as quote
    from cited
    inner join stored_articles using (article_key)
    group by entity_id_a, entity_id_b, cited.text
),

evidence as (
    select entity_id_a, entity_id_b, min_by(quote, (place, length(sentence), sentence), getvariable('n_quotes_')::integer) as evidence
    from quoted
    group by entity_id_a, entity_id_b
),

named as materialized (
    from entities
    where entity_id in (select entity_id_a from chosen union all select entity_id_b from chosen)
),

oriented as (
    -- Without a relation there is no direction, so the new entity goes first, or else the names go in order.
    select
        chosen.*,
        if(coalesce(is_a_head, (a.state <> 'new', a.name) <= (b.state <> 'new', b.name)), [a, b], [b, a]) as ends
    from chosen
    inner join named as a on chosen.entity_id_a = a.entity_id
    inner join named as b on chosen.entity_id_b = b.entity_id
)

select
    ends[1].name as head,
    ends[2].name as tail,
    ends[1].id as head_id,
    ends[2].id as tail_id,
    kind,
    relation,
    score,
    status,
    first_seen,
    last_seen,
    confirmed_on - first_seen as lead_days,
    n_sentences,
    evidence,
    entity_id_a,
    entity_id_b,
    ends[1].entity_id as head_entity_id,
    ends[1].type as head_type,
    ends[2].type as tail_type,
    ends[1].state as head_state,
    ends[2].state as tail_state,
    confirmed_on,
    reason,
    author,
    reviewed_at
from oriented
inner join totals using (entity_id_a, entity_id_b)
inner join evidence using (entity_id_a, entity_id_b)
order by score desc, entity_id_a, entity_id_b;
