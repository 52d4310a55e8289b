select decision, relation, reason, author, time::timestamp as time
from pair_decisions
where entity_id_a = getvariable('a_')::bigint and entity_id_b = getvariable('b_')::bigint
order by place;
