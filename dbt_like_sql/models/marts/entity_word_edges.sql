select
    if(node_id_a & 1 = 1, node_id_a, node_id_b) as entity_id,
    if(node_id_a & 1 = 1, node_id_b, node_id_a) as word_id,
    sum(weight) as weight
from {{ source('window_counts') }}
where node_id_a & 1 <> node_id_b & 1
group by node_id_a, node_id_b
