SELECT json_object('unlinked', json_group_array(json_object(
    'branch', u.branch, 'pr', u.pr, 'sha', u.sha, 'title', u.title, 'merged_at', u.committed_at)))
FROM repo r
JOIN branch b ON b.repo_id = r.id AND b.status = 'active'
JOIN unlinked_changes u ON u.repo = r.name AND u.branch = b.name
WHERE r.id = :repo;
