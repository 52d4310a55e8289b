-- The facts that stand now against those that the `logged` publications add up to.
with standing as (
    select a.id as head_id, b.id as tail_id, a.name as head, b.name as tail
    from chunk_kg_updates as promoted
    inner join entities as a on promoted.entity_id_a = a.entity_id
    inner join entities as b on promoted.entity_id_b = b.entity_id
),

told as (
    select head_id, tail_id, arg_max(head, file_order) as head, arg_max(tail, file_order) as tail
    from logged
    group by head_id, tail_id
    having arg_max(change, file_order) = 'added'
)

select 'added' as change, * from standing anti join told using (head_id, tail_id)
union all
select 'removed' as change, * from told anti join standing using (head_id, tail_id)
order by all;
