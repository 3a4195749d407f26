DELETE FROM comment WHERE repo_id = :repo AND id = :id;
