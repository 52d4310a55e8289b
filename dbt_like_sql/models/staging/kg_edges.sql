select distinct least(head_id, tail_id) as entity_id_a, greatest(head_id, tail_id) as entity_id_b
from {{ ref('kg_facts') }}
