select name, type, vector from node_vectors order by n_mentions desc, name, id;
