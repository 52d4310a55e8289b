with asked as materialized (
    select id as asked_id, vector as asked_vector
    from node_vectors
    where id = getvariable('entity_id_')::bigint or (type = 'word' and name = getvariable('word_'))
)

select list_cosine_similarity(vector, asked_vector)::double as similarity, name, type, state, n_mentions
from node_vectors, asked
where id <> asked_id and n_mentions >= getvariable('min_mentions_')::bigint
qualify row_number() over (partition by type = 'word' order by similarity desc, id) <= getvariable('limit_')::bigint
order by type = 'word', similarity desc, id;
