select name, id, type, state, n_mentions
from entities
where coalesce(state = getvariable('state_'), true)
order by n_mentions desc, name, id
limit getvariable('limit_')::bigint;
