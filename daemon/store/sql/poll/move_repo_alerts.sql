UPDATE alert SET repo_id = :heir WHERE repo_id = :repo;
