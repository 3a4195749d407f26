UPDATE post SET body = :body, may_create = 0
WHERE repo_id = :repo AND kind = 'issue' AND subject = :branch;
