SELECT r.name, r.sha, coalesce(r.tag_sha, r.sha), b.tracked
FROM ref r
LEFT JOIN branch b ON r.kind = 'branch' AND b.repo_id = :repo AND b.name = r.name
WHERE r.repo_id = :repo AND r.kind = :kind;
