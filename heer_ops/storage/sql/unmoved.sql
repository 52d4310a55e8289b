-- With one KG version and no merge, the chunks are as stored. moved.sql is for the other cases.
create view chunk_entities as from stored_entities;
create view chunk_candidate_pairs as from stored_candidate_pairs;
create view chunk_kg_updates as from stored_kg_updates;
create view chunk_relations as select *, entity_id_a as stored_a, entity_id_b as stored_b, false as is_turned from stored_relations;
create view chunk_extracted_relations as from stored_extracted_relations;
create table confirmations (entity_id_a bigint, entity_id_b bigint, confirmed_on date);
