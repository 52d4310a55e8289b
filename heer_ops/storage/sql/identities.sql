-- Which stored entity is now another, and so which entities and pairs the decisions are about.

create table decided_entities as
with ends as (
    select head_id as id, head as name from decisions
    union
    select tail_id, tail from decisions where tail_id is not null
),

found as (
    select id, entity_id from ends inner join stored_entities on id = iri
    union
    select kg_id, entity_id from same_as semi join ends on id = kg_id
),

-- An id is gone when all its chunks were linked again, to a later KG or by an alias. Its name still leads there.
lost as materialized (from ends anti join found using (id))

from found
union
select id, entity_id from lost inner join stored_entities using (name)
union
select id, entity_id from lost inner join stored_names using (name) where state <> 'ambiguous';

create table moves as
with recursive merges as (
    select head.entity_id as from_entity_id, arg_max(tail.entity_id, place) as entity_id
    from standing_decisions
    inner join decided_entities as head on head_id = head.id
    inner join decided_entities as tail on tail_id = tail.id
    where decision = 'merge' and head.entity_id <> tail.entity_id
    group by head.entity_id
),

steps as (
    from merges
    union all
    select minted_entity_id, entity_id from same_as where minted_entity_id not in (select from_entity_id from merges)
),

-- `union` ends a loop, which only a file merged by hand can hold; no entity of a loop moves.
paths as (
    from steps
    union
    select paths.from_entity_id, steps.entity_id from paths inner join steps on paths.entity_id = steps.from_entity_id
),

targets as (
    select entity_id, kg_id as iri, kg_name as name, 'known' as state, 1e18 as n_mentions from same_as
    union all
    select entity_id, iri, name, state, n_mentions from stored_entities semi join merges using (entity_id)
)

select from_entity_id, entity_id, iri, name, state
from paths
inner join targets using (entity_id)
where entity_id not in (select from_entity_id from steps)
qualify row_number() over (partition by from_entity_id order by n_mentions desc, name) = 1;

create view moved_decided_entities as
select distinct id, coalesce(moves.entity_id, decided.entity_id) as entity_id
from decided_entities as decided
left join moves on decided.entity_id = moves.from_entity_id;

create table corrected_types as
select entity_id, arg_max(type, place) as type
from decisions
inner join moved_decided_entities on head_id = id
where topic = 'type'
group by entity_id
having arg_max(decision, place) = 'type';

create table pair_decisions as
select
    least(head.entity_id, tail.entity_id) as entity_id_a,
    greatest(head.entity_id, tail.entity_id) as entity_id_b,
    head.entity_id < tail.entity_id as is_a_head,
    decisions.* exclude (head, tail)
from decisions
inner join moved_decided_entities as head on head_id = head.id
inner join moved_decided_entities as tail on tail_id = tail.id
where topic = 'verdict' and head.entity_id <> tail.entity_id;

create table verdicts as
from pair_decisions
qualify row_number() over (partition by entity_id_a, entity_id_b order by place desc) = 1 and decision <> 'undo';
