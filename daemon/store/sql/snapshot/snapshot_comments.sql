SELECT number, author, association, body, created_at FROM comment WHERE repo_id = :repo ORDER BY id;
