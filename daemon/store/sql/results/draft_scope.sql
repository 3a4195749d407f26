INSERT OR IGNORE INTO draft_scope (id) SELECT id FROM change WHERE repo_id = :repo AND pr = :pr;
