DELETE FROM ref WHERE repo_id = :repo AND kind = :kind AND name = :name;
