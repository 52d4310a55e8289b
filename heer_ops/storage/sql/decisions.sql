create table decisions as
select unnest(decision), place
from unnest(from_json(getvariable('decisions_'), '[{
    "decision": "varchar", "topic": "varchar",
    "head": "varchar", "tail": "varchar", "head_id": "varchar", "tail_id": "varchar",
    "relation": "varchar", "type": "varchar", "reason": "varchar", "author": "varchar", "time": "timestamptz"
}]')) with ordinality as listed(decision, place);

create view standing_decisions as
from decisions
qualify row_number() over (partition by topic, list_sort([head_id, tail_id]) order by place desc) = 1;

-- same_as.sql fills this if the KG has had a new version.
create table same_as (
    minted_id varchar, minted_name varchar, kg_id varchar, kg_name varchar, type varchar,
    minted_entity_id bigint, entity_id bigint
);
