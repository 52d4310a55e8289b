select node_id_a as word_id_a, node_id_b as word_id_b, sum(weight) as weight
from {{ source('window_counts') }}
where node_id_a & 1 = 0 and node_id_b & 1 = 0
group by node_id_a, node_id_b
