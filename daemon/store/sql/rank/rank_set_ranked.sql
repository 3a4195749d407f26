UPDATE ranking SET revision = :revision WHERE repo_id = :repo;
