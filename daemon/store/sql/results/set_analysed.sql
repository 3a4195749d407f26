UPDATE repo
SET analysed_revision = :revision, analysed_rules = :rules, analyse_again_at = :again_at
WHERE id = :repo;
