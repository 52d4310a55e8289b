-- The graph as of the newest chunk. Each `chunk_` view holds one table's rows from all chunks.

create view entities as
select
    entity_id,
    arg_max(name, (name not in (lower(name), upper(name)), n_mentions, file_order, name)) as name,
    arg_max(iri, file_order) as id,
    coalesce(any_value(corrected_types.type), arg_max(chunk_entities.type, (n_mentions, file_order, chunk_entities.type))) as type,
    if(sum(if(state = 'ambiguous', n_mentions, 0)) * 2 > sum(n_mentions), 'ambiguous', max(state)) as state,
    sum(n_mentions)::bigint as n_mentions
from chunk_entities
left join corrected_types using (entity_id)
group by entity_id;

-- Every score that a chunk gave. A pair's promotion stands, or else its best statement, or else its newest score.
create view chunk_scores as
select
    chunk_relations.*,
    promotions.file_order is not null as is_promotion,
    case when is_promotion then 2 + score when relation is not null then score else score / 2 + file_order - 1e6 end as precedence
from chunk_relations
left join (select distinct entity_id_a, entity_id_b, file_order from chunk_kg_updates) as promotions
    using (entity_id_a, entity_id_b, file_order);

-- A candidate goes when one of its names has become ambiguous.
create view scores as
with standing as (
    select
        entity_id_a,
        entity_id_b,
        arg_max(kind, file_order) as kind,
        bool_or(is_promotion) as was_promoted,
        unnest(arg_max(
            {'score': score, 'relation': relation, 'is_a_head': is_a_head, 'sentence_id': sentence_id}, precedence
        ))
    from chunk_scores
    group by entity_id_a, entity_id_b
),

extracted as (
    select
        entity_id_a,
        entity_id_b,
        unnest(arg_max(
            {'relation': relation, 'is_a_head': is_a_head, 'sentence_id': sentence_id, 'overrules_schema': overrules_schema},
            (generation, confidence, file_order)
        ))
    from chunk_extracted_relations
    group by entity_id_a, entity_id_b
),

-- The newest extractor's surest type names a pair of which no sentence states a relation of the schema.
-- But a confirmed pair is exported, where that guess might contradict the predicate that the KG now has.
named as (
    select
        extracted.relation is not null and if(standing.relation is null, confirmed_on is null, overrules_schema) as is_extracted,
        standing.* replace (
            if(is_extracted, extracted.relation, standing.relation) as relation,
            if(is_extracted, extracted.is_a_head, standing.is_a_head) as is_a_head,
            if(is_extracted, extracted.sentence_id, standing.sentence_id) as sentence_id
        )
    from standing
    left join extracted using (entity_id_a, entity_id_b)
    left join confirmations using (entity_id_a, entity_id_b)
),

ambiguous as materialized (
    select entity_id from entities where state = 'ambiguous'
)

select
    named.* exclude (is_extracted) replace (
        -- What a person accepted stays as it was then, whatever a later model makes of it.
        if(decision = 'accept', verdicts.relation, named.relation) as relation,
        if(decision = 'accept', verdicts.is_a_head, named.is_a_head) as is_a_head
    ),
    confirmed_on,
    reason,
    author,
    time::timestamp as reviewed_at,
    case
        when decision = 'reject' then 'rejected'
        when confirmed_on is not null then 'confirmed'
        when decision = 'accept' then 'accepted'
        when was_promoted then 'promoted'
        else 'candidate'
    end as status
from named
left join confirmations using (entity_id_a, entity_id_b)
left join verdicts using (entity_id_a, entity_id_b)
where status <> 'candidate' or (entity_id_a not in (from ambiguous) and entity_id_b not in (from ambiguous));

-- Each entity under its id, its name, and the names that the news has for it, in falling order of `fit`.
create view spellings as
with stored as (
    select entity_id, iri as spelling, 3 as fit from stored_entities
    union all
    select entity_id, name, 2 from stored_entities
    union all
    select entity_id, name, 1 from stored_names
    union all
    select entity_id, iri, 3 from moves
    union all
    select entity_id, name, 2 from moves
)

select coalesce(moves.entity_id, stored.entity_id) as entity_id, spelling, fit
from stored
left join moves on stored.entity_id = moves.from_entity_id;
