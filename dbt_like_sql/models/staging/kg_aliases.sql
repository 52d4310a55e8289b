select name as alias, entity_id
from {{ ref('kg_entities') }}
