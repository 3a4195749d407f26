SELECT 1 FROM comment WHERE repo_id = :repo AND id = :id AND body = :body;
