select node_id_a as entity_id_a, node_id_b as entity_id_b, sum(weight) as weight
from {{ source('window_counts') }}
where node_id_a & 1 = 1 and node_id_b & 1 = 1
group by node_id_a, node_id_b
