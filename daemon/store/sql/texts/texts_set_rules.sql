UPDATE repo SET parsed_rules = :rules WHERE id = :repo;
