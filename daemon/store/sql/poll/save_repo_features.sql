UPDATE repo
SET clone_url = :clone_url, is_archived = :is_archived, has_issues = :has_issues,
    has_pulls = :has_pulls
WHERE id = :repo;
