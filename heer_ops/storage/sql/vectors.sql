-- Each entity and word, with the place of its newest vector.
create table nodes as
with newest as (
    select coalesce(moves.entity_id, node_id) as id, node_id, max(file_order) as file_order
    from stored_embeddings
    left join moves on node_id = from_entity_id
    group by id, node_id
    -- Of merged entities, the one that the others went into.
    qualify row_number() over (partition by id order by node_id = id desc, node_id) = 1
),

named as (
    select entity_id as id, name, type, state, n_mentions from entities
    union all
    select word_id, any_value(word), 'word', null, sum(n_uses)::bigint from stored_words group by word_id
)

from newest inner join named using (id);

create view node_vectors as
select nodes.*, vector from stored_embeddings inner join nodes using (node_id, file_order);
