select sentence_id, coalesce(moves.entity_id, mentions.entity_id) as entity_id, start, "end"
from stored_linked_mentions as mentions
left join moves on mentions.entity_id = moves.from_entity_id
where sentence_id in (select unnest(getvariable('sentence_ids_')::json::bigint[]))
order by start;
