select minted_name, kg_name, type, minted_id, kg_id
from same_as
where coalesce(lower(getvariable('entity_')) in (lower(minted_name), lower(kg_name), lower(minted_id), lower(kg_id)), true)
order by minted_name, minted_id;
