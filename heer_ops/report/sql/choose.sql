-- A page holds a bounded number of relations: the best of each group that a reader looks for.
create table shown_day as
select max(file_order) as file_order from stored_relations;

create table grouped as
with new_pairs as (
    select entity_id_a, entity_id_b
    from chunk_scores, shown_day
    group by entity_id_a, entity_id_b
    having bool_and(chunk_scores.file_order = shown_day.file_order)
        or bool_or(is_promotion and chunk_scores.file_order = shown_day.file_order)
),

watched as (select unnest(getvariable('watched_')::json::bigint[]) as entity_id)

select
    scores.*,
    new_pairs.entity_id_a is not null as is_new,
    entity_id_a in (from watched) or entity_id_b in (from watched) as is_watched
from scores
left join new_pairs using (entity_id_a, entity_id_b);

create macro best(rows_) as table
from query_table(rows_) order by score desc, entity_id_a, entity_id_b limit getvariable('per_group_')::bigint;

create or replace table chosen as
with new_ones as (from grouped where is_new),
watched_ones as (from grouped where is_watched),
promoted as (from grouped where status = 'promoted'),
settled as (from grouped where status in ('accepted', 'rejected', 'confirmed')),
candidates as (from grouped where status = 'candidate')

from best(new_ones) union from best(watched_ones) union from best(promoted) union from best(settled) union from best(candidates);

select status, count(*) as n_relations, count_if(is_new)::bigint as n_new, any_value(shown_day.file_order) as chunk_place
from grouped, shown_day
group by status;
