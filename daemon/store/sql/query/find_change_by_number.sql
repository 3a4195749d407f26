SELECT id FROM change WHERE repo_id = :repo AND pr = :pr;
