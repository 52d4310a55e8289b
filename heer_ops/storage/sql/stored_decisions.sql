-- The verdicts and types under every id that the stored tables may have for their entities.
create view stored_ids as
select entity_id, entity_id as stored_id from moved_decided_entities
union
select entity_id, from_entity_id from moves;

create view stored_verdicts as
select least(a.stored_id, b.stored_id) as entity_id_a, greatest(a.stored_id, b.stored_id) as entity_id_b, decision
from verdicts
inner join stored_ids as a on entity_id_a = a.entity_id
inner join stored_ids as b on entity_id_b = b.entity_id
order by place desc, 1, 2;

create view stored_types as
select stored_id as entity_id, type from corrected_types inner join stored_ids using (entity_id);
