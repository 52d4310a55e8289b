-- The facts that stand now against those that the `logged` publications add up to.
with ends as (
    select
        if(coalesce(is_a_head, true), [entity_id_a, entity_id_b], [entity_id_b, entity_id_a]) as ids,
        coalesce(relation, '') as relation
    from scores
    where was_promoted
),

standing as (
    select head.id as head_id, relation, tail.id as tail_id, head.name as head, tail.name as tail
    from ends
    inner join entities as head on ends.ids[1] = head.entity_id
    inner join entities as tail on ends.ids[2] = tail.entity_id
),

told as (
    select head_id, relation, tail_id, arg_max(head, file_order) as head, arg_max(tail, file_order) as tail
    from logged
    group by head_id, relation, tail_id
    having arg_max(change, file_order) = 'added'
)

select 'added' as change, * from standing anti join told using (head_id, relation, tail_id)
union all
select 'removed' as change, * from told anti join standing using (head_id, relation, tail_id)
order by all;
